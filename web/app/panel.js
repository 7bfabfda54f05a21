// The panel: every setting, the presets, the selected units, and what can be saved.

import GUI from 'lil-gui';
import { loadExplored } from '../level/saves.js';
import { addAction, addField } from '../ui/controls.js';
import { download, slot } from '../ui/dom.js';
import { pickFiles } from '../ui/picker.js';
import { addSections, group } from '../ui/sections.js';
import { onFrames } from '../ui/status.js';

/** @import { Field, Fogline, Value } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */

const TOP = ['sigma', 'iterations', 'range', 'angle'];
/** Settings that reallocate, respawn or bake. */
const COSTLY = /^(resolution|units|enemies|teams|boxes|directions|fan.*)$/;

/** @type {(key: string, label: string, help: string, rest: Partial<Field>) => Field} */
const unitField = (key, label, help, rest) => ({ key, label, help, group: '', default: null, kind: 'number', ...rest });

/** @type {Partial<Field>} */
const REACH = { default: 0, min: 0, max: 2000, unit: 'm' };

/** A typed body: digits are a box's id. @type {(text: string) => Value} */
const bodyOf = (text) => (/^\d+$/.test(text) ? Number(text) : text || null);

/**
 * What a unit can have of its own. Those that override a setting take its range.
 * @param {Fogline} api
 */
function unitFields(api) {
  const all = [...api.fields(), ...api.bakeFields()];
  const overrides = ['range', 'angle', 'near', 'eyeHeight', 'targetHeight', 'threshold'].map((key) => {
    const field = /** @type {Field} */ (all.find((other) => other.key === key));
    return { ...field, default: null, help: `${field.label} of these units; empty follows the general setting.` };
  });
  return [
    unitField('heading', 'Heading', 'Where they face, from +X towards +Z.', { default: 0, min: 0, max: 360, unit: '°' }),
    unitField('elevation', 'Elevation', 'The height of their feet, on any floor or in the air; empty is on the ground.', { min: -10_000, max: 10_000, unit: 'm' }),
    ...overrides,
    unitField('givesSight', 'Gives sight', 'They clear the fog for their team.', { kind: 'switch', default: true }),
    unitField('hidesInFog', 'Hides in fog', 'Other teams must see them to know of them.', { kind: 'switch', default: true }),
    unitField('cloaked', 'Cloaked', 'They show only to a team that both sees and detects them.', { kind: 'switch', default: false }),
    unitField('detect', 'Detect', 'Cloaked units show within this range: the violet ring.', REACH),
    unitField('radar', 'Radar', 'Unseen enemies within this range are blips: the amber ring.', REACH),
    unitField('jammer', 'Jammer', 'Friends within this range stay off radar: the cyan ring.', REACH),
    unitField('darkvision', 'Darkvision', 'How far they see with no light, in Darkness.', REACH),
    unitField('body', 'Body', 'The id of the box, or the name of the object, that they are. It never blocks their sight.', { kind: 'text', default: '' }),
  ];
}

/** @type {(gui: GUI, api: Fogline, notices: Notices) => void} */
function addSelection(gui, api, notices) {
  /** @type {Record<string, Value>} */
  const model = {};
  const fields = unitFields(api);
  for (const field of fields) {
    const read = (/** @type {Value} */ value) => (field.key === 'body' ? bodyOf(String(value).trim()) : value);
    addField(gui, model, field, (value) => notices.guard(() => api.editSelection({ [field.key]: read(value) })));
  }
  const refresh = () => {
    const [unit] = /** @type {Record<string, Value>[]} */ (api.selection());
    gui.show(Boolean(unit));
    for (const { key, default: usual } of fields) model[key] = unit?.[key] ?? usual;
    model.heading = Math.round(((Number(model.heading) % 360) + 360) % 360);
    for (const controller of gui.controllers) controller.updateDisplay();
  };
  api.on('select', refresh);
  api.on('level', refresh);
  // Units turn as they walk or are dragged. A number that is being typed is left alone.
  const follow = () => gui._hidden || gui.domElement.querySelector('input:focus') || refresh();
  api.on('change', ({ scene, camera }) => scene && !camera && follow());
  onFrames(api, follow);
  gui.hide();
}

/** @type {(gui: GUI, api: Fogline, notices: Notices) => void} */
function addSettings(gui, api, notices) {
  const model = { ...api.getSettings() };
  const fields = api.fields().filter(({ key }) => key !== 'tool');
  /** @param {string[]} keys */
  const refresh = (keys) => {
    const settings = api.getSettings();
    for (const key of keys) {
      // With no demo level shown as chosen, any of them can be picked.
      const elsewhere = key === 'level' && (settings.map || api.level()?.source === 'local');
      model[key] = elsewhere ? 'your own' : settings[key];
      controllers.get(key)?.updateDisplay();
    }
  };
  /** @param {Field} field */
  const add = (field) => {
    const { key } = field;
    const commit = (/** @type {Value} */ value) =>
      notices.guard(() => api.setSettings({ [key]: value })).then(() => refresh([key]));
    const parent = TOP.includes(key) ? gui : group(gui, field.group || 'Level');
    return addField(parent, model, field, commit, { costly: COSTLY.test(key) });
  };

  const controllers = new Map(fields.filter(({ key }) => TOP.includes(key)).map((field) => [field.key, add(field)]));
  addSections(gui);
  for (const { name, label, help } of api.presets()) {
    addAction(group(gui, 'Presets'), label, help, () => notices.guard(() => api.applyPreset(name)));
  }
  addSelection(group(gui, 'Selected units'), api, notices);
  for (const field of fields) if (!controllers.has(field.key)) controllers.set(field.key, add(field));
  api.on('change', ({ keys }) => keys.length > 0 && refresh(keys));
  api.on('level', () => refresh(['level']));
}

/**
 * Builds the panel.
 * @param {Fogline} api
 * @param {Notices} notices
 */
export function createPanel(api, notices) {
  const gui = new GUI({ container: slot('controls'), title: 'Tune the fog' });
  if (matchMedia('(max-width: 720px), (max-height: 440px)').matches) gui.close();
  addSettings(gui, api, notices);

  /** @type {(title: string, label: string, help: string, run: () => unknown) => void} */
  const action = (title, label, help, run) => void addAction(group(gui, title), label, help, () => notices.guard(run));
  action('Memory', 'Forget explored', 'Make all ground unexplored again.', () => api.resetExplored());
  action('Memory', 'Save explored', 'Save what every team has explored as a file.', async () => {
    download('explored.fog', await api.saveExplored());
  });
  action('Memory', 'Load explored', 'Bring back explored ground from a saved file.', async () => {
    const [file] = await pickFiles({ multiple: false });
    if (!file) return;
    await loadExplored(api, file);
    notices.show('import', 'Loaded the explored ground.', { brief: true });
  });
  action('Measure', 'Pass timings', 'Show what each pass costs on this GPU.', () => slot('status').querySelector('summary')?.click());
  action('Measure', 'Benchmark', 'Plot time against viewers for each method on this GPU.', async () => {
    (await import('../ui/benchmark.js')).openBenchmark(api);
  });
  action('Take it with you', 'Save settings', 'Save the settings file that the library and every binding load.', () => {
    download('settings.json', api.settingsJson());
  });
  return gui;
}
