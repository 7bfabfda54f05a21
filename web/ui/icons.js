// Line icons on a 20 × 20 grid.

import { svg } from './dom.js';

const PATHS = {
  select: 'M5 3l11 7-5 1.5L8.5 17z',
  marquee: 'M3 6V3h3m3 0h2m3 0h3v3m0 3v2m0 3v3h-3m-3 0H9m-3 0H3v-3m0-3V9',
  unit: 'M10 3a3 3 0 100 6 3 3 0 000-6zM4 17c0-7 12-7 12 0z',
  enemy: 'M10 5a5 5 0 100 10 5 5 0 000-10zM10 2v5m0 6v5M2 10h5m6 0h5',
  tower: 'M5 3v5l2 1-1 8h8l-1-8 2-1V3m-5 0v2.5M5 5.5h10',
  flyer: 'M18 3L2 9l6 3 3 6zM8 12l10-9',
  box: 'M10 2l7 4v8l-7 4-7-4V6zM3 6l7 4 7-4m-7 4v8',
  door: 'M5 17V3h10v14M2.5 17h15M12 10v1',
  smoke: 'M6 15a3.5 3.5 0 01-.5-7 4.6 4.6 0 019 0 3.5 3.5 0 01-.5 7z',
  flare: 'M10 7a3 3 0 100 6 3 3 0 000-6zM10 2v2m0 12v2M2 10h2m12 0h2M4.3 4.3l1.4 1.4m8.6 8.6l1.4 1.4m0-11.4l-1.4 1.4m-8.6 8.6l-1.4 1.4',
  breach: 'M2 16V5h5l1 4-2 2 2 5zM18 16V5h-6l1 3-1.5 3 2.5 5z',
  build: 'M2.5 10L10 3l7.5 7M4.5 8.5V17h11V8.5M8.5 17v-5h3v5',
  plant: 'M10 2L6 8h2l-4 6h12l-4-6h2zM10 14v4',
  fell: 'M3 17.5L13.5 4M9.5 5l2.5 2 3 5.5c1.8-.8 3-2.5 3-4.5l-5.5-2L11 3.5z',
  dig: 'M14.5 2.5l3 3M16 4l-7.5 7.5M6 9l5 5-2.5 2.5c-1.5 1.3-3.5 1.2-5.5.5-.7-2-.8-4 .5-5.5z',
  brush: 'M5 16a3 3 0 01-.8-5.8A3.2 3.2 0 017.5 7a3 3 0 015.4.2 3.2 3.2 0 013 3A3 3 0 0115 16zM10 16v-3l-2-2m2 2l2-2',
  forest: 'M7 3l-3 5h1.5L2 14h10L8.5 8H10zM7 14v3.5M11.8 7.5L13.5 5l2.5 4.5h-1l3 4.5h-4v3.5',
  lamp: 'M7 4.5h6L12 10H8zM10 2v2.5M10 10v7.5M7 17.5h6M2.5 7h2m11 0h2',
  erase: 'M4 6h12M8 6V3h4v3M5.5 6l1 11h7l1-11M9 9v5m2-5v5',
  drawWall: 'M3 15.5h7.5V4.5H17M3 14v3M17 3v3',
  drawDoor: 'M2 15.5h3.5V6.5a9 9 0 019 9H18',
  drawWindow: 'M4 3.5h12v13H4zM10 3.5v13M4 10h12',
  tour: 'M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15zM13 7l-1.5 4.5L7 13l1.5-4.5z',
  open: 'M10 13V3M6 7l4-4 4 4M3 13v4h14v-4',
  link: 'M8.5 11.5a3.5 3.5 0 005 0l3-3a3.5 3.5 0 00-5-5l-1 1m1 4a3.5 3.5 0 00-5 0l-3 3a3.5 3.5 0 005 5l1-1',
  reset: 'M3.5 10a6.5 6.5 0 102-4.7L3 7.5m0-4v4h4',
  undo: 'M7.5 4l-4 4 4 4M3.5 8h8.5a4.25 4.25 0 010 8.5H9',
  redo: 'M12.5 4l4 4-4 4M16.5 8H8a4.25 4.25 0 000 8.5h3',
  help: 'M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15zM7.8 8a2.2 2.2 0 113.2 2c-.7.4-1 .8-1 1.5m0 2.3v.2',
  up: 'M4 13l6-6 6 6',
  down: 'M4 7l6 6 6-6',
  close: 'M5 5l10 10M15 5L5 15',
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  return svg('svg', { class: 'glyph', viewBox: '0 0 20 20', 'aria-hidden': 'true' }, svg('path', { d: PATHS[name] }));
}
