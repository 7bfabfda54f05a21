// Leaves room: for the level on a phone, and for the page around an embed.

import { slot } from './dom.js';
import { onLegend } from './walls.js';

/** Tells the style sheet how much of the window's foot the open panel or the tour's card covers. */
export function keepLevelInView() {
  const [panel, story] = [slot('panel'), slot('story')];
  const observer = new ResizeObserver(() => {
    const covering = [story.querySelector('nav') && story, panel.querySelector('.lil-root:not(.lil-closed)') && panel];
    const height = covering.find((card) => card?.offsetHeight)?.offsetHeight ?? 0;
    document.body.style.setProperty('--covered', `${height}px`);
  });
  observer.observe(panel);
  observer.observe(story);
}

/**
 * Tells the scene what the header, the panel and the tools cover, so that a flat level opens clear of them.
 * @param {import('../core/types.js').Fogline} api
 */
export function reportInsets(api) {
  const [stage, header, panel, legend] = ['stage', 'header', 'panel', 'legend'].map(slot);
  const bar = /** @type {Element} */ (legend.nextElementSibling);
  const measure = () => {
    const [view, top, side, ...tools] = [stage, header, panel, legend, bar].map((card) => card.getBoundingClientRect());
    // The panel is beside the level only where it is open and leaves most of the width.
    const right = side.height > view.height / 3 && side.left > view.width / 3 ? view.right - side.left : 0;
    const bottom = Math.max(0, ...tools.filter(({ height }) => height > 0).map((card) => view.bottom - card.top));
    api.setInsets([0, top.bottom - view.top, right, bottom]);
  };
  const observer = new ResizeObserver(measure);
  for (const card of [stage, header, panel, legend, bar]) observer.observe(card);
  // At once, so that the camera is in its place when a script hears of the level.
  onLegend(api, measure);
  measure();
}

/** An embed takes the wheel and a swipe only after a click, so that a reader can scroll past it. */
export function letReadersScroll() {
  const { classList } = document.body;
  addEventListener('click', () => classList.add('entered'), true);
  addEventListener('blur', () => classList.remove('entered'));
  const isPassing = () => classList.contains('embed') && !classList.contains('entered');
  slot('stage').addEventListener('wheel', (event) => isPassing() && event.stopPropagation(), { capture: true, passive: true });
}
