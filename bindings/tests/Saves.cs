// Loads a match and serves a client: Saves.exe ZIP MATCH SNAPSHOT_OUT
using System;
using System.IO;
using System.Linq;
using Fogline;
using static Checks;

static class Saves
{
    static void Main(string[] arguments)
    {
        var saved = File.ReadAllBytes(arguments[1]);
        using (var game = Game.Open(arguments[0], Axes.Unity))
        {
            Check(Refusal(() => game.Load(saved.Take(100).ToArray())).Contains("cut short"));
            game.Load(saved);
            Check(game.Save().SequenceEqual(saved));
            File.WriteAllBytes(arguments[2], game.Snapshot(0));
            using (var client = new Client(game.Snapshot(0), Axes.Unity))
            {
                var frame = client.GetFogFrame();
                game.MoveUnit(1, new Vec3(-102, 0, -37), 0);
                game.Settle();
                var delta = game.Delta(0);
                client.Apply(delta);
                Check(Refusal(() => client.Apply(delta)).Contains("snapshot"));
                Check(client.Team() == 0 && client.GetSettings() == game.GetSettings() && client.GetFloorLookup() == null);
                Check(client.Units().Single().Position.X == -102 && client.Ghosts().Single().Position.X == -114);
                Check(client.Contacts().Single().X == -114);
                Check(client.GetLook().Equals(game.GetLook()) && client.GetShading().Equals(game.GetShading()));
                client.Update(1);
                Check(client.GetFogFrame(frame).Blend == 1 && frame.Current.SequenceEqual(game.GetFogFrame(0).Current));
            }
        }
    }
}
