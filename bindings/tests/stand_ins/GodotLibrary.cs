// Prints what the node has .NET load: ZIP PROJECT_FOLDER PROGRAM FEATURE...
using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using Godot;

static class GodotLibrary
{
    static void Main(string[] arguments)
    {
        ProjectSettings.Folder = arguments[1];
        OS.Program = arguments[2];
        OS.Features = arguments.Skip(3).ToArray();
        var assembly = typeof(Fogline.Game).Assembly;
        if (OS.HasFeature("own-resolver")) NativeLibrary.SetDllImportResolver(assembly, (name, asker, path) => IntPtr.Zero);
        Console.SetError(Console.Out);
        for (var node = 0; node < 2; node++) new Fogline.FogOfWar { MapZip = arguments[0] }._EnterTree();
        foreach (var name in new[] { "steam_api", "fogline_c" })
            if (NativeLibrary.Resolver(name, assembly, null) == IntPtr.Zero) AssemblyLoadContext.Resolve(assembly, name);
    }
}
