// Not tried in Godot: see docs/godot.md.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using Godot;

namespace Fogline
{
    /// <summary>
    /// Tells .NET where the C library is. Godot's editor loads a project's assembly from memory, so that it has no
    /// folder in which .NET could look.
    /// </summary>
    public static class FogLibrary
    {
        const string Folder = "res://addons/fogline/native";

        static bool isRegistered;

        /// <summary>A <see cref="FogOfWar"/> node calls it. Call it yourself to use Fogline before one enters the tree.</summary>
        public static void Register()
        {
            if (isRegistered) return;
            isRegistered = true;
            var assembly = typeof(Game).Assembly;
            try
            {
                NativeLibrary.SetDllImportResolver(assembly, Resolve);
            }
            catch (InvalidOperationException)
            {
                // An assembly has one resolver, and the game has set its own. This is asked when that finds nothing.
                AssemblyLoadContext.GetLoadContext(assembly).ResolvingUnmanagedDll += (asker, name) => Resolve(name, asker, null);
            }
        }

        static IntPtr Resolve(string name, Assembly assembly, DllImportSearchPath? searchPath)
        {
            if (name != Native.Library) return IntPtr.Zero;
            var file = OS.HasFeature("windows") ? $"{name}.dll" : OS.HasFeature("macos") ? $"lib{name}.dylib" : $"lib{name}.so";
            var paths = Array.ConvertAll(Folders(), folder => Path.Combine(folder, file));
            var found = Array.Find(paths, File.Exists);
            if (found != null) return NativeLibrary.Load(found);
            // .NET goes on to the system's own folders.
            GD.PushWarning($"Fogline: the library is not at {string.Join(" or ", paths)}. An export gets it only while the Fogline plug-in is enabled");
            return IntPtr.Zero;
        }

        static string[] Folders()
        {
            // In an export, res:// is a pack, from which no library can be loaded. export.gd has it put beside the program.
            var beside = Path.GetDirectoryName(OS.GetExecutablePath());
            var exported = OS.HasFeature("macos") ? Path.Combine(beside, "..", "Frameworks") : beside;
            return new[] { OS.HasFeature("editor") ? ProjectSettings.GlobalizePath(Folder) : exported, AppContext.BaseDirectory };
        }
    }
}
