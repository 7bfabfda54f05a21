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
        /// <summary>Lights a building or a tree whole once its foot is seen. Without it, each part has the fog of the ground under it.</summary>
        [Export] public bool LightWhole { get; set; } = true;
        /// <summary>Materials whose shaders include fogline.gdshaderinc.</summary>
        [Export] public ShaderMaterial[] Materials { get; set; } = { };

        internal static readonly List<FogUnit> Units = new List<FogUnit>();
        readonly FogUniforms uniforms = new FogUniforms();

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
            FogLibrary.Register();
            var settings = string.IsNullOrEmpty(SettingsJson) ? null : Godot.FileAccess.GetFileAsString(Existing("Settings Json", SettingsJson));
            using (var map = Map.FromZip(Godot.FileAccess.GetFileAsBytes(Existing("Map Zip", MapZip))))
                Game = new Game(map, settings, Axes.Godot);
            foreach (var warning in Game.Warnings()) GD.PushWarning($"Fogline: {warning}");
        }

        // Godot reads a missing file as an empty one.
        static string Existing(string property, string path) =>
            Godot.FileAccess.FileExists(path) ? path : throw new FoglineException(
                $"{property}: there is no file \"{path}\". An export holds it only if the preset's filter for files that are not resources names it");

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

            uniforms.Update(Game, ViewedTeam, LightWhole, delta);
            // A slot that was added in the inspector may be empty.
            foreach (var material in Materials)
                if (material != null) uniforms.Apply(material);
        }
    }
}
