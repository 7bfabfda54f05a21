// Timing, and the cells of a table.

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * The milliseconds that `work` takes.
 * @param {() => unknown} work
 */
export function time(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

/** @param {number} ms */
export const milliseconds = (ms) => `${ms < 100 ? ms.toPrecision(2) : Math.round(ms)} ms`;

/** @param {...string} cells */
export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

/** @param {...string} titles */
export function header(...titles) {
  row(...titles);
  console.log(`${'|---'.repeat(titles.length)}|`);
}
