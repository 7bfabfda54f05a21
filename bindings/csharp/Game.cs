using System;
using static Fogline.Native;

namespace Fogline
{
    /// <summary>Units and teams on a map, and what each team sees and remembers. For one thread at a time.</summary>
    public sealed partial class Game : IDisposable
    {
        /// <summary>In place of a team: every team's sight at once.</summary>
        public const int Spectator = 255;

        readonly GameHandle handle;
        FloorLookup floorLookup;

        /// <summary>
        /// `settings` is the JSON that the playground saves; without it, those saved with the map apply.
        /// `axes` holds for every position, length and yaw. Settings stay in metres.
        /// </summary>
        public Game(Map map, string settings = null, Axes axes = Axes.Gltf) : this(fogline_game_new(map.Handle, Utf8(settings), axes)) { }

        Game(GameHandle made) { handle = Checked(made); }

        /// <summary>A game on the map in a saved zip or folder, with the settings that were saved beside it.</summary>
        public static Game Open(string path, Axes axes = Axes.Gltf) => new Game(fogline_game_open(Utf8(path), axes));

        /// <summary>The same from the bytes of a zip.</summary>
        public static Game FromZip(byte[] zip, Axes axes = Axes.Gltf) => new Game(fogline_game_from_zip(zip, Count(zip), axes));

        public void Dispose() => handle.Dispose();

        /// <summary>
        /// Swaps in another map, such as a finer bake. Settings, units, blockers and breaches carry over. So do edits
        /// if it is the same level, and explored ground if it has the same extent.
        /// </summary>
        public void SetSight(Map map) =>
            Check(fogline_game_set_sight(handle, map.Handle));

        /// <summary>The settings in force, as JSON.</summary>
        public string GetSettings()
        {
            Check(fogline_game_settings(handle, out var json));
            return Text(json, handle);
        }

        /// <summary>Replaces the settings. Those that the JSON leaves out return to their defaults.</summary>
        public void SetSettings(string json) =>
            Check(fogline_game_set_settings(handle, Utf8(json)));

        /// <summary>A sentence for each key in the latest settings that is no setting, such as a mistyped one.</summary>
        public string[] Warnings()
        {
            Check(fogline_game_warnings(handle, out var text));
            return Text(text, handle).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);
        }

        /// <summary>Lets time pass, and runs a sight update if one is due. Says whether it did.</summary>
        public bool Update(float seconds)
        {
            Check(fogline_game_update(handle, seconds, out var updated));
            return updated != 0;
        }

        /// <summary>Runs a sight update now, with no hysteresis and no fade.</summary>
        public void Settle() =>
            Check(fogline_game_settle(handle));

        /// <summary>Makes or breaks an alliance, which shares sight.</summary>
        public void SetAllied(int a, int b, bool allied = true) =>
            Check(fogline_game_set_allied(handle, a, b, Convert.ToByte(allied)));

        /// <summary>The teams whose sight a team has, itself included, with a bit for each.</summary>
        public ushort TeamsOf(int team)
        {
            Check(fogline_game_teams_of(handle, team, out var teams));
            return teams;
        }

        /// <summary>The team that the host draws for, or Spectator. It is 0 at first.</summary>
        public int GetViewpoint()
        {
            Check(fogline_game_viewpoint(handle, out var team));
            return team;
        }

        /// <summary>Switches the team that the host draws for, which makes an update due. No team's knowledge changes.</summary>
        public void SetViewpoint(int team) =>
            Check(fogline_game_set_viewpoint(handle, team));

        /// <summary>
        /// Adds an object to the level, in place of any that have its name. Like every edit, it holds from the
        /// next update, and a team knows of it once it has seen it.
        /// </summary>
        public void AddObject(LevelObject added)
        {
            using (var pins = new Pins())
            {
                var record = added.Record(pins);
                Check(fogline_game_add_object(handle, ref record));
            }
        }

        /// <summary>Removes the objects that have this name, or are part of a node that has. Says whether there were any.</summary>
        public bool RemoveObject(string name)
        {
            Check(fogline_game_remove_object(handle, Utf8(name), out var found));
            return found != 0;
        }

        /// <summary>Moves those objects from where they are, by a matrix in the world's axes. Says whether there were any.</summary>
        public bool MoveObject(string name, float[] motion)
        {
            Check(fogline_game_move_object(handle, Utf8(name), Matrix(motion), out var found));
            return found != 0;
        }

        /// <summary>The same by an offset.</summary>
        public bool MoveObject(string name, Vec3 offset) =>
            MoveObject(name, new[] { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, offset.X, offset.Y, offset.Z, 1 });

        /// <summary>Replaces the terrain's samples from a column and a row on, by heights[row, column]: the map's Y in metres.</summary>
        public void SetTerrain(int column, int row, float[,] heights) =>
            Check(fogline_game_set_terrain(handle, column, row, Rows(heights), heights.GetLength(1), heights.GetLength(0)));

        /// <summary>Opens or shuts the level's doors that have this id, which needs no rebake. An unknown id is refused.</summary>
        public void SetDoor(string id, bool open) =>
            Check(fogline_game_set_door(handle, Utf8(id), Convert.ToByte(open)));

        /// <summary>Replaces all of the level's lines, as an editor does. It needs no rebake, and every team knows at once.</summary>
        public void SetLines(params LevelLine[] lines)
        {
            using (var pins = new Pins())
                Check(fogline_game_set_lines(handle, LevelLine.Records(lines, pins), Count(lines)));
        }

        /// <summary>All of the level's lines, with its doors as they are now. Their points are on the ground.</summary>
        public LevelLine[] Lines()
        {
            Check(fogline_game_lines(handle, out var items, out var count));
            return LevelLine.Copies(handle, items, count);
        }

        /// <summary>The doors among those.</summary>
        public LevelLine[] Doors()
        {
            Check(fogline_game_doors(handle, out var items, out var count));
            return LevelLine.Copies(handle, items, count);
        }

        /// <summary>The doors to draw for a team, each as it last saw it.</summary>
        public LevelLine[] Doors(int team)
        {
            Check(fogline_game_known_doors(handle, team, out var items, out var count));
            return LevelLine.Copies(handle, items, count);
        }

        /// <summary>The lights that came with the level's file, for an engine to draw.</summary>
        public LevelLight[] LevelLights()
        {
            Check(fogline_game_level_lights(handle, out var items, out var count));
            return List<LevelLight>(handle, items, count);
        }

        /// <summary>Bakes up to that many of the tiles that edits have outdated, and gives how many are left.</summary>
        public int Rebake(int tiles = int.MaxValue)
        {
            Check(fogline_game_rebake(handle, (uint)Math.Max(tiles, 0), out var left));
            return left;
        }

        /// <summary>A new map of the level with its edits, as a fresh bake would give it, and with the game's settings.</summary>
        public Map EditedMap() => new Map(fogline_game_edited_map(handle));

        /// <summary>Tells every team how the blockers, walls, objects and terrain stand now, seen or not.</summary>
        public void AnnounceChanges() =>
            Check(fogline_game_announce_changes(handle));

        /// <summary>Whether a unit is a team's own or an ally's, does not hide, or is spotted.</summary>
        public bool IsVisible(int team, ulong id)
        {
            Check(fogline_game_is_visible(handle, team, id, out var visible));
            return visible != 0;
        }

        /// <summary>Other teams' units that are shown to a team, lowest id first.</summary>
        public ulong[] VisibleUnits(int team)
        {
            Check(fogline_game_visible_units(handle, team, out var items, out var count));
            return List<ulong>(handle, items, count);
        }

        /// <summary>The units that a server may tell a team about, if units can move and turn by this much.</summary>
        public ulong[] RelevantUnits(int team, float distance, float turn = 0)
        {
            Check(fogline_game_relevant_units(handle, team, distance, turn, out var items, out var count));
            return List<ulong>(handle, items, count);
        }

        /// <summary>Whether a team sees a target on the ground there.</summary>
        public bool CanSee(int team, Vec3 position)
        {
            Check(fogline_game_can_see(handle, team, position, out var seen));
            return seen != 0;
        }

        /// <summary>The same for a target whose feet are on any floor or in the air.</summary>
        public bool CanSeeAt(int team, Vec3 feet)
        {
            Check(fogline_game_can_see_at(handle, team, feet, out var seen));
            return seen != 0;
        }

        /// <summary>Whether one unit sees a target on the ground there.</summary>
        public bool UnitCanSee(ulong id, Vec3 position)
        {
            Check(fogline_game_unit_can_see(handle, id, position, out var seen));
            return seen != 0;
        }

        /// <summary>The same for a target whose feet are on any floor or in the air.</summary>
        public bool UnitCanSeeAt(ulong id, Vec3 feet)
        {
            Check(fogline_game_unit_can_see_at(handle, id, feet, out var seen));
            return seen != 0;
        }

        /// <summary>Whether a team remembers the ground there.</summary>
        public bool IsExplored(int team, Vec3 position)
        {
            Check(fogline_game_is_explored(handle, team, position, out var explored));
            return explored != 0;
        }

        /// <summary>The same for the floor at or just below the feet.</summary>
        public bool IsExploredAt(int team, Vec3 feet)
        {
            Check(fogline_game_is_explored_at(handle, team, feet, out var explored));
            return explored != 0;
        }

        /// <summary>The point on each floor above or below a position, lowest first.</summary>
        public Vec3[] Floors(Vec3 position)
        {
            Check(fogline_game_floors(handle, position, out var items, out var count));
            return List<Vec3>(handle, items, count);
        }

        /// <summary>The events since the last call, oldest first.</summary>
        public SightEvent[] TakeEvents()
        {
            Check(fogline_game_take_events(handle, out var items, out var count));
            return List<SightEvent>(handle, items, count);
        }

        /// <summary>The units that a team has lost, each as it was last shown.</summary>
        public Unit[] Ghosts(int team)
        {
            Check(fogline_game_ghosts(handle, team, out var items, out var count));
            return List<Unit>(handle, items, count);
        }

        /// <summary>The blockers and smoke to draw for a team, each as it last saw it.</summary>
        public Blocker[] KnownBlockers(int team)
        {
            Check(fogline_game_known_blockers(handle, team, out var items, out var count));
            return List<Blocker>(handle, items, count);
        }

        /// <summary>The destroyed walls that a team knows of.</summary>
        public Area[] KnownBreaches(int team)
        {
            Check(fogline_game_known_breaches(handle, team, out var items, out var count));
            return List<Area>(handle, items, count);
        }

        /// <summary>The objects to draw for a team: without the edits that it has not seen.</summary>
        public PlacedObject[] KnownObjects(int team)
        {
            Check(fogline_game_known_objects(handle, team, out var items, out var count));
            var known = Array.ConvertAll(List<Placed>(handle, items, count), it => new PlacedObject { Name = Text(it.Name), Matrix = it.Matrix });
            GC.KeepAlive(handle);
            return known;
        }

        /// <summary>The terrain's heights[row, column] as a team knows them. Empty if the level has none.</summary>
        public float[,] KnownTerrain(int team)
        {
            Check(fogline_game_known_terrain(handle, team, out var items, out var width, out var depth));
            var heights = new float[depth, width];
            var bytes = Bytes(handle, items, (UIntPtr)Buffer.ByteLength(heights));
            Buffer.BlockCopy(bytes, 0, heights, 0, bytes.Length);
            return heights;
        }

        /// <summary>The centres of the square tiles that a unit sees.</summary>
        public Vec3[] VisibleTiles(ulong id, float tileSize)
        {
            Check(fogline_game_visible_tiles(handle, id, tileSize, out var items, out var count));
            return List<Vec3>(handle, items, count);
        }

        /// <summary>The same on every floor, each at the height of its floor.</summary>
        public Vec3[] VisibleFloorTiles(ulong id, float tileSize)
        {
            Check(fogline_game_visible_floor_tiles(handle, id, tileSize, out var items, out var count));
            return List<Vec3>(handle, items, count);
        }

        /// <summary>The share of one unit that is in cover from another, from 0 to 1.</summary>
        public float Cover(ulong viewer, ulong target)
        {
            Check(fogline_game_cover(handle, viewer, target, out var cover));
            return cover;
        }

        /// <summary>
        /// A team's blurred fog for a linear RG8 texture: sight, then explored. `faded` blends from one
        /// update to the next. `into` is filled and returned, if it has the right length.
        /// </summary>
        public byte[] Fog(int team, bool faded = false, byte[] into = null)
        {
            Check(fogline_game_fog(handle, team, Convert.ToByte(faded), out var bytes, out var length));
            return Bytes(handle, bytes, length, into);
        }

        /// <summary>
        /// The two ends of the faded fog's blend, for a shader to mix. Ask on every frame, with the last
        /// answer as `into`: only what has changed is copied, which between updates is nothing.
        /// </summary>
        public FogFrame GetFogFrame(int team, FogFrame into = null)
        {
            into = into ?? new FogFrame();
            Check(fogline_game_fog_frame(handle, team, into.RevisionIn(handle), out var frame));
            into.Take(handle, frame);
            return into;
        }

        /// <summary>The fog texture's size and place, and the colours to apply it with.</summary>
        public Look GetLook()
        {
            Check(fogline_game_look(handle, out var look));
            return look;
        }

        /// <summary>
        /// Where each floor's fog lies in the fog texture, or null on one storey. It is the same object until it
        /// must be uploaded again.
        /// </summary>
        public FloorLookup GetFloorLookup()
        {
            Check(fogline_game_floor_lookup(handle, out var floors));
            return floorLookup = FloorLookup.Following(floorLookup, handle, floors);
        }

        /// <summary>
        /// Says whether a team keeps explored ground; all do at first. One that does not has no fog drawn
        /// unless that is asked for.
        /// </summary>
        public void SetRemembers(int team, bool remembers) =>
            Check(fogline_game_set_remembers(handle, team, Convert.ToByte(remembers)));

        /// <summary>Whether a team keeps explored ground.</summary>
        public bool Remembers(int team)
        {
            Check(fogline_game_remembers(handle, team, out var remembers));
            return remembers != 0;
        }

        /// <summary>Makes every team forget the ground that it explored, and its ghosts.</summary>
        public void ResetExplored() =>
            Check(fogline_game_reset_explored(handle));

        /// <summary>Every team's explored ground, in a versioned format.</summary>
        public byte[] SaveExplored()
        {
            Check(fogline_game_save_explored(handle, out var bytes, out var length));
            return Bytes(handle, bytes, length);
        }

        /// <summary>Replaces every team's explored ground with a save of the same level.</summary>
        public void LoadExplored(byte[] bytes) =>
            Check(fogline_game_load_explored(handle, bytes, Count(bytes)));
    }
}
