using System;
using static Fogline.Native;

namespace Fogline
{
    public sealed partial class Game
    {
        /// <summary>The whole match, in a versioned format: settings, units, edits, timers, and what each team knows.</summary>
        public byte[] Save()
        {
            Check(fogline_game_save(handle, out var bytes, out var length));
            return Bytes(handle, bytes, length);
        }

        /// <summary>Replaces the match with a saved one of the same level. A refusal changes nothing.</summary>
        public void Load(byte[] bytes) =>
            Check(fogline_game_load(handle, bytes, Count(bytes)));

        /// <summary>
        /// What has changed in a team's units, ghosts, contacts and fog since its last delta. Take one after each update,
        /// and send it to all of the team's clients, in order.
        /// </summary>
        public byte[] Delta(int team)
        {
            Check(fogline_game_delta(handle, team, out var bytes, out var length));
            return Bytes(handle, bytes, length);
        }

        /// <summary>All that a team's deltas have told so far, for a client that joins or has missed one.</summary>
        public byte[] Snapshot(int team)
        {
            Check(fogline_game_snapshot(handle, team, out var bytes, out var length));
            return Bytes(handle, bytes, length);
        }
    }

    /// <summary>
    /// One team's units, ghosts and fog, kept up to date by a server's messages. It has no map, so a position's height is 0
    /// unless the unit is elevated. For one thread at a time.
    /// </summary>
    public sealed class Client : IDisposable
    {
        readonly ClientHandle handle;
        FloorLookup floorLookup;

        public Client(byte[] snapshot, Axes axes = Axes.Gltf) { handle = Checked(fogline_client_new(snapshot, Count(snapshot), axes)); }

        public void Dispose() => handle.Dispose();

        /// <summary>Takes the next delta, or any snapshot. One that is damaged or out of order is refused, and changes nothing.</summary>
        public void Apply(byte[] message) =>
            Check(fogline_client_apply(handle, message, Count(message)));

        /// <summary>Lets time pass, in which the fog fades. Call it on every frame.</summary>
        public void Update(float seconds) =>
            Check(fogline_client_update(handle, seconds));

        /// <summary>The team whose messages it has.</summary>
        public int Team()
        {
            Check(fogline_client_team(handle, out var team));
            return team;
        }

        /// <summary>The server's settings, as JSON.</summary>
        public string GetSettings()
        {
            Check(fogline_client_settings(handle, out var json));
            return Text(json, handle);
        }

        /// <summary>Every unit that the team is shown, its own included: its id, team, position and yaw.</summary>
        public Unit[] Units()
        {
            Check(fogline_client_units(handle, out var items, out var count));
            return List<Unit>(handle, items, count);
        }

        /// <summary>The units that it has lost, each as it was last shown.</summary>
        public Unit[] Ghosts()
        {
            Check(fogline_client_ghosts(handle, out var items, out var count));
            return List<Unit>(handle, items, count);
        }

        /// <summary>Where its radar finds enemies that it is not shown.</summary>
        public Vec3[] Contacts()
        {
            Check(fogline_client_contacts(handle, out var items, out var count));
            return List<Vec3>(handle, items, count);
        }

        /// <summary>As <see cref="Game.GetFogFrame"/>.</summary>
        public FogFrame GetFogFrame(FogFrame into = null)
        {
            into = into ?? new FogFrame();
            Check(fogline_client_fog_frame(handle, into.RevisionIn(handle), out var frame));
            into.Take(handle, frame);
            return into;
        }

        /// <summary>As <see cref="Game.GetLook"/>.</summary>
        public Look GetLook()
        {
            Check(fogline_client_look(handle, out var look));
            return look;
        }

        /// <summary>As <see cref="Game.GetShading"/>.</summary>
        public Shading GetShading()
        {
            Check(fogline_client_shading(handle, out var shading));
            return shading;
        }

        /// <summary>As <see cref="Game.GetFloorLookup"/>, of the floors that the team knows of.</summary>
        public FloorLookup GetFloorLookup()
        {
            Check(fogline_client_floor_lookup(handle, out var floors));
            return floorLookup = FloorLookup.Following(floorLookup, handle, floors);
        }
    }
}
