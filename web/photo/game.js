// The stealth game's bar: what to do or how it ended, Crouch and Restart.

import { button, h, slot } from '../ui/dom.js';

/** @import { Fogline, StealthGame, Unit } from '../core/types.js' */

const MESSAGES = {
  playing: ['Reach the gold ring', 'Click or tap to walk. Hide in bushes and the dark, and crouch in stripes.'],
  won: ['You made it', 'The intruder has reached the goal.'],
  lost: ['Caught', "A guard's meter has filled. Keep out of solid cones, and crouch in striped ones."],
};

/**
 * Puts the intruder and the patrols back where they start. What else was placed or built stays.
 * @param {Fogline} api
 */
function restart(api) {
  const { placed = [], removed = [], onlyPlaced, ...scene } = api.getScene();
  const guards = /** @type {Unit[]} */ (placed).filter(({ team }) => team !== 0);
  // A scene with no generated units has no start to go back to, so it gets the game's own cast.
  api.setScene(onlyPlaced ? scene : { ...scene, placed: guards, removed });
}

/**
 * @param {Fogline} api
 * @param {import('../ui/notices.js').Notices} notices
 * @returns {(game: StealthGame | null) => void}
 */
export function createGameBar(api, notices) {
  /** @type {StealthGame | null} */
  let shown = null;
  const toggle = () => notices.guard(() => api.setCrouching(!shown?.crouching));
  const [title, text] = [h('strong'), h('span', { class: 'muted' })];
  const crouch = button('Crouch', 'Crouch or stand up (C). Low cover hides one who crouches, but that is slow', toggle);
  const again = button('Restart', 'Start the game again', () => notices.guard(() => restart(api)));
  const message = h('p', { role: 'status' }, title, text);
  const bar = h('section', { id: 'game', 'aria-label': 'Stealth game', hidden: true }, message, crouch, again);
  crouch.setAttribute('aria-keyshortcuts', 'C');
  slot('foot').prepend(bar);

  // The key works wherever the focus is, since that stays on the preset's button until the first click.
  addEventListener('keydown', (event) => {
    const isTyped = event.target instanceof Element && event.target.closest('dialog, input, select, textarea');
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (shown && event.key.toLowerCase() === 'c' && isPlain && !isTyped) toggle();
  });

  return (game) => {
    if (JSON.stringify(game) === JSON.stringify(shown)) return;
    shown = game;
    bar.hidden = !game;
    if (!game) return;
    const state = game.outcome ?? 'playing';
    [title.textContent, text.textContent] = MESSAGES[state];
    bar.className = `card ${state}`;
    crouch.ariaPressed = String(game.crouching);
    again.classList.toggle('primary', state !== 'playing');
  };
}
