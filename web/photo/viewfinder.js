// The pointer, the keys and dropped files in photo mode.

/** @import { Session } from './types.js' */

/** A press that moves less than this, in CSS pixels, is a click. */
const CLICK = 5;

/**
 * @param {HTMLElement} finder
 * @param {Session} session
 */
function listenToPointer(finder, session) {
  /** @type {{id: number, x: number, y: number, moved: number} | undefined} */
  let press;
  finder.onpointerdown = ({ pointerId, clientX, clientY }) => {
    press = { id: pointerId, x: clientX, y: clientY, moved: 0 };
    finder.setPointerCapture(pointerId);
  };
  finder.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (press?.id !== pointerId) return;
    const [right, down] = [clientX - press.x, clientY - press.y];
    press = { id: pointerId, x: clientX, y: clientY, moved: press.moved + Math.hypot(right, down) };
    if (press.moved < CLICK) return;
    const { yaw, pitch, fov, aside } = session.shot;
    const degrees = fov / finder.clientHeight;
    session.set(aside ? { aside: aside + right / 3 } : { yaw: yaw - right * degrees, pitch: pitch + down * degrees });
  };
  finder.onpointerup = ({ offsetX, offsetY }) => {
    const { clientWidth: width, clientHeight: height } = finder;
    if (press && press.moved < CLICK)
      session.focusAt((2 * offsetX) / width - 1, 1 - (2 * offsetY) / height, width / height);
    press = undefined;
  };
  finder.onpointercancel = () => (press = undefined);
  finder.onwheel = (event) => {
    event.preventDefault();
    session.set({ fov: session.shot.fov * 1.1 ** Math.sign(event.deltaY) });
  };
}

/**
 * @param {HTMLElement} finder
 * @param {Session} session
 */
function listenToKeys(finder, session) {
  finder.onkeydown = (event) => {
    const { yaw, pitch, fov } = session.shot;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      arrowleft: () => session.set({ yaw: yaw - fov / 12 }),
      arrowright: () => session.set({ yaw: yaw + fov / 12 }),
      arrowup: () => session.set({ pitch: pitch + fov / 12 }),
      arrowdown: () => session.set({ pitch: pitch - fov / 12 }),
      w: () => session.walk(1, 0),
      s: () => session.walk(-1, 0),
      a: () => session.walk(0, -1),
      d: () => session.walk(0, 1),
      '+': () => session.set({ fov: fov / 1.1 }),
      '=': () => session.set({ fov: fov / 1.1 }),
      '-': () => session.set({ fov: fov * 1.1 }),
      ' ': () => event.repeat || session.release(),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    session.notices.guard(action);
  };
}

/**
 * @param {HTMLElement} finder
 * @param {Session} session
 * @param {AbortSignal} signal Aborts when photo mode ends.
 */
export function listenToViewfinder(finder, session, signal) {
  listenToPointer(finder, session);
  listenToKeys(finder, session);
  const leave = (/** @type {KeyboardEvent} */ { key }) => key === 'Escape' && !document.querySelector('dialog[open]');
  addEventListener('keydown', (event) => leave(event) && session.close(), { signal });

  // The page would open a dropped file as a level.
  const take = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    finder.classList.toggle('dropping', event.type === 'dragover');
    if (event.type === 'drop') session.addModel([...event.dataTransfer.files]);
  };
  for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
    addEventListener(type, take, { signal, capture: true });
  }
}
