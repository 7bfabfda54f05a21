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
        [Tooltip("Unity for a level from a mesh file; Unity Image for one from an image, a grid or a flat map; Unity Terrain for heights in a Terrain's own order.")]
        public Axes axes = Axes.Unity;
        [Tooltip("The team whose fog is shown, or 255 for a spectator.")]
        public int viewedTeam;
        [Tooltip("Tiles of the map that are mended on each frame, after the level has been edited.")]
        public int rebakeTiles = 1;
        [Tooltip("Lights a building or a tree whole once its foot is seen. Without it, each part has the fog of the ground under it.")]
        public bool lightWhole = true;

        internal static readonly List<FogUnit> Units = new List<FogUnit>();
        readonly FogTexture current = new FogTexture(TextureFormat.RG16), previous = new FogTexture(TextureFormat.RG16);
        readonly FloorTexture floors = new FloorTexture();
        readonly ShellTextures shells = new ShellTextures();
        FogFrame frame;
        ShellFrame shellFrame;
        double seconds;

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
            if (map == null) throw new FoglineException("Fog Of War has no Map: drag the playground's zip, renamed to end in .bytes, onto it");
            using (var loaded = Map.FromZip(map.bytes))
                Game = new Game(loaded, settings != null ? settings.text : null, axes);
            foreach (var warning in Game.Warnings()) Debug.LogWarning($"Fogline: {warning}");
        }

        void Start()
        {
            // Only one Terrain can be all of a map's heightmap.
            if (Game == null || Terrain.activeTerrains.Length != 1 || Game.KnownTerrain(Game.Spectator).Length == 0) return;
            var fault = TerrainCheck.Fault(Game, Terrain.activeTerrains[0]);
            if (fault != null) Debug.LogWarning($"Fogline: {fault}");
        }

        void LateUpdate()
        {
            if (Game == null) return;
            Game.SetUnits(Units.ConvertAll(unit => unit.Describe()).ToArray());
            Game.Rebake(rebakeTiles);
            Game.Update(Time.deltaTime);
            foreach (var unit in Units) unit.Show(Game.IsVisible(viewedTeam, unit.Id));

            frame = Game.GetFogFrame(viewedTeam, frame);
            Shader.SetGlobalTexture("_FoglineMap", current.Upload(frame.Current, frame.Width, frame.Height, frame.Changed));
            Shader.SetGlobalTexture("_FoglinePrevious", previous.Upload(frame.Previous, frame.Width, frame.Height, frame.Changed));
            Shader.SetGlobalFloat("_FoglineLag", 1 - frame.Blend);
            floors.Show(Game.GetFloorLookup());
            shellFrame = lightWhole ? Game.GetShellFrame(viewedTeam, shellFrame) : null;
            shells.Show(shellFrame);
            seconds += Time.deltaTime;
            SetLook(Game.GetLook(), Game.GetShading());
        }

        void SetLook(Look look, Shading shading)
        {
            Shader.SetGlobalVector("_FoglineTexels", new Vector4(look.Width, look.Height, shading.Texel, 0));
            Shader.SetGlobalFloat("_FoglineLook", (float)shading.Look);
            Shader.SetGlobalFloat("_FoglineRevealAll", shading.RevealAll ? 1 : 0);
            Shader.SetGlobalFloat("_FoglineCloudSize", shading.CloudSize);
            Shader.SetGlobalFloat("_FoglineDrift", Shading.Drift(seconds));
            Shader.SetGlobalFloat("_FoglineDesaturate", look.Desaturate);
            Set("_FoglineU", look.U);
            Set("_FoglineV", look.V);
            Set("_FoglineUnexplored", look.Unexplored);
            Set("_FoglineExplored", look.Explored);
            Set("_FoglineInSight", look.InSight);
            Set("_FoglineX", shading.X);
            Set("_FoglineY", shading.Y);
            Set("_FoglineZ", shading.Z);
        }

        void OnDestroy()
        {
            Game?.Dispose();
            current.Dispose();
            previous.Dispose();
            floors.Dispose();
            shells.Dispose();
        }

        static void Set(string name, Vec4 value) =>
            Shader.SetGlobalVector(name, new Vector4(value.X, value.Y, value.Z, value.W));
    }
}
