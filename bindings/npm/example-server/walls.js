// The level's art, which the server and the page both have. Only the server bakes it.

/** Metres on the level's side. */
export const SIDE = 160;
const BLOCKS = 8;

/** @type {{x: number, z: number, width: number, depth: number}[]} One wall in each block, of a size and place that vary. */
export const WALLS = Array.from({ length: BLOCKS * BLOCKS }, (_, index) => {
  const [x, z] = [index % BLOCKS, Math.floor(index / BLOCKS)].map((block) => (block * SIDE) / BLOCKS);
  const [width, depth] = [[12, 2], [2, 12], [6, 6]][(index * 7 + (index >> 3)) % 3];
  return { x: x + 2 + ((index * 5) % 6), z: z + 2 + ((index * 11) % 5), width, depth };
});
