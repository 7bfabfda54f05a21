// What a level is baked from, and how it crosses to fogline.h.
using System.Collections.Generic;
using System.Linq;
using static Fogline.Native;

namespace Fogline
{
    /// <summary>The parts of a level; any may be null. Objects and lines are in an engine's axes and keep their places.</summary>
    public sealed class LevelParts
    {
        /// <summary>By name and contents, as for Map.BakeFiles. They do not go with Heights or Walls.</summary>
        public IDictionary<string, byte[]> Files;
        /// <summary>As for Map.BakeHeights and Map.BakeWalls, and of one size.</summary>
        public float[,] Heights, Walls;
        public IEnumerable<LevelObject> Objects;
        public IEnumerable<LevelLine> Lines;
        /// <summary>Metres of level ground along the map's X and Z, where there are no files, heights or walls. The option `origin` places it.</summary>
        public float GroundWidth, GroundDepth;

        internal static Native.File[] Records(IDictionary<string, byte[]> files, Pins pins) => files?
            .Select(file => new Native.File { Name = pins.Add(Utf8(file.Key)), Bytes = pins.Add(file.Value), Length = Count(file.Value) })
            .ToArray();

        /// <summary>Whichever of the two gives the size of both.</summary>
        internal static float[,] Raster(float[,] heights, float[,] walls)
        {
            var raster = heights ?? walls ?? new float[0, 0];
            int width = raster.GetLength(1), depth = raster.GetLength(0);
            if (walls != null && (walls.GetLength(1) != width || walls.GetLength(0) != depth))
                throw new FoglineException($"the walls must be as many as the heights, {width} × {depth}");
            return raster;
        }

        internal Native.Level Record(Pins pins)
        {
            var raster = Raster(Heights, Walls);
            var files = Records(Files, pins);
            var objects = Objects?.Select(it => it.Record(pins)).ToArray();
            var lines = LevelLine.Records(Lines, pins);
            return new Native.Level
            {
                Files = pins.Add(files), FileCount = Count(files),
                Heights = pins.Add(Rows(Heights)), Walls = pins.Add(Rows(Walls)), Width = raster.GetLength(1), Depth = raster.GetLength(0),
                Objects = pins.Add(objects), ObjectCount = Count(objects),
                Lines = pins.Add(lines), LineCount = Count(lines),
                GroundWidth = GroundWidth, GroundDepth = GroundDepth,
            };
        }
    }
}
