// What comes and goes on a level: boxes, smoke, destroyed walls and flares.
using System;
using System.Runtime.InteropServices;
using static Fogline.Native;

namespace Fogline
{
    /// <summary>A disc that a team sees for a time, whatever stands in the way.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SightFlare
    {
        public int Team;
        public Vec3 Position;
        public float Radius;
        /// <summary>Seconds until it goes out.</summary>
        public float Remaining;
    }

    public sealed partial class Game
    {
        /// <summary>Replaces the boxes and shut doors with ones that stand on the ground. Smoke stays.</summary>
        public void SetBlockers(params Blocker[] blockers) =>
            Check(fogline_game_set_blockers(handle, blockers, Count(blockers)));

        /// <summary>The same, with each standing at the height of its position.</summary>
        public void SetBlockersAt(params Blocker[] blockers) =>
            Check(fogline_game_set_blockers_at(handle, blockers, Count(blockers)));

        /// <summary>Replaces the list of areas in which the level's own walls are destroyed.</summary>
        public void SetBreaches(params Area[] areas) =>
            Check(fogline_game_set_breaches(handle, areas, Count(areas)));

        /// <summary>Adds a blocker that stands on the ground, or changes the one with its id.</summary>
        public void SetBlocker(Blocker blocker) =>
            Check(fogline_game_set_blocker(handle, ref blocker));

        /// <summary>The same for one that stands at the height of its position.</summary>
        public void SetBlockerAt(Blocker blocker) =>
            Check(fogline_game_set_blocker_at(handle, ref blocker));

        /// <summary>Removes a blocker or a cloud of smoke. Says whether there was one.</summary>
        public bool RemoveBlocker(ulong id)
        {
            Check(fogline_game_remove_blocker(handle, id, out var found));
            return found != 0;
        }

        /// <summary>Destroys the level's own walls within an area.</summary>
        public void AddBreach(Area area) =>
            Check(fogline_game_add_breach(handle, ref area));

        /// <summary>Raises a column of smoke on the ground for a time, and gives its id as a blocker.</summary>
        public ulong AddSmoke(Vec3 position, float radius, float height, float seconds) =>
            RaiseSmoke(position, false, radius, height, seconds);

        /// <summary>The same from a foot on any floor or in the air.</summary>
        public ulong AddSmokeAt(Vec3 foot, float radius, float height, float seconds) =>
            RaiseSmoke(foot, true, radius, height, seconds);

        ulong RaiseSmoke(Vec3 position, bool elevated, float radius, float height, float seconds)
        {
            Check(fogline_game_add_smoke_with_id(handle, position, Convert.ToByte(elevated), radius, height, seconds, out var id));
            return id;
        }

        /// <summary>Lets a team see a disc for a time, ignoring obstacles, and so on every floor.</summary>
        public void AddFlare(int team, Vec3 position, float radius, float seconds) =>
            Check(fogline_game_add_flare(handle, team, position, radius, seconds));

        /// <summary>The flares that are burning.</summary>
        public SightFlare[] Flares()
        {
            Check(fogline_game_flares(handle, out var items, out var count));
            return List<SightFlare>(handle, items, count);
        }
    }
}
