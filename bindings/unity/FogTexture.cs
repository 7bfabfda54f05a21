// Not tried in Unity: see docs/unity.md.
using System;
using UnityEngine;
using UnityEngine.Rendering;

namespace Fogline
{
    /// <summary>
    /// One of a <see cref="FogFrame"/>'s images on the GPU. Unity uploads only whole textures, so rows that
    /// have changed go up as a small one, and are copied into place.
    /// </summary>
    sealed class FogTexture : IDisposable
    {
        /// <summary>The height of the tiles in which fog changes.</summary>
        const int BandRows = 64;

        Texture2D texture, band;

        public Texture2D Upload(FogFrame frame, byte[] image)
        {
            if (texture == null || texture.width != frame.Width || texture.height != frame.Height)
            {
                Dispose();
                texture = Create(frame.Width, frame.Height);
                band = Create(frame.Width, Math.Min(BandRows, frame.Height));
            }
            if (frame.Changed.Length == 0) return texture;

            var changed = new bool[(frame.Height + BandRows - 1) / BandRows];
            foreach (var rect in frame.Changed)
                for (var index = rect.Y / BandRows; index * BandRows < rect.Y + rect.Height; index++) changed[index] = true;
            var canCopy = (SystemInfo.copyTextureSupport & CopyTextureSupport.Basic) != 0;
            if (!canCopy || Array.TrueForAll(changed, it => it))
            {
                texture.SetPixelData(image, 0);
                texture.Apply();
                return texture;
            }
            for (var index = 0; index < changed.Length; index++)
            {
                if (!changed[index]) continue;
                var row = Math.Min(index * BandRows, frame.Height - band.height);
                band.SetPixelData(image, 0, row * frame.Width * FogFrame.BytesPerTexel);
                band.Apply();
                Graphics.CopyTexture(band, 0, 0, 0, 0, band.width, band.height, texture, 0, 0, 0, row);
            }
            return texture;
        }

        public void Dispose()
        {
            UnityEngine.Object.Destroy(texture);
            UnityEngine.Object.Destroy(band);
        }

        static Texture2D Create(int width, int height) =>
            new Texture2D(width, height, TextureFormat.RG16, false, true) { wrapMode = TextureWrapMode.Clamp };
    }
}
