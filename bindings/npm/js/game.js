// The game rules.
import { Game as Handle } from '../wasm/fogline.js';
import { bytesOf, isBytes, placed, point, settingsJson } from './checks.js';
import { doorId, packLines, trueOrFalse, unpackLines } from './lines.js';
import { FogMap, handleOf, streamingOf, textIdsOf } from './map.js';
import { count, matrixOf, numbers, objectName, objectRecord } from './parts.js';
import { packBlockers, unpackEvents, unpackPoints, unpackRects } from './records.js';
import { Ids, packLights, packSenses, packZones } from './senses.js';
import { shellFrame } from './shells.js';

/** @import { Area, Blocker, Door, DoorId, FloorLookup, FogFrame, Layout, LevelLine, LevelObject, LevelZone, Light, Line, Matrix, PlacedObject, Point, Settings, SightEvent, TerrainPatch, Unit, Viewpoint, Zone } from './types.js' */

// Only these keys and those of senses.js are read, so a game's own objects can be passed as they are.
const GROUND_UNIT = 'id team x z heading range angle near eyeHeight givesSight hides threshold radius'.split(' ');
const UNIT = [...GROUND_UNIT, 'elevation'];
const AREA = 'minX minZ maxX maxZ'.split(' ');

/** @type {WeakMap<FogFrame, {game: Game, revision: bigint}>} Where each frame's bytes came from. */
const sources = new WeakMap();

/** @param {Viewpoint} viewpoint */
const number = (viewpoint) => (viewpoint === 'spectator' ? Infinity : viewpoint);

/**
 * A unit for `JSON.stringify`, which would write an elevation of `null` as it writes NaN.
 * @param {string} caller
 * @param {Unit} unit
 */
function unitRecord(caller, unit) {
  const checked = Object(placed(caller, unit));
  return checked.elevation === null ? Object.fromEntries(GROUND_UNIT.map((key) => [key, checked[key]])) : unit;
}

/** Units and teams on a map, and what each team sees and remembers. Changes act at the next update. */
export class Game {
  /** @type {Handle | undefined} */
  #handle;
  /** @type {Readonly<Settings> | undefined} */
  #settings;
  /** @type {{revision?: bigint, lookup?: Readonly<FloorLookup>}} */
  #floors = {};
  /** Brings the map's tiles, if it came from a folder. */
  #streaming;
  #textIds;
  #zoneIds = new Ids();
  #lightIds = new Ids();

  /**
   * @param {FogMap} map
   * @param {Partial<Settings> | string} [settings] The playground's settings file, parsed or not.
   *   Without it, those saved with the map apply, or else the defaults.
   */
  constructor(map, settings = handleOf(map).settings() ?? {}) {
    this.#handle = new Handle(handleOf(map), settingsJson(settings));
    this.#streaming = streamingOf(map);
    this.#textIds = textIdsOf(map);
  }

  get #game() {
    if (!this.#handle) throw new Error('this game has been freed: make a new Game');
    return this.#handle;
  }

  /** @returns {Readonly<Settings>} The same object until a setting changes. */
  get settings() {
    return (this.#settings ??= Object.freeze(JSON.parse(this.#game.settings())));
  }

  /** @returns {Layout} Where the texels of {@link fog} lie. Settings change it, and so can an edit that builds a floor. */
  get layout() {
    return JSON.parse(this.#game.layout());
  }

  /**
   * @returns {Readonly<FloorLookup> | undefined} Where each floor's fog lies on the {@link layout}, if the level has
   *   more than one storey. It is the same object until it must be uploaded again.
   */
  get floorLookup() {
    const revision = this.#game.floor_revision();
    if (revision !== this.#floors.revision) this.#floors = { revision, lookup: this.#game.floor_lookup() };
    return this.#floors.lookup;
  }

  /** @param {Partial<Settings> | string} changes One that is `undefined` changes nothing. */
  setSettings(changes) {
    this.#game.set_settings(JSON.stringify({ ...this.settings, ...JSON.parse(settingsJson(typeof changes === 'string' ? changes : { ...changes })) }));
    this.#settings = undefined;
  }

  /**
   * Lets time pass, and runs a sight update if one is due. Says whether it did.
   * @param {number} seconds
   */
  update(seconds) {
    if (seconds === undefined) throw new TypeError('update: expected the seconds since the last call, such as 1 / 60');
    const updated = this.#game.update(seconds);
    if (updated) this.#askForTiles();
    return updated;
  }

  /** Runs a sight update now, with no hysteresis and no fade. */
  settle() {
    this.#game.settle();
    this.#askForTiles();
  }

  #askForTiles() {
    if (this.#streaming && !this.#streaming.ended) this.#streaming.follow(this.#game.viewer_positions());
  }

  /**
   * Makes or breaks an alliance, which shares sight.
   * @param {number} a
   * @param {number} b
   */
  setAllied(a, b, allied = true) {
    this.#game.set_allied(a, b, allied);
  }

  /**
   * Adds a unit, or replaces the one with its id.
   * @param {Unit} unit
   */
  setUnit(unit) {
    this.#game.set_unit(JSON.stringify(unitRecord('setUnit', unit), UNIT), ...packSenses([unit]));
  }

  /**
   * Makes these the game's units. Those whose ids were there before are the same units.
   * @param {Iterable<Unit>} units
   */
  setUnits(units) {
    const given = Array.from(units);
    this.#game.set_units(JSON.stringify(given.map((unit) => unitRecord('setUnits', unit)), UNIT), ...packSenses(given));
  }

  /**
   * The cheap way to move a unit on every frame. It keeps its heading and its elevation, unless `pose` has others.
   * @param {number} id
   * @param {Point & {heading?: number}} pose
   */
  moveUnit(id, pose) {
    const { x, z, elevation } = point('moveUnit', pose);
    this.#game.move_unit(id, x, elevation, z, pose.heading);
  }

  /**
   * Says whether there was such a unit.
   * @param {number} id
   */
  removeUnit(id) {
    return this.#game.remove_unit(id);
  }

  /**
   * Replaces the boxes and shut doors. Smoke from {@link addSmoke} stays.
   * @param {Iterable<Blocker>} blockers
   */
  setBlockers(blockers) {
    this.#game.set_blockers(packBlockers(blockers));
  }

  /**
   * Replaces the list of areas in which the level's own walls are destroyed.
   * @param {Iterable<Area>} areas
   */
  setBreaches(areas) {
    this.#game.set_breaches(JSON.stringify([...areas], AREA));
  }

  /**
   * Adds an object to the level, in place of any that have its name. Like every edit, it holds from the
   * next update, a team knows of it once it has seen it, and a refusal changes nothing.
   * @param {LevelObject} object
   */
  addObject(object) {
    const { positions, indices, matrix } = objectRecord('addObject', object);
    this.#game.add_object(objectName('addObject', object.name), new Float32Array(positions), new Uint32Array(indices ?? []), matrix);
  }

  /**
   * Removes the objects that have this name, or are part of a node that has. Says whether there were any.
   * @param {string} name
   */
  removeObject(name) {
    return this.#game.remove_object(objectName('removeObject', name));
  }

  /**
   * Moves those objects from where they are. Says whether there were any.
   * @param {string} name
   * @param {[x: number, y: number, z: number] | Matrix} motion An offset or a matrix, in the world's axes.
   */
  moveObject(name, motion) {
    const given = matrixOf('moveObject: an offset [x, y, z] or a matrix', motion);
    const matrix = given.length === 3 ? Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...given, 1) : given;
    return this.#game.move_object(objectName('moveObject', name), matrix);
  }

  /**
   * Replaces some of the terrain's heights. Walls and blockers settle on the new ground; objects stay put.
   * @param {TerrainPatch} patch
   */
  setTerrain(patch) {
    const [column, row, width, depth] = ['column', 'row', 'width', 'depth'].map((key) => count(`setTerrain: ${key}`, Object(patch)[key]));
    this.#game.set_terrain(column, row, width, depth, new Float32Array(numbers('setTerrain: heights', patch.heights)));
  }

  /**
   * Opens or shuts the level's doors that have this id, which needs no rebake. An unknown id is refused.
   * @param {DoorId} id
   */
  setDoor(id, open = true) {
    this.#game.set_door(doorId('setDoor: id', id), trueOrFalse('setDoor: open', open));
  }

  /**
   * The level's doors as they are now, or as a viewpoint last saw each.
   * @param {Viewpoint} [viewpoint]
   * @returns {Door[]}
   */
  doors(viewpoint) {
    return unpackLines(viewpoint == null ? this.#game.doors() : this.#game.known_doors(number(viewpoint)), this.#textIds);
  }

  /** @returns {LevelLine[]} All of the level's lines, with its doors as they are now. */
  lines() {
    return unpackLines(this.#game.lines(), this.#textIds);
  }

  /**
   * Replaces all of the level's lines, as an editor does. It needs no rebake, and every team knows at once.
   * @param {Iterable<Line>} lines
   */
  setLines(lines) {
    const { json, textIds } = packLines(lines);
    this.#game.set_lines(json);
    this.#textIds = textIds;
  }

  /**
   * Bakes up to `tiles` of the tiles that edits have outdated, and gives how many are left. Until then,
   * sight near an edit is live. Lockstep games must all rebake as many at the same updates.
   */
  rebake(tiles = Infinity) {
    return this.#game.rebake(count('rebake: tiles', Math.min(tiles, 2 ** 32 - 1)));
  }

  /** A new map of the level with its edits, as a fresh bake would give it, and with the game's settings. */
  editedMap() {
    return new FogMap(this.#game.edited_map(), [], { textIds: this.#textIds });
  }

  /** Tells every team how the blockers, walls, doors, objects and terrain stand now, seen or not. */
  announceChanges() {
    this.#game.announce_changes();
  }

  /**
   * Raises a column of smoke for a time, and gives its id as a blocker.
   * @param {Point & {radius: number, height: number, seconds: number}} smoke
   */
  addSmoke(smoke) {
    const { x, z, elevation } = point('addSmoke', smoke);
    return this.#game.add_smoke(x, elevation, z, smoke.radius, smoke.height, smoke.seconds);
  }

  /**
   * Lets a team see a disc for a time, ignoring obstacles, and so on every floor.
   * @param {Point & {team: number, radius: number, seconds: number}} flare
   */
  addFlare(flare) {
    const { x, z } = point('addFlare', flare);
    this.#game.add_flare(flare.team, x, z, flare.radius, flare.seconds);
  }

  /**
   * Replaces all brush and forest, the level's own too. Call it on any frame: a zone that keeps its place in the
   * list and does not change costs little.
   * @param {Iterable<Zone>} zones
   */
  setZones(zones) {
    const { ids, records, points } = packZones(zones);
    this.#zoneIds = ids.naming(() => this.#game.set_zones(records, points));
  }

  /** @returns {LevelZone[]} The brush and forest. At first they are those of the level's file. */
  zones() {
    return this.#zoneIds.unpack(this.#game.zones());
  }

  /**
   * Replaces all lights, the level's own too. They matter under the setting `darkness`, and serve every team.
   * @param {Iterable<Light>} lights
   */
  setLights(lights) {
    const { ids, records } = packLights(lights);
    this.#lightIds = ids.naming(() => this.#game.set_lights(records));
  }

  /** @returns {Light[]} The lights. At first they are those of the level's file. */
  lights() {
    return this.#lightIds.unpack(this.#game.lights());
  }

  /**
   * Shows a unit to a team and its allies for a time, wherever it is and cloaked or not, as when it attacks from hiding.
   * @param {number} id
   * @param {number} team
   * @param {number} seconds
   */
  revealUnit(id, team, seconds) {
    this.#game.reveal_unit(id, team, seconds);
  }

  /**
   * Where radar finds the enemies that a viewpoint is not shown. Nothing tells which unit each is.
   * @param {Viewpoint} viewpoint
   */
  contacts(viewpoint) {
    return unpackPoints(this.#game.contacts(number(viewpoint)));
  }

  /**
   * The ids of the enemy units that see a unit from where they are now, lowest first.
   * @param {number} id
   */
  seenBy(id) {
    return [...this.#game.seen_by(id)];
  }

  /**
   * What a unit sees, to draw its cone. It takes about a millisecond, so ask again only when something has moved.
   * @param {number} id
   * @param {{targetHeight?: number}} [options] The height of the targets that count. By default, the bake's.
   * @returns {[x: number, z: number][][]} Rings. Outer ones turn from +X towards +Z, and holes the other way.
   */
  outline(id, { targetHeight } = {}) {
    return JSON.parse(this.#game.outline(id, targetHeight));
  }

  /**
   * Whether a unit is shown: it is the viewpoint's own or an ally's, it does not hide, or it is spotted.
   * @param {Viewpoint} viewpoint
   * @param {number} id
   */
  isVisible(viewpoint, id) {
    return this.#game.is_visible(number(viewpoint), id);
  }

  /**
   * The ids of other teams' units that are shown, lowest first.
   * @param {Viewpoint} viewpoint
   */
  visibleUnits(viewpoint) {
    return [...this.#game.visible_units(number(viewpoint))];
  }

  /**
   * The ids that a server may tell a team about: those shown to it, its own included, and those that
   * would be if units moved by up to `distance` metres and turned by up to `turn` degrees.
   * @param {number} team
   */
  relevantUnits(team, { distance = 0, turn = 0 } = {}) {
    return [...this.#game.relevant_units(team, distance, turn)];
  }

  /**
   * Whether any viewer of a team or its allies sees a target at a point.
   * @param {Viewpoint} viewpoint
   * @param {Point} at
   */
  canSee(viewpoint, at) {
    const { x, z, elevation } = point('canSee', at);
    return this.#game.can_see(number(viewpoint), x, elevation, z);
  }

  /**
   * Whether one unit sees a target at a point.
   * @param {number} id
   * @param {Point} at
   */
  unitCanSee(id, at) {
    const { x, z, elevation } = point('unitCanSee', at);
    return this.#game.unit_can_see(id, x, elevation, z);
  }

  /**
   * Whether the ground at a point is remembered; with an elevation, the floor at or just below it.
   * @param {Viewpoint} viewpoint
   * @param {Point} at
   */
  isExplored(viewpoint, at) {
    const { x, z, elevation } = point('isExplored', at);
    return this.#game.is_explored(number(viewpoint), x, elevation, z);
  }

  /**
   * The elevation of every floor at a point, lowest first, with the game's edits.
   * @param {Point} at
   */
  floors(at) {
    const { x, z } = point('floors', at);
    return [...this.#game.floors(x, z)];
  }

  /** @returns {SightEvent[]} The events since the last call, oldest first. */
  takeEvents() {
    return unpackEvents(this.#game.take_events());
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {Unit[]} The units that it has lost, each as it was last shown.
   */
  ghosts(viewpoint) {
    return JSON.parse(this.#game.ghosts(number(viewpoint)));
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {Blocker[]} The blockers to draw for it, each as it last saw it.
   */
  knownBlockers(viewpoint) {
    return JSON.parse(this.#game.known_blockers(number(viewpoint)));
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {Area[]} The destroyed walls that it knows of.
   */
  knownBreaches(viewpoint) {
    return JSON.parse(this.#game.known_breaches(number(viewpoint)));
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {PlacedObject[]} The objects to draw for it: without the edits that it has not seen.
   */
  knownObjects(viewpoint) {
    return this.#game.known_objects(number(viewpoint));
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {(TerrainPatch & {heights: Float32Array}) | undefined} A copy of all the terrain as it knows it, if the level has any.
   */
  knownTerrain(viewpoint) {
    return this.#game.known_terrain(number(viewpoint));
  }

  /**
   * @param {number} id
   * @returns {[column: number, row: number][]} The tiles whose centres a unit sees, counted from the
   *   level's lowest x and z. For a unit with an elevation, they are those of its own floor.
   */
  visibleTiles(id, tileSize = 1) {
    return JSON.parse(this.#game.visible_tiles(id, tileSize));
  }

  /**
   * @param {number} id
   * @returns {[column: number, row: number, elevation: number][]} The same on every floor.
   */
  visibleFloorTiles(id, tileSize = 1) {
    return JSON.parse(this.#game.visible_floor_tiles(id, tileSize));
  }

  /**
   * The share of one unit that is in cover from another, from 0 to 1.
   * @param {number} viewer
   * @param {number} target
   */
  cover(viewer, target) {
    return this.#game.cover(viewer, target);
  }

  /**
   * Blurred fog for a linear RG8 texture on the {@link layout}: sight, then explored, with 255 for
   * seen. Rows are not padded, and the first is at the lowest z.
   * @param {Viewpoint} viewpoint
   * @param {{faded?: boolean, into?: Uint8Array}} [options] `faded` blends from one update to the next,
   *   if you ask on every frame; {@link fogFrame} leaves that work to a shader. `into` is filled and
   *   returned, if it has the right length.
   * @returns {Uint8Array}
   */
  fog(viewpoint, { faded = false, into } = {}) {
    // wasm can copy only into bytes, and a failure there would leave the game locked.
    const bytes = this.#game.fog(number(viewpoint), faded, isBytes(into) ? into : undefined);
    return into !== bytes && into?.length === bytes.length ? Object.assign(into, bytes) : bytes;
  }

  /**
   * The two ends of the faded fog's blend, for a shader to mix. Ask on every frame, with the last
   * answer as `into`: only what has changed is copied, which between updates is nothing.
   * @param {Viewpoint} viewpoint
   * @param {{into?: FogFrame}} [options]
   * @returns {FogFrame}
   */
  fogFrame(viewpoint, { into } = {}) {
    const [width, height] = [this.#game.fog_width(), this.#game.fog_height()];
    const image = () => new Uint8Array(2 * width * height);
    const isImage = (/** @type {Uint8Array} */ bytes) => isBytes(bytes) && bytes.length === 2 * width * height;
    const fits = into?.width === width && isImage(into.current) && isImage(into.previous);
    const frame = fits ? into : { width, height, current: image(), previous: image(), blend: 1, changed: [] };
    const source = sources.get(frame);
    const latest = this.#game.fog_frame(number(viewpoint), source?.game === this ? source.revision : 0n, frame.current, frame.previous);
    sources.set(frame, { game: this, revision: latest.revision });
    Object.assign(frame, { blend: latest.blend, changed: unpackRects(latest.changed) });
    latest.free();
    return frame;
  }

  /**
   * The fog of the buildings and trees that a viewpoint knows of, by which a shader lights each of them whole.
   * Ask on every frame, with the last answer as `into`: its images are taken over.
   * @param {Viewpoint} viewpoint
   * @param {{into?: import('./shells.js').ShellFrame}} [options]
   */
  shellFrame(viewpoint, { into } = {}) {
    return shellFrame(this.#game, number(viewpoint), into);
  }

  /**
   * Says whether a team keeps explored ground; all do at first. One that does not, such as a computer
   * player's, has no fog drawn unless that is asked for. It spots units and leaves ghosts as before.
   * @param {number} team
   * @param {boolean} remembers
   */
  setRemembers(team, remembers = true) {
    this.#game.set_remembers(team, remembers);
  }

  /**
   * Whether a team keeps explored ground.
   * @param {number} team
   */
  remembers(team) {
    return this.#game.remembers(team);
  }

  /** Makes every team forget the ground that it explored, and its ghosts. */
  resetExplored() {
    this.#game.reset_explored();
  }

  /** @returns {Uint8Array} Every team's explored ground, in a versioned format. */
  saveExplored() {
    return this.#game.save_explored();
  }

  /** @param {Uint8Array | ArrayBuffer} bytes A save of the same level. */
  loadExplored(bytes) {
    this.#game.load_explored(bytesOf('loadExplored', bytes));
  }

  /** Gives its memory back without waiting for the garbage collector. */
  free() {
    this.#handle?.free();
    this.#handle = this.#settings = undefined;
    this.#floors = {};
  }
}
