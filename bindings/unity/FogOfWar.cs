// Not tried in Unity: see docs/unity.md.
using System.Collections.Generic;
using UnityEngine;

namespace Fogline
{
    /// <summary>Runs a game for the scene's <see cref="FogUnit"/>s, and gives its fog to every shader.</summary>
    public sealed class FogOfWar : MonoBehaviour
    {
        [Tooltip("The map's zip, renamed to end in .bytes.")]
        public TextAsset map;
        [Tooltip("The playground's settings file. Without one, the settings in the zip apply.")]
        public TextAsset settings;
        [Tooltip("Unity for a level from a mesh file; Unity Terrain for one from a heightmap or grid.")]
        public Axes axes = Axes.Unity;
        [Tooltip("The team whose fog is shown, or 255 for a spectator.")]
        public int viewedTeam;
        [Tooltip("Tiles of the map that are mended on each frame, after the level has been edited.")]
        public int rebakeTiles = 1;

        internal static readonly List<FogUnit> Units = new List<FogUnit>();
        readonly FogTexture current = new FogTexture(), previous = new FogTexture();
        readonly FloorTexture floors = new FloorTexture();
        FogFrame frame;

        /// <summary>For edits, doors, smoke, events and the rest. It exists from Awake on.</summary>
        public Game Game { get; private set; }

        /// <summary>Adds a readable mesh to the level where it stands, in place of any objects that have this name.</summary>
        public void AddObject(string name, MeshFilter filter)
        {
            var vertices = System.Array.ConvertAll(filter.sharedMesh.vertices, at => new Vec3(at.x, at.y, at.z));
            var toWorld = filter.transform.localToWorldMatrix;
            var matrix = new float[16];
            for (var at = 0; at < matrix.Length; at++) matrix[at] = toWorld[at];
            Game.AddObject(new LevelObject(name, vertices, filter.sharedMesh.triangles, matrix));
        }

        void Awake()
        {
            using (var loaded = Map.FromZip(map.bytes))
                Game = new Game(loaded, settings != null ? settings.text : null, axes);
            foreach (var warning in Game.Warnings()) Debug.LogWarning($"Fogline: {warning}");
        }

        void LateUpdate()
        {
            if (Game == null) return;
            Game.SetUnits(Units.ConvertAll(unit => unit.Describe()).ToArray());
            Game.Rebake(rebakeTiles);
            Game.Update(Time.deltaTime);
            foreach (var unit in Units) unit.Show(Game.IsVisible(viewedTeam, unit.Id));

            frame = Game.GetFogFrame(viewedTeam, frame);
            Shader.SetGlobalTexture("_FoglineMap", current.Upload(frame, frame.Current));
            Shader.SetGlobalTexture("_FoglinePrevious", previous.Upload(frame, frame.Previous));
            Shader.SetGlobalFloat("_FoglineLag", 1 - frame.Blend);

            var look = Game.GetLook();
            Shader.SetGlobalFloat("_FoglineDesaturate", look.Desaturate);
            Set("_FoglineU", look.U);
            Set("_FoglineV", look.V);
            Set("_FoglineUnexplored", look.Unexplored);
            Set("_FoglineExplored", look.Explored);
            Set("_FoglineInSight", look.InSight);
            floors.Show(Game.GetFloorLookup(), look);
        }

        void OnDestroy()
        {
            Game?.Dispose();
            current.Dispose();
            previous.Dispose();
            floors.Dispose();
        }

        internal static void Set(string name, Vec4 value) =>
            Shader.SetGlobalVector(name, new Vector4(value.X, value.Y, value.Z, value.W));
    }
}
