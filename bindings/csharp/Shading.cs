// What a shader needs beyond a Look to draw as the playground does: every look, and buildings lit whole.
using System;
using System.Runtime.InteropServices;
using static Fogline.Native;

namespace Fogline
{
    /// <summary>The setting `look`.</summary>
    public enum LookKind : uint { Darken, Desaturate, Cloud, Outline }

    /// <summary>The rest of the uniform of shaders/fog/output/material.wgsl, for a twin of it that works on the map, in metres.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Shading
    {
        const double DriftPerSecond = 0.04, DriftPeriod = 256;

        /// <summary>Its dot product with a world position (x, y, z, 1) is a coordinate of the map.</summary>
        public Vec4 X, Y, Z;
        /// <summary>Along the map's x and z: the fog texture's corner, what it covers, and how much of that is the level.</summary>
        public Vec2 Origin, Covered, Extent;
        /// <summary>A texel's side, and a cloud's.</summary>
        public float Texel, CloudSize;
        public LookKind Look;
        readonly uint revealAll;

        public bool RevealAll => revealAll != 0;

        /// <summary>How many of their sizes the clouds drift in a time. Their pattern repeats, and so does this.</summary>
        public static float Drift(double seconds) => (float)(seconds * DriftPerSecond % DriftPeriod);
    }

    /// <summary>The fog of buildings and trees, which shaders/fog/output/shells.wgsl reads.</summary>
    public sealed class ShellFrame
    {
        public const int BytesPerCell = 8, BytesPerPiece = 4, PiecesAcross = 256;

        GameHandle game;
        ulong revision;

        internal ShellFrame() { }

        /// <summary>Cells along the map's x and z. Both are 0 while nothing stands on the level.</summary>
        public int Width { get; private set; }
        public int Height { get; private set; }
        /// <summary>Four 16-bit numbers a cell: a piece's number and a height, then those of the piece under it.</summary>
        public byte[] Cells { get; private set; }
        /// <summary>Where the last call changed the cells.</summary>
        public TexelRect[] Changed { get; private set; }
        /// <summary>For an RGBA8 texture: sight and explored state at the start of the fade, then at its end.</summary>
        public byte[] Pieces { get; private set; } = new byte[0];
        public int PieceRows => Pieces.Length / (PiecesAcross * BytesPerPiece);
        /// <summary>Whether the last call changed the pieces.</summary>
        public bool PiecesChanged { get; private set; }
        /// <summary>On the map, as a Shading finds it: the first cell's outer corner, at the height whose code is 0.</summary>
        public Vec3 Origin { get; private set; }
        /// <summary>Metres from one cell to the next along x and z, and from one height code to the next along y.</summary>
        public Vec3 Step { get; private set; }
        /// <summary>How far the fade has come, from 0 to 1.</summary>
        public float Blend { get; private set; }

        internal ulong RevisionIn(GameHandle other) => other == game ? revision : 0;

        internal void Take(GameHandle owner, ShellRecord frame)
        {
            game = owner;
            revision = frame.Revision;
            Width = frame.Width;
            Height = frame.Height;
            Origin = frame.Origin;
            Step = frame.Step;
            Blend = frame.Blend;
            Changed = List<TexelRect>(owner, frame.Changed, frame.ChangedCount);
            Cells = Refreshed(Cells, frame.Cells, Width, Height, BytesPerCell, Changed);
            PiecesChanged = frame.Pieces != IntPtr.Zero;
            if (PiecesChanged) Pieces = Bytes(owner, frame.Pieces, (UIntPtr)(frame.PieceRows * PiecesAcross * BytesPerPiece), Pieces);
            GC.KeepAlive(owner);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    struct ShellRecord
    {
        public ulong Revision;
        public IntPtr Cells, Changed;
        public UIntPtr ChangedCount;
        public IntPtr Pieces;
        public int PieceRows, Width, Height;
        public Vec3 Origin, Step;
        public float Blend;
    }

    public sealed partial class Game
    {
        /// <summary>How to draw the look that the settings name. It changes when the Look does.</summary>
        public Shading GetShading()
        {
            Check(fogline_game_shading(handle, out var shading));
            return shading;
        }

        /// <summary>
        /// The fog of the buildings and trees that a team knows of, by which a shader lights each of them whole.
        /// Ask on every frame, with the last answer as `into`: only what has changed is copied.
        /// </summary>
        public ShellFrame GetShellFrame(int team, ShellFrame into = null)
        {
            into = into ?? new ShellFrame();
            Check(fogline_game_shell_frame(handle, team, into.RevisionIn(handle), out var frame));
            into.Take(handle, frame);
            return into;
        }
    }
}
