// The handle between the two halves of a split view, and their labels.

/** @import { Fogline } from './types.js' */

const PILL = 'position:absolute;top:50%;padding:4px 10px;border-radius:14px;white-space:nowrap;';
const LABEL = `${PILL}transform:translateY(-50%);background:#0b101cd9;color:#fff;pointer-events:none;`;
const KEYS = { ArrowLeft: -0.02, ArrowRight: 0.02, PageDown: -0.1, PageUp: 0.1, Home: -1, End: 1 };

/**
 * @param {HTMLElement} parent
 * @param {string} style
 */
function add(parent, style) {
  const element = parent.appendChild(document.createElement('div'));
  element.style.cssText = style;
  return element;
}

/**
 * @param {{canvas: HTMLCanvasElement}} backend
 * @param {Fogline} fogline
 */
export function addDivider(backend, fogline) {
  const handle = document.createElement('div');
  handle.style.cssText =
    'position:absolute;width:28px;margin-left:-14px;cursor:ew-resize;touch-action:none;user-select:none;' +
    'font:13px system-ui,sans-serif;background:linear-gradient(#fff,#fff) center/2px 100% no-repeat';
  handle.tabIndex = 0;
  handle.title = 'Drag, or use the arrow keys, to compare the two kinds of sight';
  handle.setAttribute('role', 'slider');
  handle.setAttribute('aria-label', 'Divider of the split view');
  add(handle, `${PILL}left:50%;transform:translate(-50%,-50%);background:#fff;color:#111`).textContent = '↔';
  const left = add(handle, `${LABEL}right:40px`);
  const right = add(handle, `${LABEL}left:40px`);
  backend.canvas.after(handle);

  function show() {
    const { compare, divider, method, sampler } = fogline.getSettings();
    handle.hidden = compare === 'off';
    if (handle.hidden) return;
    const { canvas } = backend;
    handle.style.left = `${canvas.offsetLeft + divider * canvas.clientWidth}px`;
    handle.style.top = `${canvas.offsetTop}px`;
    handle.style.height = `${canvas.clientHeight}px`;
    handle.setAttribute('aria-valuenow', String(Math.round(divider * 100)));
    left.textContent = method === 'baked' && sampler !== 'map' ? sampler : String(method);
    right.textContent = compare;
  }

  /** @param {number} share */
  const moveTo = (share) => fogline.setSettings({ divider: Math.round(Math.max(0, Math.min(1, share)) * 1000) / 1000 });

  handle.addEventListener('pointerdown', (event) => handle.setPointerCapture(event.pointerId));
  handle.addEventListener('pointermove', (event) => {
    const box = backend.canvas.getBoundingClientRect();
    if (handle.hasPointerCapture(event.pointerId)) moveTo((event.clientX - box.left) / box.width);
  });
  handle.addEventListener('keydown', (event) => {
    const step = KEYS[/** @type {keyof typeof KEYS} */ (event.key)];
    if (!step) return;
    event.preventDefault();
    moveTo(fogline.getSettings().divider + step);
  });
  fogline.on('change', ({ keys }) => keys.length && show());
  const observer = new ResizeObserver(show);
  observer.observe(backend.canvas);
  fogline.on('backend', () => observer.observe(backend.canvas));
  show();
}
