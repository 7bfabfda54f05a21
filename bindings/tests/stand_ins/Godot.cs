// Stand-ins for the few members of Godot that the node uses, and a run of it against them.
using System;
using System.Collections.Generic;
using System.Linq;
using Godot;

namespace Godot
{
    public struct Vector2 { public float X, Y; public Vector2(float x, float y) { X = x; Y = y; } }
    public struct Vector3 { public float X, Y, Z; public Vector3(float x, float y, float z) { X = x; Y = y; Z = z; } }
    public struct Vector4 { public float X, Y, Z, W; public Vector4(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; } }
    public struct Basis { public Vector3 X, Y, Z; }
    public struct Transform3D { public Basis Basis; public Vector3 Origin; }
    public class Mesh { public Vector3[] Faces; public Vector3[] GetFaces() => Faces; }
    public class MeshInstance3D : Node3D { public Mesh Mesh; public Transform3D GlobalTransform; }
    public enum PropertyHint { None, Range, File }
    public class GlobalClassAttribute : Attribute { }
    public class ExportAttribute : Attribute { public ExportAttribute(PropertyHint hint = PropertyHint.None, string text = "") { } }
    public class Node3D : Node { public Vector3 GlobalPosition, GlobalRotationDegrees; public bool Visible; }

    public class Node
    {
        public virtual void _EnterTree() { }
        public virtual void _ExitTree() { }
        public virtual void _Process(double delta) { }
    }

    public static class GD { public static void PushWarning(string message) => Console.Error.WriteLine(message); }

    public static class RenderingServer { public static object Device = new object(); public static object GetRenderingDevice() => Device; }
    public static class ProjectSettings { public static string Folder; public static string GlobalizePath(string path) => path.Replace("res:/", Folder); }

    public static class OS
    {
        public static string Program;
        public static string[] Features = { };
        public static string GetExecutablePath() => Program;
        public static bool HasFeature(string feature) => Features.Contains(feature);
    }

    public static class FileAccess
    {
        public static bool FileExists(string path) => System.IO.File.Exists(path);
        public static byte[] GetFileAsBytes(string path) => System.IO.File.ReadAllBytes(path);
        public static string GetFileAsString(string path) => System.IO.File.ReadAllText(path);
    }

    public class Image : IDisposable
    {
        public enum Format { Rg8 = 2, Rgba8 = 4, Rgbaf = 16 }
        public int Width, Height;
        public byte[] Data;
        public static Image CreateFromData(int width, int height, bool useMipmaps, Format format, byte[] data) =>
            data.Length == (int)format * width * height
                ? new Image { Width = width, Height = height, Data = (byte[])data.Clone() }
                : throw new ArgumentException("the data is not of this size and format");
        public void Dispose() { }
    }

    public class ImageTexture
    {
        public static int Uploaded;
        public Image OnGpu;
        public static ImageTexture CreateFromImage(Image image)
        {
            Uploaded += image.Data.Length;
            return new ImageTexture { OnGpu = image };
        }
        public int GetWidth() => OnGpu.Width;
        public int GetHeight() => OnGpu.Height;
        public void Update(Image image)
        {
            if (image.Width != GetWidth() || image.Height != GetHeight()) throw new ArgumentException("the size differs");
            OnGpu = image;
            Uploaded += image.Data.Length;
        }
    }

    public class ShaderMaterial
    {
        public readonly Dictionary<string, object> Parameters = new Dictionary<string, object>();
        public void SetShaderParameter(string name, object value) => Parameters[name] = value;
    }
}

// What Godot's .NET has, and Mono lacks.
namespace System.Runtime.InteropServices
{
    public delegate IntPtr DllImportResolver(string libraryName, Reflection.Assembly assembly, DllImportSearchPath? searchPath);

    public static class NativeLibrary
    {
        public static DllImportResolver Resolver;
        public static void SetDllImportResolver(Reflection.Assembly assembly, DllImportResolver resolver) =>
            Resolver = Resolver == null ? resolver : throw new InvalidOperationException("a resolver is already set");
        public static IntPtr Load(string path)
        {
            Console.WriteLine(IO.Path.GetFullPath(path));
            return (IntPtr)1;
        }
    }
}

namespace System.Runtime.Loader
{
    public class AssemblyLoadContext
    {
        static readonly AssemblyLoadContext Only = new AssemblyLoadContext();
        public event Func<Reflection.Assembly, string, IntPtr> ResolvingUnmanagedDll;
        public static AssemblyLoadContext GetLoadContext(Reflection.Assembly assembly) => Only;
        public static void Resolve(Reflection.Assembly assembly, string name) => Only.ResolvingUnmanagedDll?.Invoke(assembly, name);
    }
}

static class Run
{
    // On the F's zip, prints which enemies are drawn, then the share of the fog that is uploaded between updates
    // and after a step, and whether it is right, then whether an enemy is seen before and after a screen is added.
    // On the deck's zip, prints which units are drawn, whether the lookup is on the GPU, and what a frame uploads
    // of it. Last come the names of the shader's parameters.
    static void Main(string[] arguments)
    {
        var fog = new Fogline.FogOfWar { MapZip = arguments[0], Materials = new[] { new ShaderMaterial() } };
        var units = Array.ConvertAll(new[] { new[] { 0, 108, -35 }, new[] { 1, 114, -35 }, new[] { 1, 108, -28 }, new[] { 1, 106, -35 } }, row =>
        {
            var unit = new Fogline.FogUnit { Team = row[0], Angle = 200 };
            unit.GlobalPosition = new Vector3 { X = row[1], Y = 5, Z = row[2] };
            unit.GlobalRotationDegrees.Y = -90;
            unit._EnterTree();
            return unit;
        });
        fog._EnterTree();
        fog._Process(1);
        fog._Process(1);
        Console.WriteLine(string.Join(" ", Array.ConvertAll(units, unit => unit.Visible)));

        fog.Game.SetSettings("{\"range\": 1, \"sigma\": 0.1, \"resolution\": 1000}");
        Func<float, float> uploadedAfter = seconds =>
        {
            ImageTexture.Uploaded = 0;
            units[0].GlobalPosition.Z += 0.1f;
            fog._Process(seconds);
            return ImageTexture.Uploaded / (2f * fog.Game.Fog(0).Length);
        };
        Array.ForEach(new[] { 1f, 1, 1 }, seconds => uploadedAfter(seconds));
        var shares = $"{uploadedAfter(0.001f)} {uploadedAfter(1)}";
        Console.WriteLine($"{shares} {((ImageTexture)fog.Materials[0].Parameters["fogline_map"]).OnGpu.Data.SequenceEqual(fog.Game.Fog(0))}");

        var screen = new MeshInstance3D { Mesh = new Mesh { Faces = new[] { new Vector3 { Z = -3 }, new Vector3 { Z = 3 }, new Vector3 { Y = 9 } } } };
        screen.GlobalTransform.Basis = new Basis { X = { X = 1 }, Y = { Y = 1 }, Z = { Z = 1 } };
        screen.GlobalTransform.Origin = new Vector3 { X = 111, Y = 5, Z = -35 };
        fog.Game.SetSettings("{\"resolution\": 48}");
        Func<bool> seesEnemy = () => fog.Game.UnitCanSee(units[0].Id, new Fogline.Vec3(114, 5, -35));
        var before = seesEnemy();
        fog.AddObject("screen", screen);
        Console.WriteLine($"{before} {seesEnemy()}");
        fog._ExitTree();
        Array.ForEach(units, unit => unit._ExitTree());
        GoUpstairs(arguments[1]);
    }

    static void GoUpstairs(string zip)
    {
        var fog = new Fogline.FogOfWar { MapZip = zip, Materials = new[] { new ShaderMaterial() } };
        var units = Array.ConvertAll(new[] { new[] { 0, 107, 8 }, new[] { 1, 111, 8 }, new[] { 1, 111, 5 } }, row =>
        {
            var unit = new Fogline.FogUnit { Team = row[0], Elevated = true, GlobalPosition = new Vector3 { X = row[1], Y = row[2], Z = -31 } };
            unit._EnterTree();
            return unit;
        });
        fog._EnterTree();
        fog.Game.SetBlockers(new Fogline.Blocker { Position = new Fogline.Vec3(120, 5, -20), Width = 2, Height = 3, Depth = 2 });
        for (var frame = 0; frame < 4; frame++)
        {
            ImageTexture.Uploaded = 0;
            fog._Process(1);
        }
        var parameters = fog.Materials[0].Parameters;
        var isOnGpu = ((ImageTexture)parameters["fogline_floors"]).OnGpu.Data.SequenceEqual(fog.Game.GetFloorLookup().Texels);
        Console.WriteLine($"{string.Join(" ", Array.ConvertAll(units, unit => unit.Visible))} {isOnGpu} {ImageTexture.Uploaded}");
        Console.WriteLine(string.Join(" ", parameters.Keys));
        fog._ExitTree();
    }
}
