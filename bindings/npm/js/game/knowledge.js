// The game's calls that ask what a team or a unit sees and knows.
import { point } from '../checks.js';
import { unpackEvents, unpackPoints } from '../records.js';
import { LevelCalls } from './level.js';
import { numberOf, wasmOf } from './state.js';

/** @import { Area, Blocker, PlacedObject, Point, SightEvent, TerrainPatch, Unit, Viewpoint } from '../types.js' */

export class KnowledgeCalls extends LevelCalls {
  /**
   * Whether a unit is shown: it is the viewpoint's own or an ally's, it does not hide, or it is spotted.
   * @param {Viewpoint} viewpoint
   * @param {number} id
   */
  isVisible(viewpoint, id) {
    return wasmOf(this).is_visible(numberOf(viewpoint), id);
  }

  /**
   * The ids of other teams' units that are shown, lowest first.
   * @param {Viewpoint} viewpoint
   */
  visibleUnits(viewpoint) {
    return [...wasmOf(this).visible_units(numberOf(viewpoint))];
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {Unit[]} A copy of every unit that is shown to it, its own included.
   */
  shownUnits(viewpoint) {
    return JSON.parse(wasmOf(this).shown_units(numberOf(viewpoint)));
  }

  /**
   * The ids that a server may tell a team about: those shown to it, its own included, and those that
   * would be if units moved by up to `distance` metres and turned by up to `turn` degrees.
   * @param {number} team
   */
  relevantUnits(team, { distance = 0, turn = 0 } = {}) {
    return [...wasmOf(this).relevant_units(team, distance, turn)];
  }

  /**
   * Whether any viewer of a team or its allies sees a target at a point.
   * @param {Viewpoint} viewpoint
   * @param {Point} at
   */
  canSee(viewpoint, at) {
    const { x, z, elevation } = point('canSee', at);
    return wasmOf(this).can_see(numberOf(viewpoint), x, elevation, z);
  }

  /**
   * Whether one unit sees a target at a point.
   * @param {number} id
   * @param {Point} at
   */
  unitCanSee(id, at) {
    const { x, z, elevation } = point('unitCanSee', at);
    return wasmOf(this).unit_can_see(id, x, elevation, z);
  }

  /**
   * Whether the ground at a point is remembered; with an elevation, the floor at or just below it.
   * @param {Viewpoint} viewpoint
   * @param {Point} at
   */
  isExplored(viewpoint, at) {
    const { x, z, elevation } = point('isExplored', at);
    return wasmOf(this).is_explored(numberOf(viewpoint), x, elevation, z);
  }

  /**
   * Where radar finds the enemies that a viewpoint is not shown. Nothing tells which unit each is.
   * @param {Viewpoint} viewpoint
   */
  contacts(viewpoint) {
    return unpackPoints(wasmOf(this).contacts(numberOf(viewpoint)));
  }

  /**
   * The ids of the enemy units that see a unit from where they are now, lowest first.
   * @param {number} id
   */
  seenBy(id) {
    return [...wasmOf(this).seen_by(id)];
  }

  /**
   * What a unit sees, to draw its cone. It takes about a millisecond, so ask again only when something has moved.
   * @param {number} id
   * @param {{targetHeight?: number}} [options] The height of the targets that count. By default, the bake's.
   * @returns {[x: number, z: number][][]} Rings. Outer ones turn from +X towards +Z, and holes the other way.
   */
  outline(id, { targetHeight } = {}) {
    return JSON.parse(wasmOf(this).outline(id, targetHeight));
  }

  /** @returns {SightEvent[]} The events since the last call, oldest first. */
  takeEvents() {
    return unpackEvents(wasmOf(this).take_events());
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {Unit[]} The units that it has lost, each as it was last shown.
   */
  ghosts(viewpoint) {
    return JSON.parse(wasmOf(this).ghosts(numberOf(viewpoint)));
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {Blocker[]} The blockers to draw for it, each as it last saw it.
   */
  knownBlockers(viewpoint) {
    return JSON.parse(wasmOf(this).known_blockers(numberOf(viewpoint)));
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {Area[]} The destroyed walls that it knows of.
   */
  knownBreaches(viewpoint) {
    return JSON.parse(wasmOf(this).known_breaches(numberOf(viewpoint)));
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {PlacedObject[]} The objects to draw for it: without the edits that it has not seen.
   */
  knownObjects(viewpoint) {
    return wasmOf(this).known_objects(numberOf(viewpoint));
  }

  /**
   * @param {Viewpoint} viewpoint
   * @returns {(TerrainPatch & {heights: Float32Array}) | undefined} A copy of all the terrain as it knows it, if the level has any.
   */
  knownTerrain(viewpoint) {
    return wasmOf(this).known_terrain(numberOf(viewpoint));
  }

  /**
   * @param {number} id
   * @returns {[column: number, row: number][]} The tiles whose centres a unit sees, counted from the
   *   level's lowest x and z. For a unit with an elevation, they are those of its own floor.
   */
  visibleTiles(id, tileSize = 1) {
    return JSON.parse(wasmOf(this).visible_tiles(id, tileSize));
  }

  /**
   * @param {number} id
   * @returns {[column: number, row: number, elevation: number][]} The same on every floor.
   */
  visibleFloorTiles(id, tileSize = 1) {
    return JSON.parse(wasmOf(this).visible_floor_tiles(id, tileSize));
  }

  /**
   * The share of one unit that is in cover from another, from 0 to 1.
   * @param {number} viewer
   * @param {number} target
   */
  cover(viewer, target) {
    return wasmOf(this).cover(viewer, target);
  }
}
