// The steps of a sight update, for a host that works out sight itself, as on its own GPU.
using System.Runtime.InteropServices;
using static Fogline.Native;

namespace Fogline
{
    /// <summary>A sight update that has begun.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SightUpdate
    {
        /// <summary>Names the update when its answers come back.</summary>
        public ulong Ticket;
        /// <summary>Since the update before.</summary>
        public float Seconds;
        /// <summary>The teams whose sight the game's viewpoint has, with a bit for each.</summary>
        public ushort View;
    }

    /// <summary>Something that gives sight, with nothing left to the settings or the bake.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Viewer
    {
        const uint IgnoresObstaclesFlag = 1;

        /// <summary>Tells viewers apart from one update to the next. It is not a unit's id.</summary>
        public ulong Id;
        public int Team;
        readonly uint flags;
        /// <summary>Its feet.</summary>
        public Vec3 Position;
        public float Yaw, Range, Angle, Near, EyeHeight, Darkvision;

        /// <summary>It sees its whole disc, as a flare does.</summary>
        public bool IgnoresObstacles => (flags & IgnoresObstaclesFlag) != 0;
    }

    /// <summary>A point that an update asks about: of a unit that hides, of a ghost or of a change.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Probe
    {
        /// <summary>Its feet.</summary>
        public Vec3 Position;
        /// <summary>How far above those it is looked for.</summary>
        public float TargetHeight;
        /// <summary>The blurred sight at which it is seen. If negative, sight at the exact point decides.</summary>
        public float Threshold;
    }

    public sealed partial class Game
    {
        /// <summary>Lets time pass, and says whether a sight update is due, without running it.</summary>
        public bool Advance(float seconds)
        {
            Check(fogline_game_advance(handle, seconds, out var due));
            return due != 0;
        }

        /// <summary>Begins a sight update for the host to answer, from its Viewers and its Probes.</summary>
        public SightUpdate BeginUpdate()
        {
            Check(fogline_game_begin_update(handle, out var update));
            return update;
        }

        /// <summary>The viewers of the latest update: units that give sight, then flares.</summary>
        public Viewer[] Viewers()
        {
            Check(fogline_game_viewers(handle, out var items, out var count));
            return List<Viewer>(handle, items, count);
        }

        /// <summary>The points that the latest update asks about.</summary>
        public Probe[] Probes()
        {
            Check(fogline_game_probes(handle, out var items, out var count));
            return List<Probe>(handle, items, count);
        }

        /// <summary>
        /// Takes the answers to an update: for each of its probes, in order, a bit for each team whose own viewers see it.
        /// Says whether they were used, which they are not if later ones came first, or if they are not as many.
        /// </summary>
        public bool FinishUpdate(ulong ticket, ushort[] seenBy)
        {
            Check(fogline_game_finish_update(handle, ticket, seenBy, Count(seenBy), out var used));
            return used != 0;
        }

        /// <summary>
        /// Takes the host's copy of what a team has explored, a byte a texel. Says whether it was used, which it is not
        /// if it dates from another layout or has another length, or if the team keeps none.
        /// </summary>
        public bool MirrorExplored(int team, Layout layout, byte[] bytes)
        {
            Check(fogline_game_mirror_explored(handle, team, ref layout, bytes, Count(bytes), out var used));
            return used != 0;
        }

        /// <summary>As Settle, but leaves the update to come: one is due until it has been answered.</summary>
        public void RequestSettle() =>
            Check(fogline_game_request_settle(handle));

        /// <summary>Whether an update that began since the last request to settle has been answered.</summary>
        public bool IsSettled()
        {
            Check(fogline_game_is_settled(handle, out var settled));
            return settled != 0;
        }
    }
}
