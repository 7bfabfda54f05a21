// Keeps the last few local levels in IndexedDB, so that they survive a reload.

/** @import { Note } from '../common/jobs.js' */
/** @import { Opened, Options } from './worker.js' */

/**
 * A local level: what is open, and the files that it can be read from again with other options.
 * `earlier` has the options of the bakes that it has replaced, by their ids, which links may still name.
 * `levelNames` are those of its project's levels, which the import lists only until one is chosen.
 * @typedef {Opened & {name: string, files: [string, Blob][], options: Options, earlier?: Record<string, Options>,
 *   levelNames?: string[]}} LocalLevel
 */

const KEPT = 4;

/**
 * Runs `use` in one transaction, and gives the result of its request once that has committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(levels: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T>}
 */
async function transact(mode, use) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const request = indexedDB.open('fogline', 1);
    request.onupgradeneeded = () =>
      request.result.createObjectStore('levels', { keyPath: 'id' }).createIndex('savedAt', 'savedAt');
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction('levels', mode);
      const request = use(transaction.objectStore('levels'));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

/**
 * Stores `level` in place of other bakes of it, and forgets the oldest levels beyond the last few.
 * @param {LocalLevel} level
 */
export async function keepLevel(level) {
  await transact('readwrite', (levels) => {
    for (const id of Object.keys(level.earlier ?? {})) levels.delete(id);
    levels.put({ ...level, savedAt: Date.now() });
    const ids = levels.index('savedAt').getAllKeys();
    ids.onsuccess = () => ids.result.slice(0, -KEPT).forEach((id) => levels.delete(id));
    return ids;
  });
}

/**
 * The level that was stored last, of those that pass `test`. There is none where storage is denied.
 * @param {(level: LocalLevel) => unknown} [test]
 * @returns {Promise<LocalLevel | undefined>}
 */
export async function findLevel(test = () => true) {
  const all = await transact('readonly', (levels) => levels.index('savedAt').getAll()).catch(() => []);
  return all.map(upgrade).findLast(test);
}

/**
 * Version 1 of a record has its notes as plain text, and no lineage.
 * @param {Omit<LocalLevel, 'notes'> & {notes: (string | Note)[], warned?: boolean}} record
 * @returns {LocalLevel}
 */
function upgrade({ warned, ...record }) {
  return { ...record, notes: record.notes.map((note) => (typeof note === 'string' ? { text: note, warning: warned } : note)) };
}

/**
 * Whether `level` is the bake `id`, or has taken its place.
 * @param {LocalLevel} level
 * @param {string} id
 */
export const answersTo = (level, id) => level.id === id || Object.hasOwn(level.earlier ?? {}, id);

/** @type {(level?: LocalLevel) => string[]} What the option `level` can be, if that is known. */
export const levelNamesOf = (level) => level?.notes.find(({ option }) => option === 'level')?.choices ?? level?.levelNames ?? [];

/**
 * `level` as the next bake of `before`.
 * @param {LocalLevel} level
 * @param {LocalLevel} [before]
 * @returns {LocalLevel}
 */
export function succeed(level, before) {
  if (!before) return level;
  const earlier = { ...before.earlier, [before.id]: before.options };
  delete earlier[level.id];
  return { ...level, lineage: level.lineage ?? before.lineage, earlier, levelNames: levelNamesOf(before) };
}
