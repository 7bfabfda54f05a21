// Three armies that march in squads, and fight the enemies that their team can see.
import { around, CAMPS, CENTER, SIZE } from './level.js';

/** @import { Point } from 'fogline' */
/** @typedef {{id: number, team: number, x: number, z: number, health: number, goal: Point}} Soldier */

export const PLAYER = 0;
const SOLDIERS = 500;
const SQUAD = 12;
/** Metres a second, and the metres and the seconds in which one soldier brings another down. */
const SPEED = 5;
const WEAPON_RANGE = 14;
const SECONDS_TO_KILL = 4;

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);
/** @type {(place: Point, metres: number) => Point} */
function somewhereNear(place, metres) {
  const { x, z } = around(place, metres * Math.sqrt(Math.random()), Math.random());
  return { x: Math.min(Math.max(x, 1), SIZE - 1), z: Math.min(Math.max(z, 1), SIZE - 1) };
}

export class Match {
  /** @type {Soldier[]} Each at the index of its id. */
  soldiers = [];
  /** @type {Soldier[][]} */
  #squads = [];
  /** @type {Map<Soldier, Soldier | undefined>} */
  #targets = new Map();

  constructor() {
    for (let first = 0; first < SOLDIERS; first += SQUAD) {
      const team = this.#squads.length % CAMPS.length;
      const post = somewhereNear(CAMPS[team], 110);
      const squad = Array.from({ length: Math.min(SQUAD, SOLDIERS - first) }, (_, index) => {
        const place = somewhereNear(post, 9);
        return { id: first + index, team, ...place, health: 1, goal: place };
      });
      this.#squads.push(squad);
      this.soldiers.push(...squad);
    }
  }

  /**
   * Sends the player's army to a place.
   * @param {Point} place
   */
  order(place) {
    for (const soldier of this.soldiers) if (soldier.team === PLAYER) soldier.goal = somewhereNear(place, 30);
  }

  /**
   * Gives each of a team's soldiers an enemy within its weapon's range, if there is one.
   * @param {number} team
   * @param {number[]} visible The ids of the enemies that the team sees.
   */
  aim(team, visible) {
    const enemies = visible.map((id) => this.soldiers[id]);
    for (const soldier of this.soldiers) {
      if (soldier.team === team) this.#targets.set(soldier, enemies.find((enemy) => distance(soldier, enemy) < WEAPON_RANGE));
    }
  }

  /** @param {number} seconds */
  play(seconds) {
    for (const squad of this.#squads) {
      if (squad.some((soldier) => distance(soldier, soldier.goal) > 1)) continue;
      const post = somewhereNear(CENTER, SIZE / 2);
      for (const soldier of squad) soldier.goal = somewhereNear(post, 9);
    }
    for (const soldier of this.soldiers) {
      const target = this.#targets.get(soldier);
      if (target) {
        target.health -= seconds / SECONDS_TO_KILL;
        continue;
      }
      const share = Math.min((SPEED * seconds) / distance(soldier, soldier.goal) || 0, 1);
      soldier.x += (soldier.goal.x - soldier.x) * share;
      soldier.z += (soldier.goal.z - soldier.z) * share;
    }
    // The fallen start again from their camp.
    for (const soldier of this.soldiers) {
      if (soldier.health <= 0) Object.assign(soldier, somewhereNear(CAMPS[soldier.team], 14), { health: 1 });
    }
  }
}
