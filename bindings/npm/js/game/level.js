// The game's calls that change the level, and read it back.
import { point } from '../checks.js';
import { doorId, packLines, trueOrFalse, unpackLines } from '../lines.js';
import { FogMap } from '../map.js';
import { count, matrixOf, numbers, objectName, objectRecord } from '../parts.js';
import { packBlockers } from '../records.js';
import { packLights, packZones } from '../senses.js';
import { numberOf, stateOf, wasmOf } from './state.js';
import { UnitCalls } from './units.js';

/** @import { Area, Blocker, Door, DoorId, Flare, LevelLine, LevelObject, LevelZone, Light, Line, Matrix, Point, TerrainPatch, Viewpoint, Zone } from '../types.js' */

const AREA = 'minX minZ maxX maxZ'.split(' ');

export class LevelCalls extends UnitCalls {
  /**
   * Replaces the boxes and shut doors. Smoke from {@link addSmoke} stays.
   * @param {Iterable<Blocker>} blockers
   */
  setBlockers(blockers) {
    wasmOf(this).set_blockers(packBlockers(blockers));
  }

  /**
   * Adds a blocker, or changes the one with its id.
   * @param {Blocker} blocker
   */
  setBlocker(blocker) {
    wasmOf(this).set_blocker(packBlockers([blocker]));
  }

  /**
   * Removes a blocker or a cloud of smoke. Says whether there was one.
   * @param {number} id
   */
  removeBlocker(id) {
    return wasmOf(this).remove_blocker(id);
  }

  /**
   * Replaces the list of areas in which the level's own walls are destroyed.
   * @param {Iterable<Area>} areas
   */
  setBreaches(areas) {
    wasmOf(this).set_breaches(JSON.stringify([...areas], AREA));
  }

  /**
   * Destroys the level's own walls within an area.
   * @param {Area} area
   */
  addBreach(area) {
    wasmOf(this).add_breach(JSON.stringify(area ?? null, AREA));
  }

  /**
   * Raises a column of smoke for a time, and gives its id as a blocker.
   * @param {Point & {radius: number, height: number, seconds: number}} smoke
   */
  addSmoke(smoke) {
    const { x, z, elevation } = point('addSmoke', smoke);
    return wasmOf(this).add_smoke(x, elevation, z, smoke.radius, smoke.height, smoke.seconds);
  }

  /**
   * Lets a team see a disc for a time, ignoring obstacles, and so on every floor.
   * @param {Point & {team: number, radius: number, seconds: number}} flare
   */
  addFlare(flare) {
    const { x, z } = point('addFlare', flare);
    wasmOf(this).add_flare(flare.team, x, z, flare.radius, flare.seconds);
  }

  /** @returns {Flare[]} The flares that are burning. */
  flares() {
    return JSON.parse(wasmOf(this).flares());
  }

  /**
   * Adds an object to the level, in place of any that have its name. Like every edit, it holds from the
   * next update, a team knows of it once it has seen it, and a refusal changes nothing.
   * @param {LevelObject} object
   */
  addObject(object) {
    const { positions, indices, matrix } = objectRecord('addObject', object);
    wasmOf(this).add_object(objectName('addObject', object.name), new Float32Array(positions), new Uint32Array(indices ?? []), matrix);
  }

  /**
   * Removes the objects that have this name, or are part of a node that has. Says whether there were any.
   * @param {string} name
   */
  removeObject(name) {
    return wasmOf(this).remove_object(objectName('removeObject', name));
  }

  /**
   * Moves those objects from where they are. Says whether there were any.
   * @param {string} name
   * @param {[x: number, y: number, z: number] | Matrix} motion An offset or a matrix, in the world's axes.
   */
  moveObject(name, motion) {
    const given = matrixOf('moveObject: an offset [x, y, z] or a matrix', motion);
    const matrix = given.length === 3 ? Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...given, 1) : given;
    return wasmOf(this).move_object(objectName('moveObject', name), matrix);
  }

  /**
   * Replaces some of the terrain's heights. Walls and blockers settle on the new ground; objects stay put.
   * @param {TerrainPatch} patch
   */
  setTerrain(patch) {
    const [column, row, width, depth] = ['column', 'row', 'width', 'depth'].map((key) => count(`setTerrain: ${key}`, Object(patch)[key]));
    wasmOf(this).set_terrain(column, row, width, depth, new Float32Array(numbers('setTerrain: heights', patch.heights)));
  }

  /**
   * Opens or shuts the level's doors that have this id, which needs no rebake. An unknown id is refused.
   * @param {DoorId} id
   */
  setDoor(id, open = true) {
    wasmOf(this).set_door(doorId('setDoor: id', id), trueOrFalse('setDoor: open', open));
  }

  /**
   * The level's doors as they are now, or as a viewpoint last saw each.
   * @param {Viewpoint} [viewpoint]
   * @returns {Door[]}
   */
  doors(viewpoint) {
    return unpackLines(viewpoint == null ? wasmOf(this).doors() : wasmOf(this).known_doors(numberOf(viewpoint)), stateOf(this).textIds);
  }

  /** @returns {LevelLine[]} All of the level's lines, with its doors as they are now. */
  lines() {
    return unpackLines(wasmOf(this).lines(), stateOf(this).textIds);
  }

  /**
   * Replaces all of the level's lines, as an editor does. It needs no rebake, and every team knows at once.
   * @param {Iterable<Line>} lines
   */
  setLines(lines) {
    const { json, textIds } = packLines(lines);
    wasmOf(this).set_lines(json);
    stateOf(this).textIds = textIds;
  }

  /**
   * Bakes up to `tiles` of the tiles that edits have outdated, and gives how many are left. Until then,
   * sight near an edit is live. Lockstep games must all rebake as many at the same updates.
   */
  rebake(tiles = Infinity) {
    return wasmOf(this).rebake(count('rebake: tiles', Math.min(tiles, 2 ** 32 - 1)));
  }

  /** A new map of the level with its edits, as a fresh bake would give it, and with the game's settings. */
  editedMap() {
    return new FogMap(wasmOf(this).edited_map(), [], { textIds: stateOf(this).textIds });
  }

  /** Tells every team how the blockers, walls, doors, objects and terrain stand now, seen or not. */
  announceChanges() {
    wasmOf(this).announce_changes();
  }

  /**
   * Replaces all brush and forest, the level's own too. Call it on any frame: a zone that keeps its place in the
   * list and does not change costs little.
   * @param {Iterable<Zone>} zones
   */
  setZones(zones) {
    const { ids, records, points } = packZones(zones);
    stateOf(this).zoneIds = ids.naming(() => wasmOf(this).set_zones(records, points));
  }

  /** @returns {LevelZone[]} The brush and forest. At first they are those of the level's file. */
  zones() {
    return stateOf(this).zoneIds.unpack(wasmOf(this).zones());
  }

  /**
   * Replaces all lights, the level's own too. They matter under the setting `darkness`, and serve every team.
   * @param {Iterable<Light>} lights
   */
  setLights(lights) {
    const { ids, records } = packLights(lights);
    stateOf(this).lightIds = ids.naming(() => wasmOf(this).set_lights(records));
  }

  /** @returns {Light[]} The lights. At first they are those of the level's file. */
  lights() {
    return stateOf(this).lightIds.unpack(wasmOf(this).lights());
  }

  /**
   * The elevation of every floor at a point, lowest first, with the game's edits.
   * @param {Point} at
   */
  floors(at) {
    const { x, z } = point('floors', at);
    return [...wasmOf(this).floors(x, z)];
  }
}
