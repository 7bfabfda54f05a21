// The calls of `window.fogline` for hiding and finding.
import { listJson } from './checks.js';

/** @import { Session } from './session.js' */
/** @import { Fogline } from './types.js' */

const LAST_TEAM = 15;

/** @type {(what: string, value: number, most?: number) => number} */
function whole(what, value, most = Number.MAX_SAFE_INTEGER) {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new RangeError(`${what} must be a whole number from 0 to ${most}, got ${String(value).slice(0, 40)}`);
}

/** @type {(what: string, value: number) => number} */
function amount(what, value) {
  if (Number.isFinite(value) && value >= 0) return value;
  throw new RangeError(`${what} must be a finite number from 0, got ${String(value).slice(0, 40)}`);
}

/**
 * @param {() => Session} session
 * @param {(call: (session: Session) => void) => void} act Runs a call now, or once the session has begun.
 */
export function sensesApi(session, act) {
  /** @satisfies {Partial<Fogline>} */
  const api = {
    setZones(zones) {
      const json = listJson('setZones', zones, ['id']);
      const isPoint = (/** @type {unknown} */ point) => Array.isArray(point) && point.length === 2;
      const faulty = zones.find(({ points }) => !Array.isArray(points) || !points.every(isPoint));
      if (faulty) throw new TypeError(`setZones: zone ${faulty.id} needs its points, as [[x, z], ...]`);
      act(({ app, levels }) => levels.edit('zones', () => app.setZones(json)));
    },
    getZones: () => JSON.parse(session().app.zones()),
    setLights(lights) {
      const json = listJson('setLights', lights, ['id', 'x', 'z', 'range']);
      act(({ app, levels }) => levels.edit('lights', () => app.setLights(json)));
    },
    getLights: () => JSON.parse(session().app.lights()),
    revealUnit(id, team, seconds) {
      whole('revealUnit: the id', id);
      whole('revealUnit: the team', team, LAST_TEAM);
      amount('revealUnit: seconds', seconds);
      act(({ app, levels }) => levels.append('revealUnit', () => app.revealUnit(id, team, seconds)));
    },
    contacts: (team) => JSON.parse(session().app.contacts(team == null ? undefined : whole('contacts: the team', team, LAST_TEAM))),
    seenBy: (id) => [...session().app.seenBy(whole('seenBy: the id', id))],
    outline(id, { targetHeight } = {}) {
      const height = targetHeight == null ? undefined : amount('outline: targetHeight', targetHeight);
      return JSON.parse(session().app.outline(whole('outline: the id', id), height));
    },
  };
  return api;
}
