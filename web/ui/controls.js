// lil-gui controls, derived from the fields that Rust declares.

import { h, slot } from './dom.js';

/** @import { GUI, Controller } from 'lil-gui' */
/** @import { Field, Value } from '../core/types.js' */

/** Where a slider ends, for options whose limit is far above what is usual. Larger values can be typed. */
const SLIDER_ENDS = /** @type {Record<string, number>} */ ({
  range: 150,
  near: 20,
  detect: 60,
  radar: 150,
  jammer: 60,
  darkvision: 60,
  regrowth: 120,
  units: 500,
  enemies: 500,
  boxes: 200,
  cellSize: 8,
  eyeHeight: 30,
  targetHeight: 5,
  fanSamples: 65,
  directions: 720,
});
/** Beyond this span a slider is too coarse to be of use. */
const MAX_SLIDER_SPAN = 5000;
const PAUSE_MS = 350;

let described = 0;

/**
 * Gives a control its one line of explanation: for screen readers, as a tooltip, and at the panel's foot.
 * @param {Controller} controller
 * @param {string} help
 */
function explain(controller, help) {
  const row = controller.domElement;
  const id = `help-${(described += 1)}`;
  row.title = help;
  row.append(h('span', { id, hidden: true }, help));
  for (const input of row.querySelectorAll('input, select, button')) input.setAttribute('aria-describedby', id);
  for (const event of ['pointerenter', 'focusin']) row.addEventListener(event, () => (slot('hint').textContent = help));
  return controller;
}

/**
 * @param {GUI} gui
 * @param {Record<string, Value>} model
 * @param {Field} field
 */
function numberControl(gui, model, { key, kind, min = -Infinity, max = Infinity }) {
  const end = Math.min(max, SLIDER_ENDS[key] ?? max);
  const whole = kind === 'integer';
  const value = model[key];
  model[key] = 0; // lil-gui picks the control by the value's type, and the value may be null.
  const controller = gui.add(/** @type {Record<string, number>} */ (model), key);
  model[key] = value;
  const sliding = end - min <= MAX_SLIDER_SPAN;
  if (sliding) controller.min(!whole && min > 0 && min < 1 ? 0 : min).max(end);
  // lil-gui has no public way to let typed values pass the slider's end, or fall between its steps.
  const step = whole ? 1 : sliding ? 10 ** Math.floor(Math.log10((end - min) / 60)) : 0.1;
  Object.assign(controller, {
    _step: step,
    _stepExplicit: whole,
    _clamp: (/** @type {number} */ typed) => Math.min(max, Math.max(min, typed)),
  });
  return controller;
}

/**
 * @param {GUI} gui
 * @param {Record<string, Value>} model
 * @param {Field} field
 */
function controlFor(gui, model, field) {
  const { key, kind, choices = [] } = field;
  const auto = field.default === null ? { auto: null } : {};
  if (kind === 'number' || kind === 'integer') return numberControl(gui, model, field);
  if (kind === 'choice') return gui.add(model, key, { ...auto, ...Object.fromEntries(choices.map((c) => [c, c])) });
  if (kind === 'color') return gui.addColor(model, key);
  if (kind === 'switch' && field.default === null) return gui.add(model, key, { ...auto, on: true, off: false });
  if (kind === 'text') model[key] = String(model[key] ?? '');
  return gui.add(/** @type {Record<string, string>} */ (model), key);
}

/**
 * Adds the control for `field`, showing `model[field.key]`. An emptied box gives null where that means "auto".
 * @param {GUI} gui
 * @param {Record<string, Value>} model
 * @param {Field} field
 * @param {(value: Value) => void} commit
 * @param {{costly?: boolean}} [options] A costly option is committed only once its number is whole.
 */
export function addField(gui, model, field, commit, { costly = false } = {}) {
  model[field.key] ??= field.default;
  const controller = controlFor(gui, model, field).name(field.label).updateDisplay();
  const row = controller.domElement;
  row.dataset.key = field.key;
  if (field.unit) row.querySelector('.lil-name')?.setAttribute('data-unit', field.unit);

  const input = row.querySelector('input');
  if (input && field.default === null) {
    input.placeholder = 'auto';
    input.addEventListener('input', () => input.value === '' && controller.setValue(null));
  }

  const isNumber = field.kind === 'number' || field.kind === 'integer';
  if (input && isNumber) acceptDecimalComma(row, input);
  if (field.kind === 'text') controller.onFinishChange((/** @type {string | null} */ text) => commit(text || field.default));
  else if (input && isNumber && costly) commitWhenWhole(controller, input, commit);
  else controller.onChange(commit);
  return explain(controller, field.help);
}

/**
 * lil-gui would read "1,5" as 1.
 * @param {HTMLElement} row
 * @param {HTMLInputElement} input
 */
function acceptDecimalComma(row, input) {
  row.addEventListener('input', () => {
    if (!input.value.includes(',')) return;
    const caret = input.selectionEnd;
    input.value = input.value.replace(',', '.');
    input.setSelectionRange(caret, caret);
  }, true);
}

/**
 * Commits a number once its slider rests, or if it is being typed, on Enter or on leaving the box. Escape drops it.
 * @param {Controller} controller
 * @param {HTMLInputElement} input
 * @param {(value: Value) => void} commit
 */
function commitWhenWhole(controller, input, commit) {
  let [timer, committed] = [0, controller.getValue()];
  /** @type {Value | undefined} */
  let waiting;
  const isTyping = () => input.hasAttribute('data-typing');
  const flush = () => {
    clearTimeout(timer);
    const value = waiting;
    [waiting, committed] = [undefined, controller.getValue()];
    input.removeAttribute('data-typing');
    if (value !== undefined) commit(value);
  };
  input.addEventListener('focus', () => (committed = controller.getValue()));
  input.addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
    if (key === 'Escape') {
      controller.setValue(committed);
      waiting = undefined;
      return input.blur();
    }
    const types = key.length === 1 || key === 'Backspace' || key === 'Delete';
    if (types && !ctrlKey && !metaKey) input.toggleAttribute('data-typing', true);
    if (key === 'ArrowUp' || key === 'ArrowDown') input.removeAttribute('data-typing');
    if (isTyping()) clearTimeout(timer);
  });
  input.addEventListener('blur', flush);
  controller.onChange((/** @type {Value} */ value) => {
    clearTimeout(timer);
    waiting = value;
    if (!isTyping()) timer = setTimeout(flush, PAUSE_MS);
  });
}

/**
 * @param {GUI} gui
 * @param {string} label
 * @param {string} help
 * @param {() => unknown} run
 */
export function addAction(gui, label, help, run) {
  return explain(gui.add({ run }, 'run').name(label), help);
}

/**
 * Opens the folders around a control, and puts the focus on it.
 * @param {Controller} controller
 */
export function reveal(controller) {
  for (let gui = controller.parent; gui; gui = gui.parent) gui.open();
  /** @type {HTMLElement | null} */ (controller.domElement.querySelector('input, select'))?.focus();
}

/**
 * The folder of `gui` with this title, made closed if it is new.
 * @param {GUI} gui
 * @param {string} title Empty for `gui` itself.
 */
export function folder(gui, title) {
  if (!title) return gui;
  const known = gui.folders.find((child) => child._title === title);
  if (known) return known;
  const made = gui.addFolder(title).close();
  // A folder that slides open has a fixed height, and keeps it if one inside is opened meanwhile.
  made.openAnimated = made.open;
  return made;
}
