// What the importer says, in the page's terms: controls in place of flags, and cures as buttons.

import GUI from 'lil-gui';
import { messageOf } from '../common/errors.js';
import { addField } from '../ui/controls.js';
import { button, dialog, h } from '../ui/dom.js';
import { withWorker } from './workers.js';

/** @import { Note } from '../common/jobs.js' */
/** @import { Field, Fogline } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */
/** @import { Options } from './worker.js' */

/** @typedef {{set: (key: string, value: string) => unknown, reveal: (key: string) => unknown}} Panel Sets or shows an option. */

/** Buttons that say more than the option that they set. @type {Record<string, string | undefined>} */
const CURES = { keep: 'Keep them', 'floor=all': 'Use every floor', 'picture=true': 'Open it as a picture' };
/** Beyond this many, a note's choices are a list and not buttons. */
const MAX_BUTTONS = 12;

/** @type {Promise<Field[]> | undefined} */
let fetched;

/** The level options. They are declared in the worker's module, which a visitor without a level never fetches. */
export function levelFields() {
  fetched ??= withWorker((call) => call('levelFields'));
  fetched.catch(() => (fetched = undefined));
  return fetched;
}

/**
 * The level options, if they can be had, and the bake options.
 * @param {Fogline} api
 */
export const allFields = async (api) => [...(await levelFields().catch(() => [])), ...api.bakeFields()];

/** @param {Field} field */
const flagOf = ({ key }) => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/**
 * `text` with the label of each control in place of its flag or key, and the fields that it names.
 * @param {string} text
 * @param {Field[]} fields
 */
export function inPanelTerms(text, fields) {
  /** @type {Field[]} */
  const named = [];
  const worded = text.replace(/(use )?(--[a-z-]*[a-z])( (?!or\b|and\b)(?=[\w-]))?|^(\w+)(?=: )/g, (whole, use, flag, space = '', key) => {
    const field = fields.find((other) => flagOf(other) === flag || other.key === key);
    if (!field) return whole;
    named.push(field);
    if (!use) return `“${field.label}”${space}`;
    return field.kind === 'switch' ? `turn on “${field.label}”${space}` : `set “${field.label}”${space && ' to '}`;
  });
  return { text: worded, named };
}

/**
 * Controls that each set `field` to one of `choices`.
 * @param {Field} field
 * @param {string[]} choices
 * @param {Panel} panel
 */
function choiceControls({ key, label }, choices, panel) {
  if (choices.length <= MAX_BUTTONS) return choices.map((choice) => button(choice, `Set ${label} to this`, () => panel.set(key, choice)));
  const list = h('select', { class: 'button', 'aria-label': label }, ...[`${label}…`, ...choices].map((choice) => h('option', {}, choice)));
  list.onchange = () => list.selectedIndex > 0 && panel.set(key, choices[list.selectedIndex - 1]);
  return [list];
}

/**
 * The lines of a notice for `notes`: each with buttons for its choices or its cure, or for its control if it is a warning.
 * @param {Note[]} notes
 * @param {Field[]} fields
 * @param {Panel} panel
 */
function noteLines(notes, fields, panel) {
  return notes.toSorted((a, b) => Number(Boolean(b.warning)) - Number(Boolean(a.warning))).flatMap(({ text, warning, option, cure, choices }) => {
    const field = fields.find(({ key }) => key === option);
    const line = inPanelTerms(text, fields).text;
    if (field && choices?.length) return [line, h('div', { class: 'row' }, ...choiceControls(field, choices, panel))];
    if (!field || !(cure || warning)) return [line];
    const { key, kind, label, help } = field;
    const action = kind === 'switch' ? `Turn ${cure === 'true' ? 'on' : 'off'} ${label}` : `Set ${label} to ${cure?.slice(0, 40)}`;
    const control = cure
      ? button(CURES[key] ?? CURES[`${key}=${cure}`] ?? action, help, () => panel.set(key, cure))
      : button(`Change ${label}`, help, () => panel.reveal(key));
    return [line, h('div', { class: 'row' }, control)];
  });
}

/**
 * Shows what an import assumed or found wrong.
 * @param {Notices} notices
 * @param {Note[]} notes
 * @param {Field[]} fields
 * @param {Panel} panel
 */
export function showNotes(notices, notes, fields, panel) {
  const where = notes.some(({ option }) => option) ? ['Those controls are in the panel, under “Your level”.'] : [];
  const tone = notes.some(({ warning }) => warning) ? 'warning' : 'info';
  notices.show('notes', [...noteLines(notes, fields, panel), ...where], { tone });
}

/**
 * Shows why files were refused. If an option could mend that, offers a window to set it in.
 * @param {Notices} notices
 * @param {unknown} error
 * @param {Field[]} fields
 * @param {{options: Options, retry: (options: Options) => unknown}} [refused]
 */
export function showRefusal(notices, error, fields, refused) {
  const { text, named } = inPanelTerms(messageOf(error), fields);
  const groups = new Set(named.map(({ group }) => group));
  const mend = () => refused && askForOptions(text, fields.filter(({ group }) => groups.has(group)), refused);
  const actions = refused && groups.size > 0 ? [button('Set its options', 'Open these files with other options', mend)] : [];
  notices.show('import', text, { tone: 'error', actions });
}

/**
 * @param {string} refusal
 * @param {Field[]} fields
 * @param {{options: Options, retry: (options: Options) => unknown}} refused
 */
function askForOptions(refusal, fields, { options, retry }) {
  const [chosen, model, controls] = [{ ...options }, { ...options }, h('div')];
  const open = button('Open', 'Read the files with these options', () => {
    shown.close();
    retry(chosen);
  }, { kind: 'primary' });
  const shown = dialog('Options for this level', h('p', { class: 'muted' }, refusal), controls, open);
  const gui = new GUI({ container: controls, title: 'Options' });
  for (const field of fields) addField(gui, model, field, (value) => (chosen[field.key] = value));
}
