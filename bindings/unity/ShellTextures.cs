// Not tried in Unity: see docs/unity.md.
using System;
using UnityEngine;

namespace Fogline
{
    /// <summary>A <see cref="ShellFrame"/> on the GPU, and the globals by which FoglineShells.hlsl reads it.</summary>
    sealed class ShellTextures : IDisposable
    {
        const int TexelsPerCell = 2;

        readonly FogTexture cells = new FogTexture(TextureFormat.RGBA32), pieces = new FogTexture(TextureFormat.RGBA32);

        /// <summary>With null, nothing is lit whole.</summary>
        public void Show(ShellFrame frame)
        {
            Shader.SetGlobalVector("_FoglineCellCount", new Vector4(frame?.Width ?? 0, frame?.Height ?? 0, 0, 0));
            if (frame == null || frame.Width == 0) return;
            Shader.SetGlobalTexture("_FoglineCells", cells.Upload(frame.Cells, TexelsPerCell * frame.Width, frame.Height, frame.Changed));
            if (frame.PiecesChanged)
            {
                var all = new TexelRect { Height = frame.PieceRows };
                Shader.SetGlobalTexture("_FoglinePieces", pieces.Upload(frame.Pieces, ShellFrame.PiecesAcross, frame.PieceRows, all));
            }
            Shader.SetGlobalVector("_FoglineCellOrigin", new Vector4(frame.Origin.X, frame.Origin.Y, frame.Origin.Z, 0));
            Shader.SetGlobalVector("_FoglineCellStep", new Vector4(frame.Step.X, frame.Step.Y, frame.Step.Z, 0));
            Shader.SetGlobalFloat("_FoglinePieceBlend", frame.Blend);
        }

        public void Dispose()
        {
            cells.Dispose();
            pieces.Dispose();
        }
    }
}
