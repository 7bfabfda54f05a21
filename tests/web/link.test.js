import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { formatLink, parseLink } from '../../web/url/link.js';
import { FIELDS } from './fields.js';
import { fuzz } from './link.fuzz.js';

const parse = (fragment) => parseLink(fragment, FIELDS);
const fixture = readFileSync(new URL('../fixtures/link-v1.txt', import.meta.url), 'utf8').trim();

function seeded(seed) {
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (end) => Math.floor(next() * end);
  return { next, below, pick: (list) => list[below(list.length)] };
}

test('a link of version 1 keeps opening', () => {
  const { link, problems } = parse(fixture);
  assert.deepEqual(problems, []);
  assert.deepEqual(link.settings, { level: 'town', sigma: 1.5, angle: 60, near: 3, interpolate: false, fogColor: '#203040' });
  assert.deepEqual(link.scene.camera, { x: 80, z: 84, yaw: 270, pitch: 60, distance: 75.5 });
  assert.deepEqual(link.scene.placed[0], { id: 1, team: 0, x: 76.5, z: 84.5, heading: 320 });
});

test('a link holds only what differs from the defaults', () => {
  const settings = { sigma: 0.6, range: 25, level: 'town', map: '', units: null };
  assert.equal(formatLink({ settings, scene: {} }, FIELDS), '#v=1&level=town&range=25');
});

test("a map's address may be written plainly", () => {
  assert.equal(parse('#map=https://example.com/a+b/my%20map/').link.settings.map, 'https://example.com/a+b/my map/');
});

test('a bad value keeps its default, is named, and spoils no other', () => {
  const bad = ['sigma=NaN', 'sigma=', 'sigma=1e999', 'sigma=-1', 'sigma=0x2', 'iterations=2.5', 'method=<b>', 'interpolate=yes']
    .concat(['fogColor=red', 'camera=1,2,3', 'camera=1,2,3,4,5,6,7', 'camera=1,2,3,4,5,up', 'camera=1,2,3,4,Infinity', 'scene=eyJ1bml0cyI6W3s', 'scene=W10', 'tour=0'])
    .concat(['nonsense=1', '__proto__=1', 'constructor=1', 'v=x']);
  for (const pair of bad) {
    const { link, problems } = parse(`#range=25&${pair}`);
    assert.deepEqual(link, { settings: { range: 25 }, scene: {} }, pair);
    assert.equal(problems.length, 1, pair);
    assert.ok(problems[0].includes(pair.split('=')[0]), pair);
  }
});

test('a newer version is read as far as it goes, with a notice', () => {
  const { link, problems } = parse('#v=2&sigma=3');
  assert.deepEqual(link.settings, { sigma: 3 });
  assert.match(problems[0], /newer version/);
});

test('a huge link gets a short answer', () => {
  assert.match(parse(`#map=${'a'.repeat(2e6)}`).problems[0], /too long/);
  assert.equal(parse(`#sigma=${'1'.repeat(9e5)}x`).problems.length, 1);
  assert.equal(parse(Array.from({ length: 5000 }, (_, index) => `k${index}=1`).join('&')).problems.length, 7);
});

test('random states survive a link', () => {
  const { next, below, pick } = seeded(1);
  const text = () => Array.from({ length: 1 + below(12) }, () => pick([...'a &=#%+/?"<é😀\n'])).join('');
  const value = ({ kind, min, max, choices }) =>
    ({
      number: () => min + next() * (max - min),
      integer: () => min + below(max - min + 1),
      switch: () => next() < 0.5,
      choice: () => pick(choices),
      color: () => `#${below(2 ** 24).toString(16).padStart(6, '0')}`,
      text,
    })[kind]();
  for (let round = 0; round < 500; round++) {
    const chosen = FIELDS.map((field) => [field, value(field)]).filter(([field, v]) => next() < 0.5 && v !== field.default);
    const link = {
      settings: Object.fromEntries(chosen.map(([{ key }, v]) => [key, v])),
      scene: {
        camera: { x: below(999) / 8, z: -1 - below(99), yaw: below(360), pitch: 45, distance: 1 + below(99), ...(below(2) && { floor: below(80) / 4 - 5 }) },
        placed: Array.from({ length: below(5) }, (_, id) => ({ id, x: next(), z: next(), kind: text() })),
      },
      local: { id: 'ab12', name: text() },
    };
    const { hash } = new URL(formatLink(link, FIELDS), 'http://localhost/');
    assert.deepEqual(parse(hash), { link, problems: [] });
  }
});

test('damaged links never throw, and give only values in range', () => {
  const { below, pick } = seeded(2);
  const pieces = ['&', '=', '%', '%00', '%ED%A0%80', '-', 'e99', '.', ',', 'NaN', '&scene=', '&local=a:', '&v=', '😀', ''];
  for (let round = 0; round < 3000; round++) {
    let fragment = fixture;
    for (let edits = 1 + below(4); edits > 0; edits--) {
      const at = below(fragment.length);
      fragment = fragment.slice(0, at) + pick(pieces) + fragment.slice(at + below(6));
    }
    fuzz(fragment);
  }
});
