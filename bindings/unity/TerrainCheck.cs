// Not tried in Unity: see docs/unity.md.
using System;
using UnityEngine;

namespace Fogline
{
    /// <summary>Finds a Terrain that is mirrored against the map or stands elsewhere, which would show only as wrong fog.</summary>
    static class TerrainCheck
    {
        const int SamplesAcross = 8;
        /// <summary>Metres by which heights may differ, as after resampling, and the share of samples that may be further off.</summary>
        const float Tolerance = 1, MostMisses = 0.25f;

        /// <summary>What is wrong, or null if the Terrain is the map's ground.</summary>
        public static string Fault(Game game, Terrain terrain)
        {
            var layout = game.GetLayout();
            var shading = game.GetShading();
            // Signed, since some axes mirror the map.
            float width = layout.ColumnStep.X / shading.Texel * shading.Extent.X, depth = layout.RowStep.Z / shading.Texel * shading.Extent.Y;
            Vector3 corner = terrain.GetPosition(), size = terrain.terrainData.size;
            int samples = 0, misses = 0;
            for (var index = 0; index < SamplesAcross * SamplesAcross; index++)
            {
                var x = layout.Origin.X + width * (index % SamplesAcross + 0.5f) / SamplesAcross;
                var z = layout.Origin.Z + depth * (index / SamplesAcross + 0.5f) / SamplesAcross;
                var floors = game.Floors(new Vec3(x, 0, z));
                if (floors.Length == 0) continue;
                var isOver = x >= corner.x && x <= corner.x + size.x && z >= corner.z && z <= corner.z + size.z;
                var height = corner.y + terrain.SampleHeight(new Vector3(x, 0, z));
                samples++;
                if (!isOver || Math.Abs(height - floors[0].Y) > Tolerance) misses++;
            }
            if (misses <= MostMisses * samples) return null;
            return $"the Terrain is not the map's ground at {misses} of {samples} points. With these Axes, its position must have " +
                $"x {layout.Origin.X + Math.Min(width, 0):0.##} and z {layout.Origin.Z + Math.Min(depth, 0):0.##}. If it has, check its size and " +
                "height, and Axes: Unity Image for a Terrain made from a texture, Unity Terrain for a RAW file that was not flipped.";
        }
    }
}
