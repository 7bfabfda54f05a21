// A Tiled room of 24 × 12 squares with a wall across column 12, painted over one colour.
import { bake, Game } from 'fogline';
import { FogCanvas, MapPixels } from 'fogline/2d';

export { bake, FogCanvas, Game, MapPixels };
export const GROUND = [200, 120, 70];
export const [WIDTH, HEIGHT] = [400, 200];

/** Its viewer has been at square (2, 6), and is now at (9, 6). */
export async function open({ settings, tiled, bakeOptions, place } = {}) {
  const data = Array.from({ length: 24 * 12 }, (_, at) => Number(at % 24 === 12));
  const json = { width: 24, height: 12, tilewidth: 16, tileheight: 16, layers: [{ type: 'tilelayer', name: 'Walls', width: 24, height: 12, data }], ...tiled };
  const map = await bake(json, { range: 6, cellSize: 1, ...bakeOptions });
  const pixels = new MapPixels(map, place);
  const game = new Game(map, { resolution: 192, range: 4.5, sigma: 0.15, iterations: 1, offset: 0, ...settings });
  const own = new MapPixels(map);
  const square = (column, row) => own.poseOf(tiled ? own.pixelOf([column, row]) : { x: 16 * column, y: 16 * row });
  for (const column of [2, 9]) {
    game.setUnit({ id: 1, team: 0, ...square(column, 6) });
    game.settle();
  }
  return { game, pixels, fog: new FogCanvas(game, pixels) };
}

/** The RGBA bytes of the ground under `fog`. */
export function picture(fog) {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { willReadFrequently: true });
  context.fillStyle = `rgb(${GROUND})`;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  fog.draw(context);
  return context.getImageData(0, 0, WIDTH, HEIGHT).data;
}
