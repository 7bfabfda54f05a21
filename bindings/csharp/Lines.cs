// A level's lines and lights, and how they cross to fogline.h.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Fogline
{
    public enum LineKind : uint
    {
        /// <summary>Blocks from both sides.</summary>
        Wall,
        /// <summary>A wall until it is opened by its id.</summary>
        Door,
        /// <summary>A wall with a gap from its sill to its lintel.</summary>
        Window,
        /// <summary>Blocks viewers on one side: a line that runs towards the map's +Z stops those at its lower x.</summary>
        OneWay,
        /// <summary>Sight passes the first such line, and stops at the second.</summary>
        Terrain,
    }

    /// <summary>A wall of no thickness.</summary>
    public sealed class LevelLine
    {
        const uint IsOpen = 1, IsSolid = 2, IsOneWay = 4;

        public LineKind Kind;
        /// <summary>Two or more, whose heights are passed over. It is a ring if the last equals the first.</summary>
        public Vec3[] Points;
        /// <summary>Doors that share one open together. A door with none gets the lowest free whole number, from "0".</summary>
        public string Id;
        /// <summary>A door's state.</summary>
        public bool Open;
        /// <summary>The wall goes round a shape, whose inside has no ground.</summary>
        public bool Solid;
        /// <summary>The door, window or terrain line blocks one side only, as LineKind.OneWay does.</summary>
        public bool OneWay;
        /// <summary>Above the ground, as are the next three.</summary>
        public float Bottom;
        /// <summary>A negative value leaves it to the bake's `wallHeight`, or to 3 m in a game.</summary>
        public float Height;
        /// <summary>A window's. Negative values leave them at 0.9 m and 2.2 m.</summary>
        public float Sill, Lintel;

        public LevelLine(LineKind kind, params Vec3[] points) : this(Native.fogline_line(kind, IntPtr.Zero, UIntPtr.Zero))
        {
            Points = points;
        }

        LevelLine(Native.Line record)
        {
            Kind = record.Kind;
            Points = Native.List<Vec3>(null, record.Points, record.PointCount);
            Id = record.Id == IntPtr.Zero ? null : Native.Text(record.Id);
            Open = (record.Flags & IsOpen) != 0;
            Solid = (record.Flags & IsSolid) != 0;
            OneWay = (record.Flags & IsOneWay) != 0;
            Bottom = record.Bottom;
            Height = record.Height;
            Sill = record.Sill;
            Lintel = record.Lintel;
        }

        /// <summary>Copies the lines that `owner` lends.</summary>
        internal static LevelLine[] Copies(Handle owner, IntPtr items, UIntPtr count)
        {
            var lines = Array.ConvertAll(Native.List<Native.Line>(owner, items, count), record => new LevelLine(record));
            GC.KeepAlive(owner);
            return lines;
        }

        internal static Native.Line[] Records(IEnumerable<LevelLine> lines, Pins pins) =>
            lines?.Select((line, index) => (line ?? throw new FoglineException($"line {index} is null")).Record(pins)).ToArray();

        Native.Line Record(Pins pins) => new Native.Line
        {
            Kind = Kind,
            Flags = (Open ? IsOpen : 0) | (Solid ? IsSolid : 0) | (OneWay ? IsOneWay : 0),
            Points = pins.Add(Points),
            PointCount = Native.Count(Points),
            Id = pins.Add(Native.Utf8(Id)),
            Bottom = Bottom, Height = Height, Sill = Sill, Lintel = Lintel,
        };
    }

    /// <summary>A lamp, a torch or a fire.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct LevelLight
    {
        const uint IsElevated = 1;

        public ulong Id;
        uint flags;
        public Vec3 Position;
        public float Range;

        /// <summary>It is at the height of its position, and not on the ground.</summary>
        public bool Elevated
        {
            get => (flags & IsElevated) != 0;
            set => flags = value ? flags | IsElevated : flags & ~IsElevated;
        }
    }
}
