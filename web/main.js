import { start } from './core/fogline.js';

start(/** @type {HTMLCanvasElement} */ (document.getElementById('view')), {});
