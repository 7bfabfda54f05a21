// Keeps the last few local levels in IndexedDB, so that they survive a reload.

/** @import { Opened, Options } from './worker.js' */

/**
 * A local level: what is open, and the files that it can be read from again with other options.
 * @typedef {Opened & {name: string, files: [string, Blob][], options: Options}} LocalLevel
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
 * Stores `level`, and forgets the oldest beyond the last few.
 * @param {LocalLevel} level
 */
export async function keepLevel(level) {
  await transact('readwrite', (levels) => {
    levels.put({ ...level, savedAt: Date.now() });
    const ids = levels.index('savedAt').getAllKeys();
    ids.onsuccess = () => ids.result.slice(0, -KEPT).forEach((id) => levels.delete(id));
    return ids;
  });
}

/**
 * @param {string} [id] Without it, the level that was stored last.
 * @returns {Promise<LocalLevel | undefined>}
 */
export async function findLevel(id) {
  const key = id ?? (await transact('readonly', (levels) => levels.index('savedAt').getAllKeys())).at(-1);
  return key === undefined ? undefined : transact('readonly', (levels) => levels.get(key));
}
