// What calls.test.js does, through the C# wrapper: Calls.exe F_ZIP DECK_ZIP
using System;
using System.IO;
using System.Linq;
using Fogline;
using static Checks;

static class Calls
{
    // The F, as an image lies in Unity.
    static Vec3 At(float x, float z, float y = 0) => new Vec3(100 + x, 5 + y, 40 - z);

    // Unit 1 is between the F's arms. It sees unit 2, and the middle arm hides unit 3.
    static Game Start(Game game)
    {
        game.SetUnits(new Unit(1, 0, At(8, 5.5f)) { Yaw = 30 }, new Unit(2, 1, At(20, 5.5f)), new Unit(3, 2, At(8, 12)));
        game.Settle();
        return game;
    }

    static void ReadBack(Game game)
    {
        Check(game.GetSettings().Contains("48") && game.Units().Length == 3 && game.GetUnit(9) == null && game.GetViewer(9) == null);
        game.MoveUnit(2, At(19, 6, 7), 40);
        Check(game.GetUnit(2).Value.Position.Equals(At(19, 6)) && game.GetUnit(2).Value.Yaw == 40);
        game.MoveUnitAt(2, At(19, 6, 7), 40);
        Check(game.GetUnit(2).Value.Position.Equals(At(19, 6, 7)));
        var viewer = game.GetViewer(1).Value;
        Check(viewer.Range == 15 && viewer.Yaw == 30 && viewer.EyeHeight == 1.8f && !viewer.IgnoresObstacles);

        game.SetSenses(2, new Senses { Cloaked = true, Radar = 4 });
        Check(game.GetSenses(2).Cloaked && game.GetSenses(2).Radar == 4 && Refusal(() => game.GetSenses(9)).Contains("id 9"));
        game.SetBody(1, 5);
        game.SetBody(2, "Hütte");
        Check(game.GetBody(1, out var blocker, out var name) && blocker == 5 && name == null);
        Check(game.GetBody(2, out blocker, out name) && blocker == null && name == "Hütte" && !game.GetBody(3, out blocker, out name));

        game.SetAllied(0, 2);
        game.SetViewpoint(Game.Spectator);
        Check(game.TeamsOf(0) == 5 && game.GetViewpoint() == Game.Spectator);
        game.ClearUnits();
        Check(game.Units().Length == 0);
    }

    static void OneAtATime(Game game)
    {
        Func<bool> sees = () => game.UnitCanSee(1, At(20, 5.5f));
        var crate = new Blocker { Id = 5, Position = At(12, 5.5f, 4), Width = 2, Height = 3, Depth = 2 };
        game.SetBlockerAt(crate);
        Check(sees());
        game.SetBlocker(crate);
        Check(!sees() && game.RemoveBlocker(5) && !game.RemoveBlocker(5));
        ulong aloft = game.AddSmokeAt(crate.Position, 1, 3, 9), low = game.AddSmoke(crate.Position, 1, 3, 9);
        Check(!sees() && game.RemoveBlocker(low) && sees() && game.RemoveBlocker(aloft));
        game.AddBreach(new Area { A = At(9, 8), B = At(7, 9) });
        game.AddFlare(3, At(1, 5), 2, 3);
        game.Update(1);
        var flare = game.Flares().Single();
        Check(game.UnitCanSee(1, At(8, 12)) && flare.Team == 3 && flare.Position.Equals(At(1, 5)) && flare.Radius == 2 && flare.Remaining == 2);
        Check(game.Viewers().Last().IgnoresObstacles);
    }

    static void Texels(Game game)
    {
        var layout = game.GetLayout();
        Check(layout.Width == 48 && layout.Origin.Z == 40 && layout.ColumnStep.X == 0.5f && layout.RowStep.Z == -0.5f);
        Check(!game.TexelAt(At(-1, 5), out var column, out var row));
        Check(game.TexelAt(At(20.2f, 5.7f), out column, out row) && column == 40 && row == 11);
        foreach (var bytes in new[] { game.TeamSight(0), game.Explored(0) }) Check(bytes[11 * 48 + 40] == 255 && bytes[24 * 48 + 16] == 0);
        Check(game.Explored(7).Length == 0);
    }

    static void Answer(Game game)
    {
        Check(game.IsSettled() && !game.Advance(0) && game.ShownUnits(0).Last().Id == 2);
        game.RequestSettle();
        Check(!game.IsSettled() && game.Advance(0.25f));
        var update = game.BeginUpdate();
        Check(update.Seconds == 0.25f && update.View == 1 && game.Viewers()[2].Team == 2 && game.Probes()[0].TargetHeight == 1);
        // The opposite of what the level would say.
        var answers = Array.ConvertAll(game.Probes(), probe => Convert.ToUInt16(probe.Position.Equals(At(8, 12))));
        Check(!game.FinishUpdate(update.Ticket, null) && game.FinishUpdate(update.Ticket, answers) && game.IsSettled() && game.VisibleUnits(0).Single() == 3);
        var all = Enumerable.Repeat((byte)255, 48 * 36).ToArray();
        Check(!game.MirrorExplored(0, new Layout(), all) && game.MirrorExplored(0, game.GetLayout(), all) && game.IsExplored(0, At(1, 5)));
    }

    static void Shade(Game game, Map deck)
    {
        game.SetSight(deck);
        game.SetSettings("{\"resolution\": 48, \"range\": 15, \"look\": \"cloud\"}");
        game.Settle();
        var frame = game.GetShellFrame(0);
        Func<int> cell = () => (int)((-37 - frame.Origin.Z) / frame.Step.Z) * frame.Width + (int)((118 - frame.Origin.X) / frame.Step.X);
        Func<int> roof = () => BitConverter.ToUInt16(frame.Cells, ShellFrame.BytesPerCell * cell());
        Check(frame.Width == 0 && frame.Cells.Length == 0);
        game.SetBlocker(new Blocker { Id = 5, Position = At(18, 3), Width = 2, Height = 4, Depth = 2 });
        game.Settle();
        Check(game.GetShellFrame(0, frame) == frame && frame.PiecesChanged && frame.PieceRows == 1 && frame.Pieces[4 * roof() + 2] == 255);
        Check(game.GetShellFrame(0, frame).Changed.Length == 0 && !frame.PiecesChanged && frame.Pieces[4 * roof() + 2] == 255);
        var shading = game.GetShading();
        Check(shading.Look == LookKind.Cloud && shading.Z.Z == -1 && shading.Extent.Y == 24 && shading.Texel == 0.5f && !shading.RevealAll);
    }

    static void Main(string[] arguments)
    {
        using (var game = Start(Game.Open(arguments[0], Axes.UnityImage)))
            foreach (var part in new Action<Game>[] { Texels, Answer, OneAtATime, ReadBack }) part(game);
        using (var deck = Map.Open(arguments[1]))
        using (var game = Start(Game.FromZip(File.ReadAllBytes(arguments[0]), Axes.UnityImage)))
            Shade(game, deck);
        Check(Refusal(() => Game.Open("nowhere.zip")).Contains("nowhere.zip"));
    }
}
