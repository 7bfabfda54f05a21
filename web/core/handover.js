// Gives the app of another build all that one app holds, when the page falls back to WebGL2 while it runs.

/** @import { App } from './wasm.js' */
/** @import { Slot } from './types.js' */

/**
 * @param {App} from
 * @param {App} to
 * @param {Slot} slot
 * @param {string} [demo]
 */
function copyMap(from, to, slot, demo) {
  const [, total] = from.tileCounts(slot);
  if (total === 0) return;
  const files = new Map(from.mapFiles(slot));
  to.openMap(slot, /** @type {Uint8Array} */ (files.get('manifest.json')), from.levelBytes(), demo, slot !== 'main');
  for (let index = 0; index < total; index++) {
    const tile = files.get(from.tilePath(slot, index));
    if (tile) to.insertTile(slot, index, tile);
  }
}

/**
 * @param {App} from
 * @param {App} to
 * @param {import('./types.js').LevelInfo | null} level The one that is open.
 */
export function handOver(from, to, level) {
  to.setSettings(from.settings());
  if (!level) return;
  if (level.cellSize === null) to.openLevel(from.levelBytes(), JSON.stringify(level.bakeOptions));
  copyMap(from, to, 'main', level.source === 'demo' ? level.name : undefined);
  copyMap(from, to, 'variant');
  copyMap(from, to, 'compare');
  const art = from.art();
  if (art) to.showArt(...art);
  to.setScene(from.scene());
  to.loadExplored(from.saveExplored());
}
