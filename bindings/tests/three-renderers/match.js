// A match that both a page and its worker can play: a spire, and later a deck that makes a second storey.
import { bake, Game } from 'fogline';
import { BoxGeometry, ConeGeometry } from 'three';

export const [SPIRE, DECK] = [new ConeGeometry(4, 16, 4).translate(30, 7, 20), new BoxGeometry(12, 0.3, 12).translate(20, 3, 44)];
const objectOf = (name, { attributes, index }) => ({ name, positions: attributes.position.array, indices: index.array });

export const TURNS = [
  (game) => game.setUnit({ id: 0, team: 0, x: 18, z: 20 }),
  (game) => game.moveUnit(0, { x: 52, z: 50 }),
  (game) => game.setSettings({ look: 'outline', resolution: 96 }),
  (game) => game.addObject(objectOf('deck', DECK)),
  (game) => game.moveUnit(0, { x: 20, z: 44, elevation: 3.15 }),
];

export async function startMatch() {
  const level = { width: 17, depth: 17, heights: new Float32Array(17 * 17), objects: [objectOf('spire', SPIRE)] };
  return new Game(await bake(level, { size: 64, cellSize: 2, range: 16, floor: 'all' }), { range: 16, resolution: 128 });
}
