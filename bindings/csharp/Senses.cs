// Hiding and finding: a unit's senses, brush and forest, and the game's calls for them.
using System;
using System.Runtime.InteropServices;
using static Fogline.Native;

namespace Fogline
{
    /// <summary>How a unit hides, and finds others.</summary>
    public sealed class Senses
    {
        const uint IsCloaked = 1;

        /// <summary>It shows only to teams that see it and also detect it.</summary>
        public bool Cloaked;
        /// <summary>How far above its feet it is looked for. A negative value leaves it to the bake.</summary>
        public float TargetHeight = fogline_senses().TargetHeight;
        /// <summary>The range in which its team and their allies see cloaked units.</summary>
        public float Detect;
        /// <summary>The range in which it finds unseen enemies as contacts, through any obstacle.</summary>
        public float Radar;
        /// <summary>The range in which it keeps its team's units and their allies off radar.</summary>
        public float Jammer;
        /// <summary>How far it sees with no light, under the setting `darkness`.</summary>
        public float Darkvision;

        internal static Senses Of(SensesRecord record) => new Senses
        {
            Cloaked = (record.Flags & IsCloaked) != 0,
            TargetHeight = record.TargetHeight, Detect = record.Detect, Radar = record.Radar, Jammer = record.Jammer, Darkvision = record.Darkvision,
        };

        internal SensesRecord Record() => new SensesRecord
        {
            Flags = Cloaked ? IsCloaked : 0,
            TargetHeight = TargetHeight, Detect = Detect, Radar = Radar, Jammer = Jammer, Darkvision = Darkvision,
        };
    }

    public enum ZoneKind : uint
    {
        /// <summary>A unit in it is hidden from viewers outside, and sees out as usual. Those that touch are one.</summary>
        Brush,
        /// <summary>Sight can cross it for its depth in all, up to its height.</summary>
        Forest,
    }

    /// <summary>A patch of brush or forest.</summary>
    public sealed class Zone
    {
        const uint IsElevated = 1;

        public ulong Id;
        public ZoneKind Kind;
        /// <summary>Its outline, either way round. The last point is joined to the first, and no edges may cross.</summary>
        public Vec3[] Points;
        /// <summary>It stands at the height of its first point, and does not follow the ground.</summary>
        public bool Elevated;
        /// <summary>A negative value leaves it at 2 m for brush, and 8 m for forest.</summary>
        public float Height;
        /// <summary>How much of a forest sight can cross. A negative value leaves it at 4 m.</summary>
        public float Depth;

        public Zone(ulong id, ZoneKind kind, params Vec3[] points) : this(fogline_zone(id, kind, IntPtr.Zero, UIntPtr.Zero))
        {
            Points = points;
        }

        internal Zone(ZoneRecord record)
        {
            Id = record.Id;
            Kind = record.Kind;
            Points = List<Vec3>(null, record.Points, record.PointCount);
            Elevated = (record.Flags & IsElevated) != 0;
            Height = record.Height;
            Depth = record.Depth;
        }

        internal ZoneRecord Record(Pins pins) => new ZoneRecord
        {
            Id = Id, Kind = Kind, Flags = Elevated ? IsElevated : 0,
            Points = pins.Add(Points), PointCount = Count(Points), Height = Height, Depth = Depth,
        };
    }

    [StructLayout(LayoutKind.Sequential)]
    struct SensesRecord
    {
        public uint Flags;
        public float TargetHeight, Detect, Radar, Jammer, Darkvision;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct ZoneRecord
    {
        public ulong Id;
        public ZoneKind Kind;
        public uint Flags;
        public IntPtr Points;
        public UIntPtr PointCount;
        public float Height, Depth;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct RingRecord
    {
        public IntPtr Points;
        public UIntPtr PointCount;
    }

    public sealed partial class Game
    {
        const ulong NoUnit = ulong.MaxValue;

        /// <summary>Replaces a unit's senses; null takes them away. It keeps them until it is removed, however often it is set.</summary>
        public void SetSenses(ulong id, Senses senses)
        {
            var record = senses?.Record() ?? fogline_senses();
            Check(fogline_game_set_senses(handle, id, ref record));
        }

        /// <summary>A copy of a unit's senses.</summary>
        public Senses GetSenses(ulong id)
        {
            Check(fogline_game_senses(handle, id, out var record));
            return Senses.Of(record);
        }

        /// <summary>Says whether a unit has a body, and gives the blocker or the objects' name. The other is null.</summary>
        public bool GetBody(ulong id, out ulong? blocker, out string objectName)
        {
            Check(fogline_game_body(handle, id, out var number, out var name));
            blocker = Optional<ulong>(handle, number);
            objectName = name == IntPtr.Zero ? null : Text(name, handle);
            return blocker != null || objectName != null;
        }

        /// <summary>Says which blocker a unit is. That never blocks its own sight, and it is seen when any side of that is.</summary>
        public void SetBody(ulong id, ulong blocker) =>
            Check(fogline_game_set_body(handle, id, new[] { blocker }, null));

        /// <summary>The same for the objects that have this name. With null, the unit has no body.</summary>
        public void SetBody(ulong id, string objectName) =>
            Check(fogline_game_set_body(handle, id, null, Utf8(objectName)));

        /// <summary>Replaces all brush and forest, the level's own too.</summary>
        public void SetZones(params Zone[] zones)
        {
            using (var pins = new Pins())
            {
                var records = Array.ConvertAll(zones ?? new Zone[0], zone => (zone ?? throw new FoglineException("a zone is null")).Record(pins));
                Check(fogline_game_set_zones(handle, records, Count(records)));
            }
        }

        /// <summary>The brush and forest. At first they are those of the level's file.</summary>
        public Zone[] Zones()
        {
            Check(fogline_game_zones(handle, out var items, out var count));
            var zones = Array.ConvertAll(List<ZoneRecord>(handle, items, count), record => new Zone(record));
            GC.KeepAlive(handle);
            return zones;
        }

        /// <summary>Replaces all lights, the level's own too. They matter under the setting `darkness`, and serve every team.</summary>
        public void SetLights(params LevelLight[] lights) =>
            Check(fogline_game_set_lights(handle, lights, Count(lights)));

        /// <summary>The lights. At first they are those of the level's file.</summary>
        public LevelLight[] Lights()
        {
            Check(fogline_game_lights(handle, out var items, out var count));
            return List<LevelLight>(handle, items, count);
        }

        /// <summary>Shows a unit to a team and its allies for a time, wherever it is and cloaked or not.</summary>
        public void RevealUnit(ulong id, int team, float seconds) =>
            Check(fogline_game_reveal_unit(handle, id, team, seconds));

        /// <summary>The points on the ground where a team's radar finds enemies that it is not shown.</summary>
        public Vec3[] Contacts(int team)
        {
            Check(fogline_game_contacts(handle, team, out var items, out var count));
            return List<Vec3>(handle, items, count);
        }

        /// <summary>The enemy units that see a unit from where they are now, lowest id first.</summary>
        public ulong[] SeenBy(ulong id)
        {
            Check(fogline_game_seen_by(handle, id, out var items, out var count));
            return List<ulong>(handle, items, count);
        }

        /// <summary>The events since the last call, and for each the unit that spotted the other, if one did.</summary>
        public SightEvent[] TakeEvents(out ulong?[] by)
        {
            Check(fogline_game_take_events_by(handle, out var items, out var spotters, out var count));
            by = Array.ConvertAll(List<ulong>(handle, spotters, count), id => id == NoUnit ? (ulong?)null : id);
            return List<SightEvent>(handle, items, count);
        }

        /// <summary>
        /// What a unit sees, as rings to draw its cone. Holes run the other way round than the rings around them.
        /// `targetHeight` is that of the targets that count, and a negative one leaves it to the bake.
        /// </summary>
        public Vec3[][] Outline(ulong id, float targetHeight = -1)
        {
            Check(fogline_game_outline(handle, id, targetHeight, out var items, out var count));
            return Array.ConvertAll(List<RingRecord>(handle, items, count), ring => List<Vec3>(handle, ring.Points, ring.PointCount));
        }
    }
}
