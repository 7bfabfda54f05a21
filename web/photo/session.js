// Photo mode: ties the camera's controls, its labels and its shutter to the app.

import { core } from '../core/fogline.js';
import { readMesh } from '../level/mesh.js';
import { h, slot } from '../ui/dom.js';
import { createControls } from './controls.js';
import { createLabels } from './labels.js';
import { showScorecard } from './scorecard.js';
import { bestPlaced, clearShare, setOut, standBefore, standpoint } from './scout.js';
import { showMeshes, toMesh } from './subjects.js';
import { listenToViewfinder } from './viewfinder.js';

/** @import { Fogline } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */
/** @import { Figures, Shot } from './types.js' */

const DEGREES = 180 / Math.PI;
/** @type {Partial<Record<keyof Shot, [number, number]>>} */
const RANGES = {
  pitch: [-80, 80],
  fov: [6, 80],
  focus: [1, 400],
  fNumber: [1, 22],
  sunHeight: [3, 88],
  aside: [-150, 150],
};
/** Never repeats, so that no late answer is taken for a later shot's. */
let serial = 0;

export class PhotoSession {
  /** @type {Shot} */
  shot;
  /** The latest figures, and the serial of the shot that they are of. @type {{serial: number, subjects: Figures[]}} */
  figures = { serial: -1, subjects: [] };
  /** @type {import('./scout.js').Prop[]} */
  #props;
  #units;
  #open = new AbortController();
  /** @type {() => void} */
  #showControls;
  /** @type {() => void} */
  #showLabels;

  /**
   * @param {Fogline} api
   * @param {Notices} notices
   * @param {() => string[]} scriptNames Of the subjects of `setSubjects`, which come first.
   */
  constructor(api, notices, scriptNames) {
    this.api = api;
    this.notices = notices;
    const isOwn = (/** @type {{team: number}} */ { team }) => team === api.getSettings().team;
    this.#units = api
      .getUnits()
      .filter(isOwn)
      .map(({ id }) => id);
    if (this.#units.length === 0) throw new Error('Photo mode looks through a unit of your team: add one first.');
    const unit = api.selection().find(isOwn)?.id ?? bestPlaced(this.#units);
    const { props, aim } = setOut(unit);
    const { eye } = standpoint(unit);
    // An afternoon sun over the photographer's shoulder.
    const sun = { sunHeading: (Math.atan2(aim[2] - eye[2], aim[0] - eye[0]) * DEGREES + 490) % 360, sunHeight: 26 };
    this.shot = { unit, yaw: 0, pitch: 0, fov: 48, focus: 20, fNumber: 2.8, ...sun, overlay: false, aside: 0 };
    this.#props = [];
    this.#setProps(props);

    const { signal } = this.#open;
    const finder = h('div', { id: 'finder', tabindex: 0, role: 'application' });
    finder.ariaLabel =
      'Viewfinder. Arrows look, W A S D walk, plus and minus zoom, Space takes a picture, Escape leaves.';
    const [controls, labels] = [createControls(this), createLabels(this)];
    [this.#showControls, this.#showLabels] = [controls.show, labels.show];
    const layer = h('div', { id: 'photo' }, finder, labels.element, controls.element);
    listenToViewfinder(finder, this, signal);
    const unitName = (/** @type {number} */ id) => (this.#units.includes(id) ? 'Your unit' : 'Other unit');
    const stops = [
      api.on('level', () => this.close()),
      api.on('photo', (detail) => {
        if (!detail) return this.close();
        const names = [...scriptNames(), ...this.#props.map(({ name }) => name)];
        const named = detail.subjects.map((row, at) => ({
          ...row,
          name: row.unit === null ? names[at] : unitName(row.unit),
        }));
        this.figures = { serial: detail.serial, subjects: named };
        this.#showLabels();
      }),
    ];
    const opener = document.activeElement;
    signal.addEventListener('abort', () => {
      for (const stop of stops) stop();
      layer.remove();
      delete document.body.dataset.photo;
      if (opener instanceof HTMLElement) opener.focus();
    });
    document.body.dataset.photo = '';
    slot('stage').append(layer);
    core.setInput(false);
    finder.focus();
    this.#aim(aim);
  }

  /** @param {Partial<Shot>} changes Any but `aside` and `overlay` also steps back behind the camera. */
  set(changes) {
    if (this.#open.signal.aborted) return;
    const remeasure = Object.keys(changes).some((key) => key !== 'aside' && key !== 'overlay');
    const shot = { ...this.shot, ...(remeasure && { aside: 0 }), ...changes };
    const clamped = Object.entries(RANGES).map(([key, [min, max]]) => {
      return [key, Math.min(max, Math.max(min, Number(shot[/** @type {keyof Shot} */ (key)])))];
    });
    this.shot = { ...shot, ...Object.fromEntries(clamped) };
    if (remeasure) serial += 1;
    core.app().setShot(JSON.stringify({ ...this.shot, serial }));
    core.wake();
    this.#showControls();
    this.#showLabels();
  }

  /** @param {import('./scout.js').Prop[]} props */
  #setProps(props) {
    showMeshes(
      props.map(({ mesh }) => mesh),
      true,
    ).free();
    this.#props = props;
  }

  /** @param {number[]} point Turns to it and focuses on it. */
  #aim(point) {
    const [x, y, z] = standpoint(this.shot.unit).eye.map((value, axis) => point[axis] - value);
    this.set({
      yaw: Math.atan2(z, x) * DEGREES,
      pitch: Math.atan2(y, Math.hypot(x, z)) * DEGREES,
      focus: Math.hypot(x, y, z),
    });
  }

  /** Moves to the team's next unit, and sets the subjects out around it. */
  nextUnit() {
    const unit = this.#units[(this.#units.indexOf(this.shot.unit) + 1) % this.#units.length];
    const { props, aim } = setOut(unit);
    this.shot.unit = unit;
    this.#setProps(props);
    this.#aim(aim);
  }

  /**
   * @param {number} ahead In steps.
   * @param {number} right
   */
  walk(ahead, right) {
    const { unit, yaw } = this.shot;
    const { eye, stature } = standpoint(unit);
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of(yaw / DEGREES) * stature);
    core.app().photoWalk(unit, eye[0] + ahead * cos - right * sin, eye[2] + ahead * sin + right * cos);
    this.set({ unit });
  }

  /**
   * Focuses on the nearest subject at a point of the picture, or else on the level there.
   * @param {number} x From -1 to 1, as `y` is.
   * @param {number} y
   * @param {number} aspect
   */
  focusAt(x, y, aspect) {
    if (this.shot.aside) return this.set({ aside: 0 });
    const under = this.figures.subjects.filter(({ top, foot, share }) => {
      if (!top || !foot || !share) return false;
      return y <= top[1] && y >= foot[1] && Math.abs(x - top[0]) * aspect < (top[1] - foot[1]) * 0.3;
    });
    if (under.length) return this.set({ focus: Math.min(...under.map(({ depth }) => depth)) });
    const [yaw, pitch, half] = [this.shot.yaw, this.shot.pitch, this.shot.fov / 2].map((angle) => angle / DEGREES);
    const [right, up] = [x * aspect * Math.tan(half), y * Math.tan(half)];
    const flat = Math.cos(pitch) - up * Math.sin(pitch);
    const way = [
      flat * Math.cos(yaw) - right * Math.sin(yaw),
      Math.sin(pitch) + up * Math.cos(pitch),
      flat * Math.sin(yaw) + right * Math.cos(yaw),
    ];
    const [{ eye }, far] = [standpoint(this.shot.unit), 400];
    this.set({
      focus:
        far *
        clearShare(
          eye,
          eye.map((value, axis) => value + way[axis] * far),
        ),
    });
  }

  /** @param {File[]} files A GLB, glTF or OBJ, which becomes a subject. */
  async addModel(files) {
    if (files.length === 0) return;
    const { name } = files.find((file) => /\.(glb|gltf|obj)$/i.test(file.name)) ?? files[0];
    try {
      const read = toMesh(await readMesh(files), 'it');
      if (this.#open.signal.aborted) return;
      const { mesh, aim } = standBefore(read, this.shot.unit, this.shot.yaw / DEGREES);
      this.#setProps([...this.#props, { name, mesh }]);
      this.notices.hide('photo');
      this.#aim(aim);
    } catch (error) {
      this.notices.fail('photo', error, `${name} cannot be a subject`);
    }
  }

  async release() {
    this.set({ unit: this.shot.unit });
    const { signal } = this.#open;
    const picture = await this.api.screenshot();
    await core.until(() => this.figures.serial === serial || signal.aborted || undefined);
    if (!signal.aborted) await showScorecard(picture, this.figures.subjects, this.shot);
  }

  close() {
    if (this.#open.signal.aborted) return;
    this.#open.abort();
    core.app().setShot(undefined);
    this.#setProps([]);
    core.setInput(true);
  }
}

/** @param {ConstructorParameters<typeof PhotoSession>} page */
export function openPhotoMode(...page) {
  if (!('photo' in document.body.dataset)) new PhotoSession(...page);
}
