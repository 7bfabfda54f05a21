// The functions of fogline.h, whose bool is one byte.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Fogline
{
    abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    sealed class MapHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.fogline_map_free(handle); return true; }
    }

    sealed class GameHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.fogline_game_free(handle); return true; }
    }

    sealed class ClientHandle : Handle
    {
        protected override bool ReleaseHandle() { Native.fogline_client_free(handle); return true; }
    }

    static class Native
    {
        public const string Library = "fogline_c";
        const int MatrixLength = 16;

        [StructLayout(LayoutKind.Sequential)]
        public struct File
        {
            public IntPtr Name, Bytes;
            public UIntPtr Length;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Frame
        {
            public ulong Revision;
            public IntPtr Current, Previous, Changed;
            public UIntPtr ChangedCount;
            public int Width, Height;
            public float Blend;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Floors
        {
            public ulong Revision;
            public IntPtr Texels;
            public int Width, Height;
            public Vec4 X, Y, Z;
            public float UPerMetre, VPerMetre, UEnd, VEnd;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Object
        {
            public IntPtr Name, Vertices;
            public UIntPtr VertexCount;
            public IntPtr Indices;
            public UIntPtr IndexCount;
            public IntPtr Matrix;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Line
        {
            public LineKind Kind;
            public uint Flags;
            public IntPtr Points;
            public UIntPtr PointCount;
            public IntPtr Id;
            public float Bottom, Height, Sill, Lintel;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Level
        {
            public IntPtr Files;
            public UIntPtr FileCount;
            public IntPtr Heights, Walls;
            public int Width, Depth;
            public IntPtr Objects;
            public UIntPtr ObjectCount;
            public IntPtr Lines;
            public UIntPtr LineCount;
            public float GroundWidth, GroundDepth;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Placed
        {
            public IntPtr Name;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = MatrixLength)] public float[] Matrix;
        }

        public static void Check(byte succeeded)
        {
            if (succeeded == 0) throw new FoglineException(Text(fogline_last_error()));
        }

        public static T Checked<T>(T handle) where T : Handle
        {
            if (handle.IsInvalid) Check(0);
            return handle;
        }

        public static UIntPtr Count(Array items) => (UIntPtr)(items?.Length ?? 0);

        public static float[] Matrix(float[] numbers) =>
            numbers == null || numbers.Length == MatrixLength ? numbers : throw new FoglineException($"a matrix has 16 numbers, not {numbers.Length}");

        public static float[] Rows(float[,] values)
        {
            if (values == null) return null;
            var flat = new float[values.Length];
            Buffer.BlockCopy(values, 0, flat, 0, Buffer.ByteLength(flat));
            return flat;
        }

        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + '\0');

        /// <summary>Copies text, which `owner` may lend.</summary>
        public static string Text(IntPtr text, Handle owner = null)
        {
            var length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            return Encoding.UTF8.GetString(Bytes(owner, text, (UIntPtr)length));
        }

        /// <summary>Copies what `owner` lends, into `into` if that has the right length.</summary>
        public static byte[] Bytes(Handle owner, IntPtr bytes, UIntPtr length, byte[] into = null)
        {
            if (into?.Length != (int)length) into = new byte[(int)length];
            if (into.Length > 0) Marshal.Copy(bytes, into, 0, into.Length);
            GC.KeepAlive(owner);
            return into;
        }

        public static T[] List<T>(Handle owner, IntPtr items, UIntPtr count) where T : struct
        {
            var list = new T[(int)count];
            var size = Marshal.SizeOf<T>();
            for (var at = 0; at < list.Length; at++) list[at] = Marshal.PtrToStructure<T>(items + at * size);
            GC.KeepAlive(owner);
            return list;
        }

        /// <summary>Copies one record that `owner` lends, unless the pointer is null.</summary>
        public static T? Optional<T>(Handle owner, IntPtr item) where T : struct =>
            item == IntPtr.Zero ? (T?)null : List<T>(owner, item, (UIntPtr)1)[0];

        /// <summary>`image`, or a new one if it has another size, with the `changed` texels of `source`.</summary>
        public static byte[] Refreshed(byte[] image, IntPtr source, int width, int height, int bytesPerTexel, TexelRect[] changed)
        {
            if (image?.Length != width * height * bytesPerTexel) image = new byte[width * height * bytesPerTexel];
            foreach (var rect in changed)
            {
                for (var row = rect.Y; row < rect.Y + rect.Height; row++)
                {
                    var first = (row * width + rect.X) * bytesPerTexel;
                    Marshal.Copy(source + first, image, first, rect.Width * bytesPerTexel);
                }
            }
            return image;
        }

        [DllImport(Library)] public static extern IntPtr fogline_last_error();
        [DllImport(Library)] public static extern Unit fogline_unit(ulong id, int team, Vec3 position);
        [DllImport(Library)] public static extern Line fogline_line(LineKind kind, IntPtr points, UIntPtr count);
        [DllImport(Library)] public static extern SensesRecord fogline_senses();
        [DllImport(Library)] public static extern ZoneRecord fogline_zone(ulong id, ZoneKind kind, IntPtr points, UIntPtr count);
        [DllImport(Library)] public static extern MapHandle fogline_map_open(byte[] path);
        [DllImport(Library)] public static extern MapHandle fogline_map_from_zip(byte[] bytes, UIntPtr length);
        [DllImport(Library)] public static extern MapHandle fogline_map_bake_files(File[] files, UIntPtr count, byte[] options);
        [DllImport(Library)] public static extern MapHandle fogline_map_bake_heights(float[] heights, int width, int depth, byte[] options);
        [DllImport(Library)] public static extern MapHandle fogline_map_bake_walls(float[] heights, int width, int depth, byte[] options);
        [DllImport(Library)] public static extern MapHandle fogline_map_bake_triangles(Vec3[] vertices, UIntPtr vertexCount, int[] indices, UIntPtr indexCount, Axes axes, byte[] options);
        [DllImport(Library)] public static extern MapHandle fogline_map_bake_scene(float[] heights, float[] walls, int width, int depth, Object[] objects, UIntPtr objectCount, Axes axes, byte[] options);
        [DllImport(Library)] public static extern MapHandle fogline_map_bake_level(ref Level level, Axes axes, byte[] options);
        [DllImport(Library)] public static extern MapHandle fogline_game_edited_map(GameHandle game);
        [DllImport(Library)] public static extern void fogline_map_free(IntPtr map);
        [DllImport(Library)] public static extern GameHandle fogline_game_new(MapHandle map, byte[] settings, Axes axes);
        [DllImport(Library)] public static extern GameHandle fogline_game_open(byte[] path, Axes axes);
        [DllImport(Library)] public static extern GameHandle fogline_game_from_zip(byte[] bytes, UIntPtr length, Axes axes);
        [DllImport(Library)] public static extern void fogline_game_free(IntPtr game);

        [DllImport(Library)] public static extern byte fogline_map_notes(MapHandle map, out IntPtr notes);
        [DllImport(Library)] public static extern byte fogline_map_save(MapHandle map, byte[] folder);
        [DllImport(Library)] public static extern byte fogline_map_to_zip(MapHandle map, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_set_settings(GameHandle game, byte[] settings);
        [DllImport(Library)] public static extern byte fogline_game_warnings(GameHandle game, out IntPtr text);
        [DllImport(Library)] public static extern byte fogline_game_update(GameHandle game, float seconds, out byte updated);
        [DllImport(Library)] public static extern byte fogline_game_settle(GameHandle game);
        [DllImport(Library)] public static extern byte fogline_game_set_allied(GameHandle game, int a, int b, byte allied);
        [DllImport(Library)] public static extern byte fogline_game_set_unit(GameHandle game, ref Unit unit);
        [DllImport(Library)] public static extern byte fogline_game_set_units(GameHandle game, Unit[] units, UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_remove_unit(GameHandle game, ulong id);
        [DllImport(Library)] public static extern byte fogline_game_set_blockers(GameHandle game, Blocker[] blockers, UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_set_breaches(GameHandle game, Area[] areas, UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_add_object(GameHandle game, ref Object added);
        [DllImport(Library)] public static extern byte fogline_game_remove_object(GameHandle game, byte[] name, out byte found);
        [DllImport(Library)] public static extern byte fogline_game_move_object(GameHandle game, byte[] name, float[] motion, out byte found);
        [DllImport(Library)] public static extern byte fogline_game_set_terrain(GameHandle game, int column, int row, float[] heights, int width, int depth);
        [DllImport(Library)] public static extern byte fogline_game_set_door(GameHandle game, byte[] id, byte open);
        [DllImport(Library)] public static extern byte fogline_game_set_lines(GameHandle game, Line[] lines, UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_lines(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_doors(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_known_doors(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_level_lights(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_rebake(GameHandle game, uint tiles, out int left);
        [DllImport(Library)] public static extern byte fogline_game_announce_changes(GameHandle game);
        [DllImport(Library)] public static extern byte fogline_game_add_smoke(GameHandle game, Vec3 position, float radius, float height, float seconds);
        [DllImport(Library)] public static extern byte fogline_game_add_flare(GameHandle game, int team, Vec3 position, float radius, float seconds);
        [DllImport(Library)] public static extern byte fogline_game_set_remembers(GameHandle game, int team, byte remembers);
        [DllImport(Library)] public static extern byte fogline_game_remembers(GameHandle game, int team, out byte remembers);
        [DllImport(Library)] public static extern byte fogline_game_reset_explored(GameHandle game);
        [DllImport(Library)] public static extern byte fogline_game_save_explored(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_load_explored(GameHandle game, byte[] bytes, UIntPtr length);
        [DllImport(Library)] public static extern byte fogline_game_is_visible(GameHandle game, int team, ulong id, out byte visible);
        [DllImport(Library)] public static extern byte fogline_game_visible_units(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_relevant_units(GameHandle game, int team, float distance, float turn, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_can_see(GameHandle game, int team, Vec3 position, out byte seen);
        [DllImport(Library)] public static extern byte fogline_game_unit_can_see(GameHandle game, ulong id, Vec3 position, out byte seen);
        [DllImport(Library)] public static extern byte fogline_game_is_explored(GameHandle game, int team, Vec3 position, out byte explored);
        [DllImport(Library)] public static extern byte fogline_game_take_events(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_ghosts(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_known_blockers(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_known_breaches(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_known_objects(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_known_terrain(GameHandle game, int team, out IntPtr heights, out int width, out int depth);
        [DllImport(Library)] public static extern byte fogline_game_visible_tiles(GameHandle game, ulong id, float tileSize, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_cover(GameHandle game, ulong viewer, ulong target, out float cover);
        [DllImport(Library)] public static extern byte fogline_game_fog(GameHandle game, int team, byte faded, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_fog_frame(GameHandle game, int team, ulong since, out Frame frame);
        [DllImport(Library)] public static extern byte fogline_game_look(GameHandle game, out Look look);
        [DllImport(Library)] public static extern byte fogline_game_set_blockers_at(GameHandle game, Blocker[] blockers, UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_add_smoke_at(GameHandle game, Vec3 foot, float radius, float height, float seconds);
        [DllImport(Library)] public static extern byte fogline_game_can_see_at(GameHandle game, int team, Vec3 feet, out byte seen);
        [DllImport(Library)] public static extern byte fogline_game_unit_can_see_at(GameHandle game, ulong id, Vec3 feet, out byte seen);
        [DllImport(Library)] public static extern byte fogline_game_is_explored_at(GameHandle game, int team, Vec3 feet, out byte explored);
        [DllImport(Library)] public static extern byte fogline_game_floors(GameHandle game, Vec3 position, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_visible_floor_tiles(GameHandle game, ulong id, float tileSize, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_floor_lookup(GameHandle game, out Floors lookup);
        [DllImport(Library)] public static extern byte fogline_game_set_senses(GameHandle game, ulong id, ref SensesRecord senses);
        [DllImport(Library)] public static extern byte fogline_game_set_body(GameHandle game, ulong id, ulong[] blocker, byte[] objectName);
        [DllImport(Library)] public static extern byte fogline_game_set_zones(GameHandle game, ZoneRecord[] zones, UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_zones(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_set_lights(GameHandle game, LevelLight[] lights, UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_lights(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_reveal_unit(GameHandle game, ulong id, int team, float seconds);
        [DllImport(Library)] public static extern byte fogline_game_contacts(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_seen_by(GameHandle game, ulong id, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_take_events_by(GameHandle game, out IntPtr items, out IntPtr by, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_outline(GameHandle game, ulong id, float targetHeight, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_set_sight(GameHandle game, MapHandle map);
        [DllImport(Library)] public static extern byte fogline_game_settings(GameHandle game, out IntPtr json);
        [DllImport(Library)] public static extern byte fogline_game_teams_of(GameHandle game, int team, out ushort teams);
        [DllImport(Library)] public static extern byte fogline_game_viewpoint(GameHandle game, out int team);
        [DllImport(Library)] public static extern byte fogline_game_set_viewpoint(GameHandle game, int team);
        [DllImport(Library)] public static extern byte fogline_game_units(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_shown_units(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_unit(GameHandle game, ulong id, out IntPtr unit);
        [DllImport(Library)] public static extern byte fogline_game_viewer(GameHandle game, ulong id, out IntPtr viewer);
        [DllImport(Library)] public static extern byte fogline_game_move_unit(GameHandle game, ulong id, Vec3 position, float yaw);
        [DllImport(Library)] public static extern byte fogline_game_move_unit_at(GameHandle game, ulong id, Vec3 feet, float yaw);
        [DllImport(Library)] public static extern byte fogline_game_clear_units(GameHandle game);
        [DllImport(Library)] public static extern byte fogline_game_senses(GameHandle game, ulong id, out SensesRecord senses);
        [DllImport(Library)] public static extern byte fogline_game_body(GameHandle game, ulong id, out IntPtr blocker, out IntPtr objectName);
        [DllImport(Library)] public static extern byte fogline_game_set_blocker(GameHandle game, ref Blocker blocker);
        [DllImport(Library)] public static extern byte fogline_game_set_blocker_at(GameHandle game, ref Blocker blocker);
        [DllImport(Library)] public static extern byte fogline_game_remove_blocker(GameHandle game, ulong id, out byte found);
        [DllImport(Library)] public static extern byte fogline_game_add_breach(GameHandle game, ref Area area);
        [DllImport(Library)] public static extern byte fogline_game_add_smoke_with_id(GameHandle game, Vec3 position, byte elevated, float radius, float height, float seconds, out ulong id);
        [DllImport(Library)] public static extern byte fogline_game_flares(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_layout(GameHandle game, out Layout layout);
        [DllImport(Library)] public static extern byte fogline_game_texel_at(GameHandle game, Vec3 feet, out int column, out int row);
        [DllImport(Library)] public static extern byte fogline_game_team_sight(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_explored(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_shading(GameHandle game, out Shading shading);
        [DllImport(Library)] public static extern byte fogline_game_shell_frame(GameHandle game, int team, ulong since, out ShellRecord frame);
        [DllImport(Library)] public static extern byte fogline_game_advance(GameHandle game, float seconds, out byte due);
        [DllImport(Library)] public static extern byte fogline_game_begin_update(GameHandle game, out SightUpdate update);
        [DllImport(Library)] public static extern byte fogline_game_viewers(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_probes(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_finish_update(GameHandle game, ulong ticket, ushort[] seenBy, UIntPtr count, out byte used);
        [DllImport(Library)] public static extern byte fogline_game_mirror_explored(GameHandle game, int team, ref Layout layout, byte[] bytes, UIntPtr length, out byte used);
        [DllImport(Library)] public static extern byte fogline_game_request_settle(GameHandle game);
        [DllImport(Library)] public static extern byte fogline_game_is_settled(GameHandle game, out byte settled);
        [DllImport(Library)] public static extern byte fogline_game_save(GameHandle game, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_load(GameHandle game, byte[] bytes, UIntPtr length);
        [DllImport(Library)] public static extern byte fogline_game_delta(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_game_snapshot(GameHandle game, int team, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern ClientHandle fogline_client_new(byte[] snapshot, UIntPtr length, Axes axes);
        [DllImport(Library)] public static extern void fogline_client_free(IntPtr client);
        [DllImport(Library)] public static extern byte fogline_client_apply(ClientHandle client, byte[] message, UIntPtr length);
        [DllImport(Library)] public static extern byte fogline_client_update(ClientHandle client, float seconds);
        [DllImport(Library)] public static extern byte fogline_client_team(ClientHandle client, out int team);
        [DllImport(Library)] public static extern byte fogline_client_settings(ClientHandle client, out IntPtr json);
        [DllImport(Library)] public static extern byte fogline_client_units(ClientHandle client, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_client_ghosts(ClientHandle client, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_client_contacts(ClientHandle client, out IntPtr items, out UIntPtr count);
        [DllImport(Library)] public static extern byte fogline_client_fog_frame(ClientHandle client, ulong since, out Frame frame);
        [DllImport(Library)] public static extern byte fogline_client_look(ClientHandle client, out Look look);
        [DllImport(Library)] public static extern byte fogline_client_shading(ClientHandle client, out Shading shading);
        [DllImport(Library)] public static extern byte fogline_client_floor_lookup(ClientHandle client, out Floors lookup);
    }
}
