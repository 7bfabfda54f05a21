// Not tried in Unity: see docs/unity.md.
using System;
using UnityEngine;
using UnityEngine.Rendering;

namespace Fogline
{
    /// <summary>
    /// One of a frame's images on the GPU. Unity uploads only whole textures, so rows that have changed go up as a
    /// small one, and are copied into place.
    /// </summary>
    sealed class FogTexture : IDisposable
    {
        /// <summary>The height of the tiles in which fog changes.</summary>
        const int BandRows = 64;

        readonly TextureFormat format;
        Texture2D texture, band;

        public FogTexture(TextureFormat format) { this.format = format; }

        /// <summary>Only the rows of the `rects` that have changed count.</summary>
        public Texture2D Upload(byte[] image, int width, int height, params TexelRect[] rects)
        {
            var isNew = texture == null || texture.width != width || texture.height != height;
            if (isNew)
            {
                Dispose();
                texture = Create(width, height);
                band = Create(width, Math.Min(BandRows, height));
            }
            else if (rects.Length == 0) return texture;

            var changed = new bool[(height + BandRows - 1) / BandRows];
            foreach (var rect in rects)
                for (var index = rect.Y / BandRows; index * BandRows < rect.Y + rect.Height; index++) changed[index] = true;
            var canCopy = (SystemInfo.copyTextureSupport & CopyTextureSupport.Basic) != 0;
            if (isNew || !canCopy || Array.TrueForAll(changed, it => it))
            {
                texture.SetPixelData(image, 0);
                texture.Apply();
                return texture;
            }
            for (var index = 0; index < changed.Length; index++)
            {
                if (!changed[index]) continue;
                var row = Math.Min(index * BandRows, height - band.height);
                band.SetPixelData(image, 0, row * (image.Length / height));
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

        Texture2D Create(int width, int height) => new Texture2D(width, height, format, false, true) { wrapMode = TextureWrapMode.Clamp };
    }
}
