// The panel's folders for a level of one's own, and for saving and exporting it.

import { addAction, addField, folder, reveal } from '../ui/controls.js';
import { pickFiles } from '../ui/picker.js';
import { group } from '../ui/sections.js';
import { levelFields } from './notes.js';
import { levelNamesOf } from './store.js';
import { saveZip } from './zip.js';

/** @import { Controller, GUI } from 'lil-gui' */
/** @import { Field, Value } from '../core/types.js' */
/** @import { LevelPage } from './levels.js' */

/** @param {string} text An option as a note's cure or a script may give it. */
const typed = (text) => (/^(true|false)$/i.test(text) ? /true/i.test(text) : Number(text));

/**
 * Gives a function that shows a list of choices in place of a box of text, and with none, the box only if it is filled.
 * @param {Controller} box
 * @param {Field} field
 * @param {(value: Value) => void} commit
 */
function listInPlaceOf(box, field, commit) {
  /** @type {Record<string, Value>} */
  const model = {};
  const list = addField(box.parent, model, { ...field, kind: 'choice', choices: [] }, commit);
  return (/** @type {string[]} */ choices) => {
    model[field.key] = box.getValue() || choices[0] || '';
    box.show(choices.length === 0 && Boolean(box.getValue()));
    list.options(choices).show(choices.length > 0);
  };
}

/**
 * @param {GUI} gui
 * @param {LevelPage} page
 */
function addOptions(gui, { api, levels, notices }) {
  /** @type {Record<string, Value>} */
  const model = {};
  /** @type {Field[]} */
  const fields = [];
  const bakeFields = api.bakeFields();
  /** The folders that need the level's own files. @type {Set<GUI>} */
  const reading = new Set();
  let asked = false;
  /** The level for which the folder was last unfolded. @type {unknown} */
  let unfolded;

  /** @type {ReturnType<typeof listInPlaceOf> | undefined} */
  let showLevels;

  /** @param {Field} field */
  function add(field) {
    const { key } = field;
    const parent = folder(gui, field.group || 'Reading');
    const commit = (/** @type {Value} */ value) => levels.reload({ ...levels.options, [key]: value });
    fields.push(field);
    const control = addField(parent, model, field, commit, { costly: true });
    if (key === 'level') showLevels = listInPlaceOf(control, field, commit);
    return parent;
  }

  function refresh() {
    const applied = { ...levels.current?.applied, ...api.level()?.bakeOptions };
    for (const { key, kind, default: usual } of fields) {
      const value = levels.options[key] ?? applied[key] ?? usual;
      const isTyped = typeof value === 'string' && (kind === 'switch' || kind === 'number');
      model[key] = isTyped ? typed(value) : typeof value === 'object' && value ? String(value) : value;
    }
    for (const controller of gui.controllersRecursive()) controller.updateDisplay();
    showLevels?.(levelNamesOf(levels.current));
    for (const parent of reading) parent.show(Boolean(levels.current?.files.length));
  }

  /** Shows the options that suit newly given files, once. */
  function unfold() {
    const { current } = levels;
    if (reading.size === 0 || !current?.files.length || (current.lineage ?? current.id) === unfolded) return;
    // The panel itself stays shut where it is, since on a phone it would cover the level.
    gui.open().parent.open();
    unfolded = current.lineage ?? current.id;
    for (const parent of reading) parent.open(parent._title === current.group);
  }

  async function addLevelOptions() {
    const before = gui.folders[0].domElement;
    for (const field of await levelFields()) reading.add(add(field));
    for (const parent of reading) before.before(parent.domElement);
    refresh();
    unfold();
  }

  bakeFields.forEach(add);
  api.on('level', refresh);
  levels.addEventListener('change', () => {
    refresh();
    unfold();
    if (asked || !levels.current?.files.length) return;
    asked = true;
    addLevelOptions().catch((error) => {
      asked = false;
      notices.fail('import', error);
    });
  });
  levels.addEventListener('reveal', (event) => {
    gui.controllersRecursive().filter(({ property }) => property === /** @type {CustomEvent} */ (event).detail).forEach(reveal);
  });
  refresh();
}

/**
 * @param {GUI} gui
 * @param {LevelPage} page
 */
export function addLevelFolders(gui, page) {
  const { levels, notices } = page;
  /** @type {(title: string, label: string, help: string, run: () => unknown) => void} */
  const action = (title, label, help, run) => void addAction(group(gui, title), label, help, () => notices.guard(run));

  action('Your level', 'Pick files', 'Open a heightmap, mesh, flat map, picture or saved zip. Nothing is uploaded.', () =>
    levels.offer(pickFiles()),
  );
  action('Your level', 'Pick a folder', 'Open a baked map, or a level with the files beside it.', () =>
    levels.offer(pickFiles({ folder: true })),
  );
  action('Your level', 'Reopen the last', 'Open the level that this browser stored last.', () => levels.reopen());
  addOptions(group(gui, 'Your level'), page);

  action('Take it with you', 'Save zip', 'Save the level, its map and the settings, for this page or the command.', () =>
    saveZip(page),
  );
  action('Take it with you', 'Export textures', 'Make the classic RGBA8 array, with shaders and test points.', async () =>
    (await import('./export.js')).openExport(page),
  );
}
