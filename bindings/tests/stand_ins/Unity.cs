// Stand-ins for the few members of Unity that the component uses, and a run of it against them.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace UnityEngine
{
    public class Object { public static void Destroy(Object it) { } }
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }
    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
    }
    public struct Matrix4x4 { public float[] columns; public float this[int index] => columns[index]; }
    public class Transform { public Vector3 position, eulerAngles; public Matrix4x4 localToWorldMatrix; }
    public class Mesh { public Vector3[] vertices; public int[] triangles; }
    public class MeshFilter : MonoBehaviour { public Mesh sharedMesh; }
    public class Renderer { public bool forceRenderingOff; }
    public class TextAsset { public byte[] bytes; public string text; }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public enum TextureFormat { RG16 = 2, RGBA32 = 4, RGBAFloat = 16 }
    public enum FilterMode { Bilinear, Point }
    public enum TextureWrapMode { Clamp }
    public static class Debug { public static void LogWarning(object message) => Console.Error.WriteLine(message); }
    public static class Time { public static float deltaTime = 1; }

    public class MonoBehaviour : Object
    {
        public Transform transform = new Transform();
        public Renderer drawn = new Renderer();
        public T[] GetComponentsInChildren<T>(bool includeInactive) where T : class => new[] { drawn as T };
        public void Send(string message) =>
            GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(this, null);
    }

    public class Texture2D : Object
    {
        public int width, height;
        public TextureWrapMode wrapMode;
        public FilterMode filterMode;
        public static int Uploaded;
        public byte[] data, onGpu;
        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear)
        {
            this.width = width;
            this.height = height;
            data = new byte[(int)format * width * height];
        }
        public void SetPixelData(byte[] source, int mipLevel, int sourceDataStartIndex = 0) =>
            Array.Copy(source, sourceDataStartIndex, data, 0, data.Length);
        public void Apply() { onGpu = (byte[])data.Clone(); Uploaded += data.Length; }
    }

    public class TerrainData { public Vector3 size; }

    // Its samples are a metre apart.
    public class Terrain
    {
        public static Terrain[] activeTerrains = { };
        public TerrainData terrainData = new TerrainData();
        public Vector3 position;
        public float[][] heights;
        public Vector3 GetPosition() => position;
        public float SampleHeight(Vector3 at)
        {
            Func<float, float, int> nearest = (metres, most) => (int)Math.Round(Math.Max(0, Math.Min(metres, most)));
            return heights[nearest(at.z - position.z, terrainData.size.z)][nearest(at.x - position.x, terrainData.size.x)];
        }
    }

    public static class SystemInfo { public static Rendering.CopyTextureSupport copyTextureSupport = Rendering.CopyTextureSupport.Basic; }
    namespace Rendering { [Flags] public enum CopyTextureSupport { None, Basic } }

    public static class Graphics
    {
        public static void CopyTexture(Texture2D src, int srcElement, int srcMip, int srcX, int srcY, int srcWidth, int srcHeight,
            Texture2D dst, int dstElement, int dstMip, int dstX, int dstY)
        {
            var size = src.onGpu.Length / (src.width * src.height);
            for (var row = 0; row < srcHeight; row++)
                Array.Copy(src.onGpu, size * ((srcY + row) * src.width + srcX), dst.onGpu, size * ((dstY + row) * dst.width + dstX), size * srcWidth);
        }
    }

    public static class Shader
    {
        public static readonly Dictionary<string, object> Globals = new Dictionary<string, object>();
        public static void SetGlobalTexture(string name, Texture2D value) => Globals[name] = value;
        public static void SetGlobalVector(string name, Vector4 value) => Globals[name] = value;
        public static void SetGlobalFloat(string name, float value) => Globals[name] = value;
    }
}

static class Run
{
    // On the F's zip, prints which enemies are drawn, then the share of the fog that is uploaded between updates
    // and after a step, and whether it is right, then whether an enemy is seen before and after a screen is added.
    // On the deck's zip, prints which units are drawn, whether the lookup is on the GPU, and what a frame uploads
    // of it. Last come the names of the shader's globals.
    static void Main(string[] arguments)
    {
        var fog = new Fogline.FogOfWar { map = new TextAsset { bytes = System.IO.File.ReadAllBytes(arguments[0]) } };
        var units = Array.ConvertAll(new[] { new[] { 0, 108, -35 }, new[] { 1, 114, -35 }, new[] { 1, 108, -28 }, new[] { 1, 106, -35 } }, row =>
        {
            var unit = new Fogline.FogUnit { team = row[0], angle = 200 };
            unit.transform.position = new Vector3 { x = -row[1], y = 5, z = row[2] };
            unit.transform.eulerAngles.y = 270;
            unit.Send("OnEnable");
            return unit;
        });
        fog.Send("Awake");
        fog.Send("LateUpdate");
        Console.WriteLine(string.Join(" ", Array.ConvertAll(units, unit => !unit.drawn.forceRenderingOff)));

        fog.Game.SetSettings("{\"range\": 1, \"sigma\": 0.1, \"resolution\": 1000}");
        Func<float, float> uploadedAfter = seconds =>
        {
            Texture2D.Uploaded = 0;
            Time.deltaTime = seconds;
            units[0].transform.position.z += 0.1f;
            fog.Send("LateUpdate");
            return Texture2D.Uploaded / (2f * fog.Game.Fog(0).Length);
        };
        Array.ForEach(new[] { 1f, 1, 1 }, seconds => uploadedAfter(seconds));
        var shares = $"{uploadedAfter(0.001f)} {uploadedAfter(1)}";
        Console.WriteLine($"{shares} {((Texture2D)Shader.Globals["_FoglineMap"]).onGpu.SequenceEqual(fog.Game.Fog(0))}");

        var corners = new[] { new Vector3 { z = -3 }, new Vector3 { z = 3 }, new Vector3 { y = 9 } };
        var screen = new MeshFilter { sharedMesh = new Mesh { vertices = corners, triangles = new[] { 0, 1, 2 } } };
        screen.transform.localToWorldMatrix.columns = new float[] { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -111, 5, -35, 1 };
        fog.Game.SetSettings("{\"resolution\": 48}");
        Func<bool> seesEnemy = () => fog.Game.UnitCanSee(units[0].Id, new Fogline.Vec3(-114, 5, -35));
        var before = seesEnemy();
        fog.AddObject("screen", screen);
        Console.WriteLine($"{before} {seesEnemy()}");
        fog.Send("OnDestroy");
        Array.ForEach(units, unit => unit.Send("OnDisable"));
        GoUpstairs(arguments[1]);
    }

    static void GoUpstairs(string zip)
    {
        var fog = new Fogline.FogOfWar { map = new TextAsset { bytes = System.IO.File.ReadAllBytes(zip) } };
        var units = Array.ConvertAll(new[] { new[] { 0, 107, 8 }, new[] { 1, 111, 8 }, new[] { 1, 111, 5 } }, row =>
        {
            var unit = new Fogline.FogUnit { team = row[0], flags = Fogline.UnitFlags.Elevated };
            unit.transform.position = new Vector3 { x = -row[1], y = row[2], z = -31 };
            unit.Send("OnEnable");
            return unit;
        });
        fog.Send("Awake");
        fog.Game.SetBlockers(new Fogline.Blocker { Position = new Fogline.Vec3(-120, 5, -20), Width = 2, Height = 3, Depth = 2 });
        for (var frame = 0; frame < 4; frame++)
        {
            Texture2D.Uploaded = 0;
            fog.Send("LateUpdate");
        }
        var isOnGpu = ((Texture2D)Shader.Globals["_FoglineFloors"]).onGpu.SequenceEqual(fog.Game.GetFloorLookup().Texels);
        Console.WriteLine($"{string.Join(" ", Array.ConvertAll(units, unit => !unit.drawn.forceRenderingOff))} {isOnGpu} {Texture2D.Uploaded}");
        Console.WriteLine(string.Join(" ", Shader.Globals.Keys));
        fog.Send("OnDestroy");
    }
}
