// Not tried in Godot: see docs/godot.md.
using Godot;

namespace Fogline
{
    /// <summary>A game's fog on the GPU, and the uniforms by which fogline.gdshaderinc reads it.</summary>
    sealed class FogUniforms
    {
        const int TexelsPerCell = 2;

        ImageTexture current, previous, floors, cells, pieces;
        FogFrame frame;
        FloorLookup lookup;
        ShellFrame shells;
        Look look;
        Shading shading;
        double seconds;
        bool isSrgb;

        /// <summary>Uploads what has changed.</summary>
        public void Update(Game game, int team, bool lightWhole, double delta)
        {
            frame = game.GetFogFrame(team, frame);
            if (frame.Changed.Length > 0)
            {
                Upload(ref current, frame.Width, frame.Height, Image.Format.Rg8, frame.Current);
                Upload(ref previous, frame.Width, frame.Height, Image.Format.Rg8, frame.Previous);
            }
            var latest = game.GetFloorLookup();
            if (latest != null && latest != lookup) Upload(ref floors, latest.Width, latest.Height, Image.Format.Rgbaf, latest.Texels);
            lookup = latest;
            shells = lightWhole ? game.GetShellFrame(team, shells) : null;
            if (shells?.Width > 0)
            {
                if (shells.Changed.Length > 0) Upload(ref cells, TexelsPerCell * shells.Width, shells.Height, Image.Format.Rgba8, shells.Cells);
                if (shells.PiecesChanged) Upload(ref pieces, ShellFrame.PiecesAcross, shells.PieceRows, Image.Format.Rgba8, shells.Pieces);
            }
            look = game.GetLook();
            shading = game.GetShading();
            seconds += delta;
            // Only the Compatibility renderer has no such device. It decodes ALBEDO and EMISSION from sRGB.
            isSrgb = RenderingServer.GetRenderingDevice() == null;
        }

        public void Apply(ShaderMaterial material)
        {
            material.SetShaderParameter("fogline_map", current);
            material.SetShaderParameter("fogline_previous", previous);
            material.SetShaderParameter("fogline_lag", 1 - frame.Blend);
            material.SetShaderParameter("fogline_u", Vector(look.U));
            material.SetShaderParameter("fogline_v", Vector(look.V));
            material.SetShaderParameter("fogline_unexplored", Vector(look.Unexplored));
            material.SetShaderParameter("fogline_explored", Vector(look.Explored));
            material.SetShaderParameter("fogline_in_sight", Vector(look.InSight));
            material.SetShaderParameter("fogline_look", (int)shading.Look);
            material.SetShaderParameter("fogline_desaturate", look.Desaturate);
            material.SetShaderParameter("fogline_reveal_all", shading.RevealAll ? 1f : 0f);
            material.SetShaderParameter("fogline_cloud_scale", new Vector2(shading.Covered.X / shading.CloudSize, shading.Covered.Y / shading.CloudSize));
            material.SetShaderParameter("fogline_drift", Shading.Drift(seconds));
            material.SetShaderParameter("fogline_srgb", isSrgb);

            var floorUv = lookup == null ? new Vector4() : new Vector4(lookup.UPerMetre, lookup.VPerMetre, lookup.UEnd, lookup.VEnd);
            material.SetShaderParameter("fogline_floor_uv", floorUv);
            if (lookup != null) material.SetShaderParameter("fogline_floors", floors);

            var hasShells = shells?.Width > 0;
            material.SetShaderParameter("fogline_cell_step", hasShells ? Vector(shells.Step) : new Vector3());
            if (!hasShells) return;
            material.SetShaderParameter("fogline_cells", cells);
            material.SetShaderParameter("fogline_pieces", pieces);
            material.SetShaderParameter("fogline_cell_origin", Vector(shells.Origin));
            material.SetShaderParameter("fogline_piece_blend", shells.Blend);
        }

        // Godot can update only the whole of a texture.
        static void Upload(ref ImageTexture texture, int width, int height, Image.Format format, byte[] bytes)
        {
            using (var image = Image.CreateFromData(width, height, false, format, bytes))
            {
                if (texture?.GetWidth() == width && texture.GetHeight() == height) texture.Update(image);
                else texture = ImageTexture.CreateFromImage(image);
            }
        }

        static Vector3 Vector(Vec3 value) => new Vector3(value.X, value.Y, value.Z);

        static Vector4 Vector(Vec4 value) => new Vector4(value.X, value.Y, value.Z, value.W);
    }
}
