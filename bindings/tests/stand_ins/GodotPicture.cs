// Picture.cs in Godot: ZIP SETTINGS_JSON RENDERER
using System;
using Fogline;
using Godot;

static class GodotPicture
{
    static void Main(string[] arguments)
    {
        if (arguments[2] == "Compatibility") RenderingServer.Device = null;
        System.IO.File.WriteAllText("settings.json", arguments[1]);
        var fog = new FogOfWar { MapZip = arguments[0], SettingsJson = "settings.json", Materials = new[] { new ShaderMaterial(), null } };
        var unit = new FogUnit();
        unit._EnterTree();
        fog._EnterTree();
        Picture.Play(fog.Game, (x, z) => new Vec3(x, 5, z), (at, seconds) =>
        {
            unit.GlobalPosition = new Vector3(at.X, at.Y, at.Z);
            fog._Process(seconds);
        });
        foreach (var uniform in fog.Materials[0].Parameters)
        {
            if (uniform.Value is ImageTexture texture) Picture.Print(uniform.Key, texture.GetWidth(), texture.GetHeight(), texture.OnGpu.Data);
            else if (uniform.Value is Vector4 four) Picture.Print(uniform.Key, four.X, four.Y, four.Z, four.W);
            else if (uniform.Value is Vector3 three) Picture.Print(uniform.Key, three.X, three.Y, three.Z);
            else if (uniform.Value is Vector2 two) Picture.Print(uniform.Key, two.X, two.Y);
            else Picture.Print(uniform.Key, Convert.ToSingle(uniform.Value));
        }
    }
}
