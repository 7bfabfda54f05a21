// Carries the scene and explored ground over a change of level or state.

/** @import { Fogline } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */

/**
 * Explored ground as it is now, with no wait for tiles or fades; nothing if no level is open.
 * @type {(api: Fogline) => Promise<Uint8Array | undefined>}
 */
export const exploredNow = (api) => api.saveExplored({ settle: false }).catch(() => undefined);

/**
 * Notes what stands on the level, and gives a function that puts it back once the level has been read again.
 * @param {Fogline} api
 * @param {Notices} notices
 */
export function carryOver(api, notices) {
  const [scene, explored] = [api.getScene(), exploredNow(api)];
  return async () => {
    if (JSON.stringify(api.getScene()) !== JSON.stringify(scene)) api.setScene(scene);
    const ground = await explored;
    try {
      if (ground) api.loadExplored(ground);
    } catch {
      // Explored ground means nothing on a level of another size.
    }
    const { min: [west = 0, , north = 0] = [], max: [east = 0, , south = 0] = [] } = api.level() ?? {};
    const strays = api.getUnits().filter(({ x, z }) => x < west || x > east || z < north || z > south).length;
    if (strays > 0) notices.show('strays', `Units that now stand outside the level: ${strays}.`, { tone: 'warning' });
  };
}
