// The game's calls that add, move, remove and read units.
import { placed, point } from '../checks.js';
import { refusal } from '../lines.js';
import { packSenses } from '../senses.js';
import { wasmOf } from './state.js';

/** @import { Point, Unit, Viewer } from '../types.js' */

// Only these keys and those of senses.js are read, so a game's own objects can be passed as they are.
const GROUND_UNIT = 'id team x z heading range angle near eyeHeight givesSight hides threshold radius'.split(' ');
const UNIT = [...GROUND_UNIT, 'elevation'];

/** @param {string | undefined} json */
const parsed = (json) => json && JSON.parse(json);

/**
 * A unit for `JSON.stringify`, which would write an elevation of `null` as it writes NaN.
 * @param {string} caller
 * @param {Unit} unit
 */
function unitRecord(caller, unit) {
  const checked = Object(placed(caller, unit));
  return checked.elevation === null ? Object.fromEntries(GROUND_UNIT.map((key) => [key, checked[key]])) : unit;
}

export class UnitCalls {
  /**
   * Adds a unit, or replaces the one with its id.
   * @param {Unit} unit
   */
  setUnit(unit) {
    wasmOf(this).set_unit(JSON.stringify(unitRecord('setUnit', unit), UNIT), ...packSenses([unit]));
  }

  /**
   * Makes these the game's units. Those whose ids were there before are the same units.
   * @param {Iterable<Unit>} units
   */
  setUnits(units) {
    const given = Array.from(units);
    wasmOf(this).set_units(JSON.stringify(given.map((unit) => unitRecord('setUnits', unit)), UNIT), ...packSenses(given));
  }

  /**
   * The cheap way to move a unit on every frame. It keeps its heading and its elevation, unless `pose` has others.
   * @param {number} id
   * @param {Point & {heading?: number}} pose
   */
  moveUnit(id, pose) {
    const { x, z, elevation } = point('moveUnit', pose);
    wasmOf(this).move_unit(id, x, elevation, z, pose.heading);
  }

  /**
   * Says whether there was such a unit.
   * @param {number} id
   */
  removeUnit(id) {
    return wasmOf(this).remove_unit(id);
  }

  /** Removes every unit and every ghost. */
  clearUnits() {
    wasmOf(this).clear_units();
  }

  /** @returns {Unit[]} A copy of every unit, seen or not. Removing one moves the last into its place. */
  units() {
    return JSON.parse(wasmOf(this).units());
  }

  /**
   * @param {number} id
   * @returns {Unit | undefined} A copy of the unit with this id.
   */
  unit(id) {
    return parsed(wasmOf(this).unit(id));
  }

  /**
   * @param {number} id
   * @returns {Viewer | undefined} The viewer that the unit with this id is, with the settings filled in.
   */
  viewer(id) {
    return parsed(wasmOf(this).viewer(id));
  }

  /**
   * Changes a unit's `body`, and nothing else of it. Setting the unit again replaces that too.
   * @param {number} id
   * @param {number | string | null} body A blocker's id, or an object's name.
   */
  setBody(id, body) {
    if (typeof body === 'string') wasmOf(this).set_body(id, undefined, body);
    else if (body == null || typeof body === 'number') wasmOf(this).set_body(id, body);
    else throw refusal(`unit ${id}: body`, "a blocker's id or an object's name", body);
  }

  /**
   * The id of the blocker, or the name of the object, that a unit is.
   * @param {number} id
   */
  body(id) {
    return /** @type {number | string | undefined} */ (this.unit(id)?.body);
  }

  /**
   * Shows a unit to a team and its allies for a time, wherever it is and cloaked or not, as when it attacks from hiding.
   * @param {number} id
   * @param {number} team
   * @param {number} seconds
   */
  revealUnit(id, team, seconds) {
    wasmOf(this).reveal_unit(id, team, seconds);
  }
}
