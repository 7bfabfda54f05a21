// Turns mouse, pen and touch on the canvas into the app's gestures.

/** @import { App } from './wasm.js' */
/** @typedef {{x: number, y: number}} Point In CSS pixels, from the canvas's top left corner. */
/** @typedef {'pan' | 'orbit' | 'drag' | 'minimap' | 'marquee' | 'pinch'} Gesture */

/** How far a press may wander and still be a click, and how far it may miss a unit, in CSS pixels. */
const SLOP = { mouse: 4, touch: 10 };
const REACH = { mouse: 10, touch: 24 };
const DEGREES_PER_PIXEL = 0.3;
const WHEEL_LINE = 32;
/** Degrees that two fingers twist or tilt by before the camera follows, so that a plain pinch leaves a map upright. */
const PINCH_SLOP = 12;

/**
 * Whether a tool takes a drag on the ground.
 * @param {string} tool
 */
export const isPen = (tool) => tool.startsWith('draw') || tool === 'brush' || tool === 'forest';

/**
 * @param {HTMLCanvasElement} canvas
 * @param {App} app
 * @param {{enabled: () => boolean, tool: () => string, acted: () => void}} host
 */
export function listenToPointers(canvas, app, host) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{gesture: Gesture, start: Point, kind: 'mouse' | 'touch', moved: boolean, turned: [number, number]} | null} */
  let press = null;
  const marquee = document.createElement('div');
  marquee.style.cssText =
    'position:fixed;display:none;pointer-events:none;border:1px solid #bfe3ff;background:#6cb8ff26';
  canvas.after(marquee);
  canvas.style.touchAction = 'none';

  /** @param {MouseEvent} event */
  function pointOf(event) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /**
   * @param {Point} point
   * @returns {[number, number]}
   */
  const ndc = ({ x, y }) => [(x / canvas.clientWidth) * 2 - 1, 1 - (y / canvas.clientHeight) * 2];
  const reach = (/** @type {'mouse' | 'touch'} */ kind) => (REACH[kind] * 2) / canvas.clientHeight;

  /**
   * @param {Point} a
   * @param {Point} b
   */
  function showMarquee(a, b) {
    const { left, top } = canvas.getBoundingClientRect();
    Object.assign(marquee.style, {
      display: 'block',
      left: `${left + Math.min(a.x, b.x)}px`,
      top: `${top + Math.min(a.y, b.y)}px`,
      width: `${Math.abs(a.x - b.x)}px`,
      height: `${Math.abs(a.y - b.y)}px`,
    });
  }

  /**
   * One of two fingers has moved: spreading zooms, twisting orbits, and sliding both up or down tilts. With a
   * pen, which takes the drag of one finger, sliding pans.
   * @param {Point} from
   * @param {Point} to
   * @param {Point} other
   * @param {[number, number]} turned The yaw and the pitch so far, up to the slop.
   */
  function pinch(from, to, other, turned) {
    const [before, after] = [from, to].map(({ x, y }) => ({
      length: Math.max(1, Math.hypot(x - other.x, y - other.y)),
      angle: (Math.atan2(y - other.y, x - other.x) * 180) / Math.PI,
    }));
    const twist = ((after.angle - before.angle + 540) % 360) - 180;
    const [was, middle] = [from, to].map(({ x, y }) => ndc({ x: (x + other.x) / 2, y: (y + other.y) / 2 }));
    app.zoom(before.length / after.length, ...middle);
    if (isPen(host.tool())) return app.pan(...was, ...middle);
    const [yaw, pitch] = [-twist, ((to.y - from.y) / 2) * DEGREES_PER_PIXEL].map((degrees, axis) => {
      if (Math.abs(turned[axis]) < PINCH_SLOP) turned[axis] += degrees;
      return Math.abs(turned[axis]) < PINCH_SLOP ? 0 : degrees;
    });
    app.orbit(yaw, pitch);
  }

  /** @param {PointerEvent} event */
  function down(event) {
    const start = pointOf(event);
    const kind = event.pointerType === 'mouse' ? 'mouse' : 'touch';
    pointers.set(event.pointerId, start);
    // A pointer that a script made up cannot be captured.
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    /** @type {Gesture} */
    let gesture = isPen(host.tool()) && !event.ctrlKey ? 'pan' : 'orbit';
    if (pointers.size > 1) {
      gesture = 'pinch';
      marquee.style.display = 'none';
      app.release(false);
    } else if (event.button === 0 && (isPen(host.tool()) || !event.altKey) && !event.ctrlKey) {
      const grabbed = app.grab(...ndc(start), reach(kind));
      const selects = (event.shiftKey && !isPen(host.tool())) || (!grabbed && host.tool() === 'marquee');
      gesture = selects && grabbed !== 'minimap' ? 'marquee' : (grabbed ?? 'pan');
    }
    press = { gesture, start, kind, moved: gesture === 'pinch' || gesture === 'minimap', turned: [0, 0] };
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const to = pointOf(event);
    const last = pointers.get(event.pointerId);
    if (!press || !last) {
      canvas.style.cursor = app.hover(...ndc(to), reach('mouse'));
      return;
    }
    const { gesture, start, kind, moved } = press;
    if (!moved && Math.hypot(to.x - start.x, to.y - start.y) < SLOP[kind]) return;
    press.moved = true;
    pointers.set(event.pointerId, to);
    if (gesture === 'pan') app.pan(...ndc(last), ...ndc(to));
    if (gesture === 'orbit') app.orbit((to.x - last.x) * DEGREES_PER_PIXEL, (to.y - last.y) * DEGREES_PER_PIXEL);
    if (gesture === 'drag' || gesture === 'minimap') app.dragTo(...ndc(to));
    if (gesture === 'marquee') showMarquee(start, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (gesture === 'pinch' && other) pinch(last, to, other, press.turned);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (!pointers.delete(event.pointerId) || !press || pointers.size) return;
    const { gesture, start, kind, moved } = press;
    press = null;
    marquee.style.display = 'none';
    app.release(event.type === 'pointerup');
    if (event.type === 'pointercancel') return;
    if (moved && gesture === 'marquee') app.selectBox(...ndc(start), ...ndc(pointOf(event)));
    if (!moved && event.button === 2 && !app.stopDrawing()) app.order(...ndc(start));
    if (!moved && event.button === 0) app.click(...ndc(start), reach(kind), event.shiftKey);
  }

  /** @param {WheelEvent} event */
  function wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE : 1);
    // A pinch on a touchpad comes as small wheel steps with Ctrl held.
    const exponent = pixels * (event.ctrlKey ? 0.01 : 0.0012);
    app.zoom(Math.exp(Math.max(-0.5, Math.min(0.5, exponent))), ...ndc(pointOf(event)));
  }

  const handlers = { pointerdown: down, pointermove: move, pointerup: up, pointercancel: up, pointerleave: () => app.leave(), wheel };
  for (const [type, handle] of Object.entries(handlers)) {
    const listener = (/** @type {any} */ event) => {
      if (!host.enabled() && handle !== up) return;
      app.setFreehand(event.shiftKey || event.altKey);
      handle(event);
      host.acted();
    };
    canvas.addEventListener(type, listener, { passive: false });
  }
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
}
