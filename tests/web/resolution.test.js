import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Resolution } from '../../web/core/resolution.js';

/** Runs frames whose time follows the picture's area, and gives the width of each. */
function widths(resolution, msAtFullSize, frames) {
  return Array.from({ length: frames }, () => {
    const [width] = resolution.size(1000, 500, 2, 'auto');
    resolution.record(msAtFullSize * (width / 2000) ** 2);
    return width;
  });
}

test('a quick device draws every device pixel', () => {
  assert.deepEqual(new Set(widths(new Resolution(false), 10, 500)), new Set([2000]));
});

test('a slow device lowers its resolution until it keeps up, and raises it again when it can', () => {
  const resolution = new Resolution(false);
  assert.equal(widths(resolution, 150, 50).at(-1), 1000);
  assert.deepEqual(resolution.size(1000, 500, 2, 'auto', false), [2000, 1000], 'a still picture is sharp');
  assert.equal(widths(resolution, 5, 2000).at(-1), 2000);
});

test('a software adapter starts light', () => {
  const [width, height] = new Resolution(true).size(1920, 1080, 2, 'auto');
  assert.ok(width * height < 0.5e6);
});

test('frames that are not in a row change nothing', () => {
  const resolution = new Resolution(false);
  for (let frame = 0; frame < 100; frame++) {
    resolution.record(500);
    resolution.interrupt();
  }
  assert.deepEqual(resolution.size(1000, 500, 1, 'auto'), [1000, 500]);
});

test('a canvas with no area has no picture', () => {
  assert.deepEqual(new Resolution(false).size(0, 500, 2, 'full'), [0, 0]);
});
