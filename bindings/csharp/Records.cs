// The plain data of fogline.h. Positions, lengths and yaws are in the axes that the game was made with.
using System;
using System.Runtime.InteropServices;

namespace Fogline
{
    /// <summary>An engine's positions, yaws and handedness.</summary>
    public enum Axes : uint
    {
        /// <summary>The map's own: metres, Y up, right-handed, with yaw from +X towards +Z.</summary>
        Gltf,
        /// <summary>Unity, for a level from a mesh file, whose X its importers mirror.</summary>
        Unity,
        /// <summary>Unity, for heights with columns along +X and rows along +Z, as TerrainData.GetHeights gives them.</summary>
        UnityTerrain,
        /// <summary>Godot, with forward along -Z.</summary>
        Godot,
        /// <summary>Unreal: centimetres, Z up.</summary>
        Unreal,
        /// <summary>Unity, for an image, a grid or a flat map whose top edge faces +Z, so that its rows run along -Z.</summary>
        UnityImage,
    }

    [Flags]
    public enum UnitFlags : uint
    {
        None = 0,
        /// <summary>It gives its team no sight.</summary>
        Blind = 1,
        /// <summary>Fog does not hide it.</summary>
        AlwaysShown = 2,
        /// <summary>Its feet are at the height of its position, on any floor or in the air, and not on the ground.</summary>
        Elevated = 4,
    }

    /// <summary>A refusal by the library. The message names the cause.</summary>
    public sealed class FoglineException : Exception
    {
        public FoglineException(string message) : base(message) { }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec2
    {
        public float X, Y;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec4
    {
        public float X, Y, Z, W;
    }

    /// <summary>A unit. A negative Range, Angle, Near, EyeHeight or Threshold leaves it to the settings.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Unit
    {
        public ulong Id;
        public int Team;
        public UnitFlags Flags;
        public Vec3 Position;
        public float Yaw, Range, Angle, Near, EyeHeight, Threshold, Radius;

        /// <summary>A unit with nothing of its own, which gives sight and hides in fog.</summary>
        public Unit(ulong id, int team, Vec3 position) { this = Native.fogline_unit(id, team, position); }
    }

    /// <summary>A box or a shut door, whose position is the middle of its base. At yaw 0 its width is along X.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Blocker
    {
        public ulong Id;
        public Vec3 Position;
        public float Yaw, Width, Height, Depth;
        uint round;

        /// <summary>An upright cylinder, such as smoke, and not a box.</summary>
        public bool Round { get => round != 0; set => round = value ? 1u : 0u; }
    }

    /// <summary>A rectangle on the ground along the axes, by two opposite corners.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Area
    {
        public Vec3 A, B;
    }

    /// <summary>A team's gaining or losing sight of a unit.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SightEvent
    {
        public ulong Unit;
        public int Team;
        readonly uint spotted;
        public Vec3 Position;

        /// <summary>False if the unit was lost.</summary>
        public bool Spotted => spotted != 0;
    }

    /// <summary>A rectangle of fog texels, from the column X and the row Y.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TexelRect
    {
        public int X, Y, Width, Height;
    }

    /// <summary>
    /// Fog for one frame. Keep Previous and Current in two RG8 textures, upload the Changed parts of both,
    /// and draw mix(Previous, Current, Blend).
    /// </summary>
    public sealed class FogFrame
    {
        /// <summary>Sight, then explored.</summary>
        public const int BytesPerTexel = 2;

        Handle source;
        ulong revision;

        internal FogFrame() { }

        public int Width { get; private set; }
        public int Height { get; private set; }
        /// <summary>The fog of the latest update.</summary>
        public byte[] Current { get; private set; }
        /// <summary>The fog that was shown when that update began.</summary>
        public byte[] Previous { get; private set; }
        /// <summary>How far the fade has come, from 0 to 1.</summary>
        public float Blend { get; private set; }
        /// <summary>Where the last call changed either. Between updates there are none.</summary>
        public TexelRect[] Changed { get; private set; }

        internal ulong RevisionIn(Handle other) => other == source ? revision : 0;

        internal void Take(Handle owner, Native.Frame frame)
        {
            source = owner;
            revision = frame.Revision;
            Width = frame.Width;
            Height = frame.Height;
            Blend = frame.Blend;
            Changed = Native.List<TexelRect>(owner, frame.Changed, frame.ChangedCount);
            Current = Refresh(Current, frame.Current);
            Previous = Refresh(Previous, frame.Previous);
            GC.KeepAlive(owner);
        }

        byte[] Refresh(byte[] image, IntPtr bytes) => Native.Refreshed(image, bytes, Width, Height, BytesPerTexel, Changed);
    }

    /// <summary>How a shader finds the fog of the floor at a world position.</summary>
    public sealed class FloorLookup
    {
        const int BytesPerTexel = 16;

        /// <summary>For an unfiltered RGBA32F texture: four floats a texel.</summary>
        public readonly byte[] Texels;
        public readonly int Width, Height;
        /// <summary>Its dot product with a world position (x, y, z, 1) is a coordinate of the map, which the lookup takes.</summary>
        public readonly Vec4 X, Y, Z;
        /// <summary>What a shift of one metre along the map's x adds to the fog's u, and one along its z to v.</summary>
        public readonly float UPerMetre, VPerMetre;
        /// <summary>The u and v at which the level ends. What the fog's texture holds beyond is other floors'.</summary>
        public readonly float UEnd, VEnd;

        readonly ulong revision;

        FloorLookup(Handle owner, Native.Floors floors)
        {
            Texels = Native.Bytes(owner, floors.Texels, (UIntPtr)(floors.Width * floors.Height * BytesPerTexel));
            Width = floors.Width;
            Height = floors.Height;
            X = floors.X;
            Y = floors.Y;
            Z = floors.Z;
            UPerMetre = floors.UPerMetre;
            VPerMetre = floors.VPerMetre;
            UEnd = floors.UEnd;
            VEnd = floors.VEnd;
            revision = floors.Revision;
        }

        /// <summary>A copy of `floors`, which is `last` if that still is one; null on one storey.</summary>
        internal static FloorLookup Following(FloorLookup last, Handle owner, Native.Floors floors) =>
            floors.Width == 0 ? null : last?.revision == floors.Revision ? last : new FloorLookup(owner, floors);
    }

    /// <summary>What a shader needs to apply the fog texture.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Look
    {
        public int Width, Height;
        /// <summary>Its dot product with a world position (x, y, z, 1) is a texture coordinate.</summary>
        public Vec4 U, V;
        /// <summary>A colour in linear light, and how much of it to mix in.</summary>
        public Vec4 Unexplored, Explored, InSight;
        public float Desaturate;
    }
}
