// Plays the scene of looks.test.js through an engine's layer, and prints the uniforms that its shader is given.
using System;
using System.Globalization;
using System.Linq;
using Fogline;

static class Picture
{
    /// <summary>`at` takes a point of the map to the engine. `frame` moves the viewer, and lets seconds pass.</summary>
    public static void Play(Game game, Func<float, float, Vec3> at, Action<Vec3, float> frame)
    {
        game.SetBlockers(new Blocker { Id = 1, Position = at(118, -27), Width = 3, Height = 4, Depth = 3 });
        frame(at(102, -26), 1);
        frame(at(114, -29), 1);
        frame(at(114, -29), 0.5f);
    }

    public static void Print(string name, params float[] numbers) =>
        Console.WriteLine($"{name} numbers {string.Join(" ", numbers.Select(number => number.ToString("R", CultureInfo.InvariantCulture)))}");

    public static void Print(string name, int width, int height, byte[] texels) =>
        Console.WriteLine($"{name} texture {width} {height} {Convert.ToBase64String(texels)}");
}
