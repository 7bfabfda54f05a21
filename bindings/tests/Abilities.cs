// The C# wrapper, and so the C library; Calls.cs has the rest of their calls: Abilities.exe F_MAP SCRATCH_FOLDER HALL_VTT
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Fogline;
using static Checks;

static class Abilities
{
    static Vec3 At(float x, float z) => new Vec3(x, 0, z);

    // Whether the wall that every level here has at x = 4 hides what is behind it, and no more.
    static bool HasTheWall(Map map)
    {
        using (map)
        using (var game = new Game(map, "{\"resolution\": 16}"))
        {
            Check(game.Warnings().Length == 0);
            game.SetSettings("{\"resolution\": 16, \"rnage\": 5}");
            Check(game.Warnings().Single().Contains("rnage"));
            game.SetUnit(new Unit(1, 0, At(7, 4)));
            return game.UnitCanSee(1, At(9, 5)) && !game.UnitCanSee(1, At(1, 4));
        }
    }

    static void Hiding()
    {
        using (var map = Map.BakeWalls(new float[8, 20], "{\"cellSize\": 1, \"range\": 20, \"directions\": 90}"))
        using (var game = new Game(map, "{\"resolution\": 20, \"range\": 20}"))
        {
            Func<bool> spots = () => { game.Settle(); return game.IsVisible(0, 2); };
            game.SetUnits(new Unit(1, 0, At(2, 4)), new Unit(2, 1, At(12, 4)));
            Check(spots() && game.SeenBy(2).Single() == 1);
            var events = game.TakeEvents(out var by);
            Check(by[Array.FindIndex(events, it => it.Unit == 2)] == 1);
            game.SetSenses(2, new Senses { Cloaked = true });
            game.SetSenses(1, new Senses { Radar = 15 });
            Check(!spots() && game.Contacts(0).Single().X == 12 && !game.TakeEvents(out by).Single().Spotted && by[0] == null);
            game.SetSenses(2, null);

            game.SetBlockers(new Blocker { Id = 5, Position = At(2, 4), Width = 2, Height = 3, Depth = 2 });
            game.SetBody(1, 5);
            Check(spots());
            game.SetBody(1, null);
            Check(!spots());
            game.SetBlockers();

            game.SetZones(new Zone(7, ZoneKind.Forest, At(5, 0), At(8, 0), At(8, 8), At(5, 8)) { Depth = 1 });
            var zone = game.Zones().Single();
            Check(!spots() && zone.Id == 7 && zone.Height == 8 && zone.Depth == 1 && zone.Points[2].Z == 8 && !zone.Elevated);
            Check(Math.Abs(game.Outline(1).Single().Max(point => point.X) - 6) < 0.1);
            Check(Refusal(() => game.SetZones(new Zone(8, ZoneKind.Brush))).Contains("zone 8"));
            game.SetZones();

            game.SetSettings("{\"resolution\": 20, \"range\": 20, \"darkness\": true}");
            game.SetLights(new LevelLight { Id = 3, Position = At(12, 5), Range = 2 });
            Check(spots() && game.Lights().Single().Range == 2 && game.LevelLights().Length == 0);
            game.SetLights();
            Check(!spots());
            game.RevealUnit(2, 0, 1);
            Check(spots());
        }
    }

    static void Edits()
    {
        var screen = new[] { At(0, -3), At(0, 3), new Vec3(0, 9, 0) };
        Func<string, float, LevelObject> screenAt = (name, x) => new LevelObject(name, screen, null, new[] { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 4, 1 });
        var walls = new float[9, 40];
        walls[4, 4] = 5;
        using (var map = Map.BakeScene(new float[9, 40], walls, new[] { screenAt("Föhre", 10), screenAt("far", 36) }, Axes.Gltf, "{\"cellSize\": 1, \"range\": 12}"))
        using (var game = new Game(map, "{\"resolution\": 40, \"range\": 12}"))
        {
            game.SetUnit(new Unit(1, 0, At(7, 4.5f)));
            game.Settle();
            Func<float, bool> sees = x => game.UnitCanSee(1, At(x, 4.5f));
            Check(!sees(2) && sees(9) && !sees(12) && game.MoveObject("Föhre", At(4, 0)) && sees(12) && !sees(16));
            Check(game.RemoveObject("Föhre") && !game.RemoveObject("Föhre") && sees(16) && game.RemoveObject("far"));
            game.AddObject(screenAt("hut", 11));
            game.SetTerrain(8, 4, new float[,] { { 7, 8 }, { 7, 8 } });
            game.Settle();
            Check(!sees(10) && game.Rebake(0) > 0 && game.Rebake() == 0 && !sees(10));
            Check(game.KnownTerrain(0)[5, 8] == 7 && game.KnownTerrain(1)[5, 8] == 0);
            Check(game.KnownObjects(0).Any(it => it.Name == "far") && game.KnownObjects(1).Any(it => it.Name == "Föhre"));
            using (var edited = game.EditedMap())
            using (var next = new Game(edited))
                Check(next.KnownObjects(0).Single().Matrix[12] == 11 && next.KnownTerrain(0)[4, 9] == 8);
            Check(Refusal(() => game.MoveObject("hut", new float[3])).Contains("16 numbers"));
        }
    }

    static void Floors()
    {
        Func<float, Vec3> upstairs = x => new Vec3(x, 3, 8);
        var corners = new[] { new Vec3(2, 3, 2), new Vec3(2, 3, 14), new Vec3(14, 3, 14), new Vec3(14, 3, 2) };
        var deck = new LevelObject("deck", corners, new[] { 0, 1, 2, 0, 2, 3 }, null);
        using (var map = Map.BakeScene(new float[17, 17], null, new[] { deck }, Axes.Gltf, "{\"cellSize\": 1, \"range\": 12, \"floor\": \"all\"}"))
        using (var game = new Game(map, "{\"resolution\": 32, \"range\": 12}"))
        {
            Check(game.Floors(At(8, 8)).Select(it => it.Y).SequenceEqual(new[] { 0f, 3 }));
            game.SetUnit(new Unit(1, 0, upstairs(6)) { Flags = UnitFlags.Elevated });
            game.Settle();
            Check(game.CanSeeAt(0, upstairs(10)) && !game.CanSee(0, upstairs(10)) && game.UnitCanSeeAt(1, upstairs(10)));
            Check(game.IsExploredAt(0, upstairs(10)) && !game.IsExplored(0, upstairs(10)));
            Check(game.VisibleFloorTiles(1, 1).Single(tile => tile.X == 8.5f && tile.Z == 8.5f).Y == 3);
            game.SetBlockersAt(new Blocker { Id = 5, Position = upstairs(8), Width = 1, Height = 2, Depth = 1 });
            game.AddSmokeAt(upstairs(4), 0.5f, 2, 5);
            Check(!game.CanSeeAt(0, upstairs(10)) && !game.CanSeeAt(0, upstairs(3)));

            var lookup = game.GetFloorLookup();
            Check(lookup == game.GetFloorLookup() && lookup.Texels.Length == 16 * lookup.Width * lookup.Height && lookup.Y.Y == 1);
            game.SetSettings("{\"resolution\": 64}");
            Check(game.GetFloorLookup() != lookup && Math.Abs(game.GetFloorLookup().VEnd * game.GetLook().Height - 64) < 0.01);
        }
    }

    static void Lines(string hall)
    {
        var lines = new[]
        {
            new LevelLine(LineKind.Wall, At(4, 0), At(4, 3)),
            new LevelLine(LineKind.Door, At(4, 3), At(4, 5)) { Id = "Tür" },
            new LevelLine(LineKind.Window, At(4, 5), At(4, 8.5f)) { Sill = 0.5f, OneWay = true },
        };
        Check(HasTheWall(Map.Bake(new LevelParts { Heights = new float[9, 12], Lines = lines }, Axes.Gltf, "{\"cellSize\": 1}")));
        var parts = new LevelParts { GroundWidth = 11.5f, GroundDepth = 8.5f, Lines = lines };
        using (var map = Map.Bake(parts, Axes.Gltf, "{\"cellSize\": 1, \"wallHeight\": 4}"))
        using (var game = new Game(map, "{\"resolution\": 32}"))
        {
            game.SetUnit(new Unit(1, 0, At(7, 4)));
            game.Settle();
            Check(!game.CanSee(0, At(1, 4)) && game.CanSee(0, At(11.4f, 8.4f)) && !game.CanSee(0, At(11.6f, 4)));
            game.SetDoor("Tür", true);
            game.Settle();
            Check(game.CanSee(0, At(1, 4)) && game.Doors().Single().Id == "Tür" && game.Doors(0).Single().Open && !game.Doors(1).Single().Open);
            var window = game.Lines()[2];
            Check(window.Kind == LineKind.Window && window.OneWay && window.Sill == 0.5f && window.Height == 4 && window.Points[1].Z == 8.5f);
            game.SetLines(new LevelLine(LineKind.Wall, At(5, 3), At(6, 3), At(6, 5), At(5, 5)) { Solid = true });
            Check(game.Lines().Single().Solid && game.Floors(At(5.5f, 4)).Length == 0 && Refusal(() => game.SetDoor("Tür", true)).Contains("Tür"));
            Check(Refusal(() => game.SetLines(lines[0], null)).Contains("line 1"));
        }
        var files = new Dictionary<string, byte[]> { ["hall.dd2vtt"] = File.ReadAllBytes(hall) };
        using (var map = Map.Bake(new LevelParts { Files = files }, Axes.Gltf, "{\"cellSize\": 1}"))
        using (var game = new Game(map))
        {
            var light = game.LevelLights().Single();
            Check(light.Position.X == 9 && light.Position.Z == 2 && light.Range == 5 && !light.Elevated);
        }
    }

    static void Main(string[] arguments)
    {
        Lines(arguments[2]);
        Edits();
        Hiding();
        Floors();
        var walls = new float[8, 12];
        for (var row = 0; row < 8; row++) walls[row, 4] = 5;
        Check(HasTheWall(Map.BakeWalls(walls, "{\"cellSize\": 1}")) && HasTheWall(Map.BakeHeights(walls, "{\"cellSize\": 1}")));
        var corners = new[] { At(0, 0), At(0, 20), At(20, 0), At(4, 0), At(4, 16), new Vec3(4, 9, 4) };
        Check(HasTheWall(Map.BakeTriangles(corners, null, Axes.Gltf, "{\"cellSize\": 1}")));
        using (var terrain = Map.BakeHeights(walls, "{\"cellSize\": 4}")) Check(terrain.Notes.Contains("--size"));

        var files = new Dictionary<string, byte[]> { ["Größe.map"] = File.ReadAllBytes(arguments[0]) };
        var map = Map.BakeFiles(files, "{\"cellSize\": 1}");
        var folder = Path.Combine(arguments[1], "Größe");
        map.Save(folder);
        Check(HasTheWall(Map.Open(folder)) && HasTheWall(Map.FromZip(map.ToZip())));
        Check(Refusal(() => Map.Open(folder + "ß")).Contains("Größeß"));

        var game = new Game(map);
        map.Dispose();
        Check(game.KnownTerrain(0).Length == 0 && game.KnownObjects(0).Length == 0 && game.GetFloorLookup() == null);
        game.SetSettings("{\"resolution\": 48, \"updateRate\": 10, \"hysteresis\": 0, \"fogStrength\": 0.5, \"look\": \"desaturate\"}");
        game.SetUnits(new Unit(1, 0, At(8, 5)), new Unit(2, 1, At(20, 5)) { Radius = 0.25f }, new Unit(3, 2, At(8, 12)));
        Check(game.Update(0) && !game.Update(0.01f));
        Check(game.VisibleUnits(0).SequenceEqual(new[] { 2ul }) && !game.IsVisible(0, 3) && game.IsVisible(Game.Spectator, 3));
        Check(game.TakeEvents().Any(it => it.Team == 0 && it.Unit == 2 && it.Spotted && it.Position.X == 20));
        Check(game.RelevantUnits(0, 0).Length == 2 && game.RelevantUnits(0, 6).Length == 3);
        Check(game.Cover(1, 2) == 0 && game.Cover(1, 3) == 1);
        Check(game.VisibleTiles(1, 1).Any(tile => tile.X == 20.5f && tile.Z == 5.5f));
        var look = game.GetLook();
        var fog = game.Fog(0);
        Check(look.Width == 48 && look.Height == 36 && look.Explored.W == 0.5f && look.Desaturate == 1);
        Check(fog.Length == 2 * 48 * 36 && fog.Max() == 255 && game.Fog(0, true, fog) == fog);
        var frame = game.GetFogFrame(0);
        Check(frame.Changed.Single().Height == 36 && frame.Current.SequenceEqual(game.Fog(0)));
        Check(game.GetFogFrame(0, frame) == frame && frame.Changed.Length == 0);
        game.SetRemembers(2, false);
        Check(game.Remembers(0) && !game.Remembers(2));

        game.SetBlockers(new Blocker { Id = 5, Position = At(12, 5), Width = 1, Height = 3, Depth = 3 });
        game.SetBreaches(new Area { A = At(9, 9), B = At(7, 8) });
        game.AddSmoke(At(2, 16), 1, 3, 5);
        game.Settle();
        Check(game.VisibleUnits(0).SequenceEqual(new[] { 3ul }) && game.KnownBreaches(0).Single().B.X == 9);
        Check(game.Ghosts(0).Single().Radius == 0.25f && game.KnownBlockers(0).Single().Depth == 3);
        Check(game.GetFogFrame(0, frame).Current.SequenceEqual(game.Fog(0)) && frame.Blend == 1 && frame.Previous.SequenceEqual(fog));
        game.AnnounceChanges();
        Check(game.KnownBlockers(0).Count(blocker => blocker.Round) == 1);

        game.AddFlare(0, At(1, 5), 2, 1);
        game.SetAllied(0, 1);
        game.RemoveUnit(3);
        game.Settle();
        Check(game.CanSee(0, At(1, 5)) && game.CanSee(0, At(22, 16)) && game.VisibleUnits(0).Single() == 2);
        var saved = game.SaveExplored();
        game.ResetExplored();
        Check(!game.IsExplored(0, At(1, 5)));
        game.LoadExplored(saved);
        Check(game.IsExplored(0, At(1, 5)));

        Check(Refusal(() => game.SetUnit(new Unit(1, -1, At(0, 0)))).Contains("0 to 15"));
        game.Dispose();
        Check(Refusal(() => game.Update(1)) != "");
    }
}
