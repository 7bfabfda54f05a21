// The window that exports the classic texture array.

import GUI from 'lil-gui';
import { messageOf } from '../common/errors.js';
import { addField } from '../ui/controls.js';
import { button, dialog, download, h } from '../ui/dom.js';
import { withWorker } from './workers.js';
import { fileStem } from './zip.js';

/** @import { LevelPage } from './levels.js' */
/** @import { Options } from './worker.js' */

/**
 * Exports with the default options, shows the measured error, and offers the zip and a preview.
 * @param {LevelPage} page
 */
export async function openExport({ api, levels }) {
  const fields = await withWorker((call) => call('exportFields'));
  /** @type {Options} */
  const options = {};
  /** @type {Uint8Array} */
  let zip;
  let job = new AbortController();

  const report = h('p', { class: 'report', role: 'status' });
  const bar = h('progress', { 'aria-label': 'Exporting' });
  const controls = h('div');
  const name = `${fileStem(api)}-textures.zip`;
  const save = button('Save', `Save ${name}`, () => download(name, zip), { kind: 'primary' });
  const preview = button('Preview', 'Draw the fog from one distance a direction, as these textures hold it', () => {
    api.setSettings({ classic: true, method: 'baked' });
    shown.close();
  });
  const about = h('p', { class: 'muted' }, 'PNG atlases and raw bytes, with lookup shaders and test points.');
  const shown = dialog('Export the classic textures', about, controls, bar, report, h('div', { class: 'row' }, save, preview));
  shown.addEventListener('close', () => job.abort());

  async function run() {
    job.abort();
    const { signal } = (job = new AbortController());
    [save.disabled, bar.hidden, report.textContent] = [true, false, 'Exporting, and measuring the error…'];
    try {
      const files = await levels.mapFiles('exporting');
      const result = await withWorker((call) => call('exportTextures', files, api.settingsJson(), options), signal);
      [zip, report.textContent, save.disabled] = [result.zip, result.report, false];
    } catch (error) {
      if (signal.aborted) return;
      report.textContent = `The export failed: ${messageOf(error)}`;
    }
    bar.hidden = true;
  }

  const gui = new GUI({ container: controls, title: 'Options' });
  for (const field of fields) addField(gui, options, field, run, { costly: true });
  await run();
}
