import { open, picture } from './room.js';

open().then(({ fog }) => postMessage({ kind: fog.canvas.constructor.name, pixels: picture(fog) }));
