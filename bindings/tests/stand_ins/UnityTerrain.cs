// Makes a Terrain from an image as Unity does, and prints the component's warnings: ZIP HEIGHTS AXES CORNER_Z
using System;
using System.IO;
using Fogline;
using UnityEngine;

static class UnityTerrain
{
    static void Main(string[] arguments)
    {
        // A texture's row 0 is the image's last, and a Terrain's is at its lowest z.
        var rows = Array.ConvertAll(File.ReadAllLines(arguments[1]), row => Array.ConvertAll(row.Split(' '), float.Parse));
        Array.Reverse(rows);
        var terrain = new Terrain { heights = rows, position = new Vector3(0, 0, float.Parse(arguments[3])) };
        terrain.terrainData.size = new Vector3(rows[0].Length - 1, 1, rows.Length - 1);
        Terrain.activeTerrains = new[] { terrain };
        Console.SetError(Console.Out);
        var fog = new FogOfWar { map = new TextAsset { bytes = File.ReadAllBytes(arguments[0]) }, axes = (Axes)Enum.Parse(typeof(Axes), arguments[2]) };
        fog.Send("Awake");
        fog.Send("Start");
    }
}
