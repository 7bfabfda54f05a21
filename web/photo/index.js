// Adds exposure to the page. Photo mode and the guards' meters are fetched when they are first used.

import { button, h, slot, svg } from '../ui/dom.js';
import { UNAVAILABLE, subjectsApi } from './subjects.js';

/** @import { Fogline } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */

const CAMERA = 'M2.5 6.5h3L7 4h6l1.5 2.5h3V16h-15zM10 8a3 3 0 100 6 3 3 0 000-6z';

/** @type {Promise<unknown> | undefined} */
let styled;
function loadStyle() {
  return (styled ??= new Promise((done) => {
    const href = new URL('photo.css', import.meta.url).href;
    document.head.append(h('link', { rel: 'stylesheet', href, onload: done, onerror: done }));
  }));
}

/**
 * Adds `setSubjects` and `measureExposure` at once.
 * @param {Fogline} api
 * @param {Notices} notices
 * @returns {() => void} Adds the interface, once the page has loaded.
 */
export function installPhoto(api, notices) {
  const subjects = subjectsApi(api);
  Object.assign(api, { setSubjects: subjects.set, measureExposure: subjects.measure });
  const available = () => api.stats().backend === 'webgpu';

  async function shoot() {
    if (!available()) return notices.show('photo', `Photo mode is unavailable. ${UNAVAILABLE}`, { tone: 'warning' });
    const [{ openPhotoMode }] = await Promise.all([import('./session.js'), loadStyle(), api.ready]);
    openPhotoMode(api, notices, subjects.names);
  }

  /** @type {Promise<(detail: import('./meters.js').Meters | null) => void> | undefined} */
  let meters;
  api.on('stealth', (detail) => {
    meters ??= Promise.all([import('./meters.js'), loadStyle()]).then(([module]) => module.createMeters(api, notices));
    meters.then((show) => show(detail)).catch((error) => notices.fail('stealth', error, 'The meters cannot be shown'));
  });

  return () => {
    const icon = svg(
      'svg',
      { class: 'glyph', viewBox: '0 0 20 20', 'aria-hidden': 'true' },
      svg('path', { d: CAMERA }),
    );
    const help = "Take pictures through a unit's eyes, scored by what is seen, lit and sharp";
    slot('actions').firstElementChild?.after(
      button('Photo', help, () => notices.guard(shoot), { icon, kind: 'quiet' }),
    );
  };
}
