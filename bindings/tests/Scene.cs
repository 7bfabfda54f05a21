// Plays the scene that scene.test.js describes: Scene.exe MAP SETTINGS SCRIPT FOG_OUT
using System;
using System.Globalization;
using System.IO;
using Fogline;

static class Scene
{
    static void Main(string[] arguments)
    {
        using (var map = Map.Open(arguments[0]))
        using (var game = new Game(map, File.ReadAllText(arguments[1])))
        {
            foreach (var line in File.ReadLines(arguments[2]))
            {
                var v = Array.ConvertAll(line.Substring(2).Split(' '), word => float.Parse(word, CultureInfo.InvariantCulture));
                if (line[0] == 'u')
                    game.SetUnit(new Unit((ulong)v[0], (int)v[1], new Vec3(v[2], 0, v[3])) { Yaw = v[4], Range = v[5], Angle = v[6] });
                else if (line[0] == 'b')
                    game.SetBlockers(new Blocker { Id = (ulong)v[0], Position = new Vec3(v[1], 0, v[2]), Yaw = v[3], Width = v[4], Height = v[5], Depth = v[6] });
                else
                    game.Settle();
            }
            Console.Write(string.Join(" ", game.VisibleUnits(0)));
            File.WriteAllBytes(arguments[3], game.Fog(0));
        }
    }
}
