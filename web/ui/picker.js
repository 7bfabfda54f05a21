// Gets files from the visitor, by a dialog or by a drop.

import { h, slot } from './dom.js';

/**
 * Opens the browser's file dialog.
 * @param {{multiple?: boolean, folder?: boolean}} [options]
 * @returns {Promise<File[]>} Empty if it was cancelled.
 */
export function pickFiles({ multiple = true, folder = false } = {}) {
  return new Promise((resolve) => {
    const input = h('input', { type: 'file', multiple, webkitdirectory: folder });
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/**
 * Every file under `entry`, each named by its path.
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const children = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return (await Promise.all(children.map(filesIn))).flat();
    children.push(...batch);
  }
}

/**
 * Takes files and folders dropped anywhere on the page.
 * @param {(files: Promise<File[]>) => void} take
 */
export function acceptDrops(take) {
  const target = slot('drop');
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    target.hidden = false;
  });
  addEventListener('dragleave', (event) => event.relatedTarget || (target.hidden = true));
  addEventListener('drop', () => (target.hidden = true), { capture: true });
  addEventListener('drop', (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
    if (items.length === 0) return;
    event.preventDefault();
    const lists = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : [/** @type {File} */ (item.getAsFile())];
    });
    take(Promise.all(lists).then((files) => files.flat()));
  });
}
