// Fog for 2D games, in the map's own pixels: for Phaser, PixiJS or a plain canvas. It imports none of them.
export { FogCanvas } from './2d-canvas.js';
export { showInPhaser } from './2d-phaser.js';
export { MapPixels } from './2d-pixels.js';

/** @typedef {import('./2d-canvas.js').FogSource} FogSource */
/** @typedef {import('./2d-pixels.js').Pixel} Pixel */
