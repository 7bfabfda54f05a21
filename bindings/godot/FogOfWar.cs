// Not tried in Godot: see docs/godot.md.
using System.Collections.Generic;
using Godot;

namespace Fogline
{
    /// <summary>Runs a game for the tree's <see cref="FogUnit"/>s, and gives its fog to some materials.</summary>
    [GlobalClass]
    public partial class FogOfWar : Node
    {
        [Export(PropertyHint.File, "*.zip")] public string MapZip { get; set; } = "";
        /// <summary>The playground's settings file. Without one, the settings in the zip apply.</summary>
        [Export(PropertyHint.File, "*.json")] public string SettingsJson { get; set; } = "";
        /// <summary>The team whose fog is shown, or 255 for a spectator.</summary>
        [Export] public int ViewedTeam { get; set; }
        /// <summary>Tiles of the map that are mended on each frame, after the level has been edited.</summary>
        [Export] public int RebakeTiles { get; set; } = 1;
        /// <summary>Materials whose shaders include fogline.gdshaderinc.</summary>
        [Export] public ShaderMaterial[] Materials { get; set; } = { };

        internal static readonly List<FogUnit> Units = new List<FogUnit>();
        ImageTexture current, previous, floors;
        FloorLookup lookup;
        FogFrame frame;

        /// <summary>For edits, doors, smoke, events and the rest. It exists while the node is in the tree.</summary>
        public Game Game { get; private set; }

        /// <summary>Adds a mesh to the level where it stands, in place of any objects that have this name.</summary>
        public void AddObject(string name, MeshInstance3D instance)
        {
            var vertices = System.Array.ConvertAll(instance.Mesh.GetFaces(), at => new Vec3(at.X, at.Y, at.Z));
            var toWorld = instance.GlobalTransform;
            Vector3 x = toWorld.Basis.X, y = toWorld.Basis.Y, z = toWorld.Basis.Z, origin = toWorld.Origin;
            var matrix = new[] { x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, origin.X, origin.Y, origin.Z, 1 };
            Game.AddObject(new LevelObject(name, vertices, null, matrix));
        }

        public override void _EnterTree()
        {
            var settings = string.IsNullOrEmpty(SettingsJson) ? null : Godot.FileAccess.GetFileAsString(SettingsJson);
            using (var map = Map.FromZip(Godot.FileAccess.GetFileAsBytes(MapZip)))
                Game = new Game(map, settings, Axes.Godot);
            foreach (var warning in Game.Warnings()) GD.PushWarning($"Fogline: {warning}");
        }

        public override void _ExitTree()
        {
            Game?.Dispose();
            Game = null;
        }

        public override void _Process(double delta)
        {
            if (Game == null) return;
            Game.SetUnits(Units.ConvertAll(unit => unit.Describe()).ToArray());
            Game.Rebake(RebakeTiles);
            Game.Update((float)delta);
            foreach (var unit in Units) unit.Visible = Game.IsVisible(ViewedTeam, unit.Id);

            frame = Game.GetFogFrame(ViewedTeam, frame);
            if (frame.Changed.Length > 0)
            {
                current = Upload(current, frame.Current);
                previous = Upload(previous, frame.Previous);
            }
            TakeFloors(Game.GetFloorLookup());
            var floorUv = lookup == null ? new Vector4(0, 0, 0, 0) : new Vector4(lookup.UPerMetre, lookup.VPerMetre, lookup.UEnd, lookup.VEnd);
            var look = Game.GetLook();
            foreach (var material in Materials)
            {
                material.SetShaderParameter("fogline_map", current);
                material.SetShaderParameter("fogline_previous", previous);
                material.SetShaderParameter("fogline_lag", 1 - frame.Blend);
                material.SetShaderParameter("fogline_u", Vector(look.U));
                material.SetShaderParameter("fogline_v", Vector(look.V));
                material.SetShaderParameter("fogline_unexplored", Vector(look.Unexplored));
                material.SetShaderParameter("fogline_explored", Vector(look.Explored));
                material.SetShaderParameter("fogline_in_sight", Vector(look.InSight));
                material.SetShaderParameter("fogline_desaturate", look.Desaturate);
                material.SetShaderParameter("fogline_floor_uv", floorUv);
                if (floors != null) material.SetShaderParameter("fogline_floors", floors);
            }
        }

        void TakeFloors(FloorLookup latest)
        {
            if (latest != null && latest != lookup)
            {
                using (var image = Image.CreateFromData(latest.Width, latest.Height, false, Image.Format.Rgbaf, latest.Texels))
                    floors = ImageTexture.CreateFromImage(image);
            }
            lookup = latest;
        }

        // Godot can update only the whole of a texture.
        ImageTexture Upload(ImageTexture texture, byte[] bytes)
        {
            using (var image = Image.CreateFromData(frame.Width, frame.Height, false, Image.Format.Rg8, bytes))
            {
                if (texture?.GetWidth() != frame.Width || texture.GetHeight() != frame.Height)
                    return ImageTexture.CreateFromImage(image);
                texture.Update(image);
                return texture;
            }
        }

        static Vector4 Vector(Vec4 value) => new Vector4(value.X, value.Y, value.Z, value.W);
    }
}
