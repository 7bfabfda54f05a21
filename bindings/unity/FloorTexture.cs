// Not tried in Unity: see docs/unity.md.
using System;
using UnityEngine;

namespace Fogline
{
    /// <summary>A <see cref="FloorLookup"/> on the GPU, and the globals by which Fogline.hlsl reads it.</summary>
    sealed class FloorTexture : IDisposable
    {
        FloorLookup uploaded;
        Texture2D texture;

        /// <summary>`lookup` is null on one storey.</summary>
        public void Show(FloorLookup lookup)
        {
            if (lookup == null)
            {
                Shader.SetGlobalVector("_FoglineFloorSizes", new Vector4(0, 0, 0, 0));
                Shader.SetGlobalVector("_FoglineFloorUV", new Vector4(0, 0, 1, 1));
                return;
            }
            if (lookup != uploaded)
            {
                Dispose();
                texture = new Texture2D(lookup.Width, lookup.Height, TextureFormat.RGBAFloat, false, true) { filterMode = FilterMode.Point };
                texture.SetPixelData(lookup.Texels, 0);
                texture.Apply();
                uploaded = lookup;
            }
            Shader.SetGlobalTexture("_FoglineFloors", texture);
            Shader.SetGlobalVector("_FoglineFloorSizes", new Vector4(lookup.Width, lookup.Height, 0, 0));
            Shader.SetGlobalVector("_FoglineFloorUV", new Vector4(lookup.UPerMetre, lookup.VPerMetre, lookup.UEnd, lookup.VEnd));
        }

        public void Dispose() => UnityEngine.Object.Destroy(texture);
    }
}
