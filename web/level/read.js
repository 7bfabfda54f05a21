// Reads files, or a level that is here already, as the next bake of the stored level that they belong to.

import { optionsJson } from '../common/bake.js';
import { answersTo, findLevel, succeed } from './store.js';
import { withWorker } from './workers.js';

/** @import { Files } from '../common/jobs.js' */
/** @import { Fogline } from '../core/types.js' */
/** @import { LocalLevel } from './store.js' */
/** @import { Opened, Options } from './worker.js' */

/** Flat maps, whose images are often larger than they are. */
const FLAT_MAP = /\.(tmx|tmj|ldtk|dd2vtt|df2vtt|uvtt|json)$/i;
/** What a flat map names, and can be opened without. */
const SIDECAR = /\.(png|jpe?g|webp|tsx|tsj|tx|tj|ldtkl)$/i;

/**
 * The folder's name, or else that of the largest file. A flat map goes before its images.
 * @param {[string, Blob][]} files
 */
function nameOf(files) {
  const isFlat = files.every(([path]) => FLAT_MAP.test(path) || SIDECAR.test(path));
  const maps = files.filter(([path]) => isFlat && FLAT_MAP.test(path));
  const [path] = (maps.length > 0 ? maps : files).reduce((largest, file) => (file[1].size > largest[1].size ? file : largest));
  return path.split('/')[0];
}

/**
 * A bake with its art, under an id that tells the art too: two pictures of one size give the very same map.
 * @param {Opened} opened
 * @param {Files} [art]
 * @returns {Opened}
 */
function withArt(opened, art = opened.art ?? []) {
  const checksums = art.map(([path]) => path.split('/')[1].slice(0, 8));
  const sum = [opened.id.slice(8), ...checksums].reduce((all, hex) => (all + parseInt(hex, 16)) >>> 0, 0);
  return { ...opened, art, id: opened.id.slice(0, 8) + sum.toString(16).padStart(8, '0') };
}

/**
 * Whether two levels have the same geometry, and differ in their art.
 * @param {LocalLevel} level
 * @param {LocalLevel} [other]
 */
export function differInArt(level, other) {
  const [paths, otherPaths] = [level, other].map((it) => it?.art?.map(([path]) => path).join());
  return Boolean(paths && otherPaths) && paths !== otherPaths && level.id.slice(0, 8) === other?.id.slice(0, 8);
}

/**
 * Whether `files` are some that `level` was opened without, and that its notes ask for.
 * @param {[string, Blob][]} files
 * @param {LocalLevel} level
 */
export function areMissedBy(files, level) {
  const lastPart = (/** @type {string} */ path) => path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  const given = new Set(level.files.map(([path]) => lastPart(path)));
  const said = level.notes.map(({ text }) => text.toLowerCase()).join();
  const isMissed = (/** @type {string} */ name) => !given.has(name) && (said.includes(`"${name}"`) || said.includes(`/${name}"`));
  const isFlat = level.files.some(([path]) => FLAT_MAP.test(path));
  return isFlat && files.every(([path]) => SIDECAR.test(path)) && files.some(([path]) => isMissed(lastPart(path)));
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
  const opened = withArt(await withWorker((call) => call('open', files, optionsJson(options)), signal));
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
 * @param {{api: Fogline, art: {files(): Promise<Files>}}} page
 * @param {LocalLevel | undefined} before Without it, a copy is made of the open level, which is not a local one.
 * @param {Options} options
 * @param {AbortSignal} signal
 * @returns {Promise<LocalLevel>}
 */
export async function readAgain({ api, art }, before, options, signal) {
  const { name = 'level', bakeOptions = {} } = before ?? api.level() ?? {};
  const files = before?.files ?? [];
  /** @type {Opened} */
  const opened = await withWorker(async (call) => {
    if (files.length > 0) return withArt(await call('open', files, optionsJson(options)));
    await call('startBake', { levelFile: before?.level ?? api.levelBytes() }, optionsJson({ ...bakeOptions, ...options }));
    return withArt(await call('emptyMap'), before ? before.art : await art.files());
  }, signal);
  const lineage = opened.lineage ?? before?.lineage ?? `copy of ${name}`;
  const stored = before ?? (await findLevel((other) => other.lineage === lineage));
  signal.throwIfAborted();
  return succeed({ ...opened, name, files, options, lineage }, stored);
}
