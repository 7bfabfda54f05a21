// A level's objects, and how they cross to fogline.h.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Fogline
{
    /// <summary>A building, a tree or any other mesh. Objects with the same arrays share their triangles.</summary>
    public sealed class LevelObject
    {
        /// <summary>What edits call it.</summary>
        public string Name;
        public Vec3[] Vertices;
        /// <summary>With none, every three vertices are a triangle.</summary>
        public int[] Indices;
        /// <summary>16 numbers, with the translation at 12 to 14, that take the vertices to the world. Null if they are there.</summary>
        public float[] Matrix;

        public LevelObject(string name, Vec3[] vertices, int[] indices = null, float[] matrix = null)
        {
            Name = name;
            Vertices = vertices;
            Indices = indices;
            Matrix = matrix;
        }

        internal Native.Object Record(Pins pins) => new Native.Object
        {
            Name = pins.Add(Native.Utf8(Name)),
            Vertices = pins.Add(Vertices),
            VertexCount = Native.Count(Vertices),
            Indices = pins.Add(Indices),
            IndexCount = Native.Count(Indices),
            Matrix = pins.Add(Native.Matrix(Matrix)),
        };
    }

    /// <summary>An object's name, and the matrix that takes its vertices to the world.</summary>
    public struct PlacedObject
    {
        public string Name;
        public float[] Matrix;
    }

    /// <summary>Keeps arrays in their places while the library reads them.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> handles = new List<GCHandle>();

        public IntPtr Add(Array array)
        {
            if (array == null) return IntPtr.Zero;
            var handle = GCHandle.Alloc(array, GCHandleType.Pinned);
            handles.Add(handle);
            return handle.AddrOfPinnedObject();
        }

        public void Dispose() => handles.ForEach(handle => handle.Free());
    }
}
