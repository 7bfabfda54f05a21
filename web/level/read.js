// Reads files, or a level that is here already, as the next bake of the stored level that they belong to.

import { optionsJson } from '../common/bake.js';
import { answersTo, findLevel, succeed } from './store.js';
import { withWorker } from './workers.js';

/** @import { Fogline } from '../core/types.js' */
/** @import { LocalLevel } from './store.js' */
/** @import { Opened, Options } from './worker.js' */

/**
 * The folder's name, or else that of the largest file.
 * @param {[string, Blob][]} files
 */
function nameOf(files) {
  const [path] = files.reduce((largest, file) => (file[1].size > largest[1].size ? file : largest));
  return path.split('/')[0];
}

/**
 * Reads files that were just given.
 * @param {[string, Blob][]} files
 * @param {Options | undefined} given Without them, a level that is stored keeps its own.
 * @param {AbortSignal} signal
 * @returns {Promise<LocalLevel>}
 */
export async function readFiles(files, given, signal) {
  const options = given ?? {};
  const opened = await withWorker((call) => call('open', files, optionsJson(options)), signal);
  const stored = await findLevel((other) => answersTo(other, opened.id) || (opened.lineage && other.lineage === opened.lineage));
  signal.throwIfAborted();
  const name = nameOf(files);
  const hasOwnOptions = !given && opened.tiles.length === 0 && stored && Object.keys(stored.options).length > 0;
  if (hasOwnOptions) return readFiles(files, stored.options, signal);
  if (opened.tiles.length === 0) return succeed({ ...opened, name, files, options }, stored);
  if (!stored) return { ...opened, name, files: [], options: {} };
  // The zip of a stored level: its files and options are still to be had.
  const isLatest = stored.id === opened.id;
  const known = { files: stored.files, options: isLatest ? stored.options : (stored.earlier?.[opened.id] ?? {}) };
  return succeed({ ...opened, ...known, name, applied: isLatest ? stored.applied : undefined }, stored);
}

/**
 * Reads a level with other options. One with no files is baked as it stands.
 * @param {Fogline} api
 * @param {LocalLevel | undefined} before Without it, a copy is made of the open level, which is not a local one.
 * @param {Options} options
 * @param {AbortSignal} signal
 * @returns {Promise<LocalLevel>}
 */
export async function readAgain(api, before, options, signal) {
  const { name = 'level', bakeOptions = {} } = before ?? api.level() ?? {};
  const files = before?.files ?? [];
  /** @type {Opened} */
  const opened = await withWorker(async (call) => {
    if (files.length > 0) return call('open', files, optionsJson(options));
    await call('startBake', { levelFile: before?.level ?? api.levelBytes() }, optionsJson({ ...bakeOptions, ...options }));
    return call('emptyMap');
  }, signal);
  const lineage = opened.lineage ?? before?.lineage ?? `copy of ${name}`;
  const stored = before ?? (await findLevel((other) => other.lineage === lineage));
  signal.throwIfAborted();
  return succeed({ ...opened, name, files, options, lineage }, stored);
}
