using System;
using System.Collections.Generic;
using System.Linq;
using static Fogline.Native;

namespace Fogline
{
    /// <summary>
    /// A baked level. A bake's `options` are a JSON object of the options of `fogline bake`, in camelCase
    /// and in metres. It uses every core and returns when done, so call it off a game's main thread.
    /// </summary>
    public sealed class Map : IDisposable
    {
        internal readonly MapHandle Handle;

        internal Map(MapHandle handle) { Handle = Checked(handle); }

        /// <summary>Frees it. Games made from it go on.</summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>Opens a map's folder or zip.</summary>
        public static Map Open(string path) => new Map(fogline_map_open(Utf8(path)));

        /// <summary>Opens a map's zip from memory.</summary>
        public static Map FromZip(byte[] zip) => new Map(fogline_map_from_zip(zip, Count(zip)));

        /// <summary>Bakes at most one heightmap and any meshes, grids and flat maps, given by name and contents with the files that they need.</summary>
        public static Map BakeFiles(IDictionary<string, byte[]> files, string options = null)
        {
            using (var pins = new Pins())
            {
                var records = LevelParts.Records(files, pins);
                return new Map(fogline_map_bake_files(records, Count(records), Utf8(options)));
            }
        }

        /// <summary>Bakes terrain from heights[row, column], with rows along the map's +Z and columns along +X.</summary>
        public static Map BakeHeights(float[,] heights, string options = null) =>
            new Map(fogline_map_bake_heights(Rows(heights), heights.GetLength(1), heights.GetLength(0), Utf8(options)));

        /// <summary>Bakes a grid from each tile's wall height in metres, as heights[row, column]; 0 is open.</summary>
        public static Map BakeWalls(float[,] heights, string options = null) =>
            new Map(fogline_map_bake_walls(Rows(heights), heights.GetLength(1), heights.GetLength(0), Utf8(options)));

        /// <summary>Bakes world-space triangles, in an engine's axes and winding. `indices` may be null.</summary>
        public static Map BakeTriangles(Vec3[] vertices, int[] indices, Axes axes, string options = null) =>
            new Map(fogline_map_bake_triangles(vertices, Count(vertices), indices, Count(indices), axes, Utf8(options)));

        /// <summary>
        /// Bakes any of terrain, walls and objects together; the others are null. The arrays are as for
        /// BakeHeights and BakeWalls, and of one size. Objects are in an engine's axes and keep their places.
        /// </summary>
        public static Map BakeScene(float[,] heights, float[,] walls, IEnumerable<LevelObject> objects, Axes axes, string options = null)
        {
            var raster = LevelParts.Raster(heights, walls);
            int width = raster.GetLength(1), depth = raster.GetLength(0);
            using (var pins = new Pins())
            {
                var records = objects?.Select(it => it.Record(pins)).ToArray();
                return new Map(fogline_map_bake_scene(Rows(heights), Rows(walls), width, depth, records, Count(records), axes, Utf8(options)));
            }
        }

        /// <summary>Bakes a level from any of its parts, lines among them.</summary>
        public static Map Bake(LevelParts parts, Axes axes, string options = null)
        {
            using (var pins = new Pins())
            {
                var record = parts.Record(pins);
                return new Map(fogline_map_bake_level(ref record, axes, Utf8(options)));
            }
        }

        /// <summary>What its bake assumed or found wrong, a sentence a line.</summary>
        public string Notes
        {
            get
            {
                Check(fogline_map_notes(Handle, out var notes));
                var text = Text(notes);
                GC.KeepAlive(Handle);
                return text;
            }
        }

        /// <summary>Writes its folder. An earlier map there is replaced; any other folder with files is refused.</summary>
        public void Save(string folder) => Check(fogline_map_save(Handle, Utf8(folder)));

        /// <summary>One zip, which the playground and the command open too.</summary>
        public byte[] ToZip()
        {
            Check(fogline_map_to_zip(Handle, out var bytes, out var length));
            return Bytes(Handle, bytes, length);
        }
    }
}
