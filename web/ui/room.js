// Leaves room: for the level on a phone, and for the page around an embed.

import { slot } from './dom.js';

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

/** An embed takes the wheel and a swipe only after a click, so that a reader can scroll past it. */
export function letReadersScroll() {
  const { classList } = document.body;
  addEventListener('click', () => classList.add('entered'), true);
  addEventListener('blur', () => classList.remove('entered'));
  const isPassing = () => classList.contains('embed') && !classList.contains('entered');
  slot('stage').addEventListener('wheel', (event) => isPassing() && event.stopPropagation(), { capture: true, passive: true });
}
