// Picture.cs in Unity: ZIP SETTINGS_JSON AXES
using System;
using Fogline;
using UnityEngine;

static class UnityPicture
{
    static void Main(string[] arguments)
    {
        var axes = (Axes)Enum.Parse(typeof(Axes), arguments[2]);
        var map = new TextAsset { bytes = System.IO.File.ReadAllBytes(arguments[0]) };
        var fog = new FogOfWar { map = map, settings = new TextAsset { text = arguments[1] }, axes = axes };
        var unit = new FogUnit();
        unit.Send("OnEnable");
        fog.Send("Awake");
        Picture.Play(fog.Game, (x, z) => new Vec3(axes == Axes.Unity ? -x : x, 5, axes == Axes.UnityImage ? -z : z), (at, seconds) =>
        {
            unit.transform.position = new Vector3(at.X, at.Y, at.Z);
            Time.deltaTime = seconds;
            fog.Send("LateUpdate");
        });
        foreach (var global in Shader.Globals)
        {
            if (global.Value is Texture2D texture) Picture.Print(global.Key, texture.width, texture.height, texture.onGpu);
            else if (global.Value is Vector4 vector) Picture.Print(global.Key, vector.x, vector.y, vector.z, vector.w);
            else Picture.Print(global.Key, (float)global.Value);
        }
    }
}
