// Exposure on the page: the script API, photo mode and the guards' meters.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { changedShare, pageTest, pixels } from './harness/index.js';

const STILL = 'patrol=false&resolution=128&minimap=false';

function near(found, expected, tolerance = 0.02) {
  assert.ok(Math.abs(found - expected) <= tolerance, `${found} is not ${expected}`);
}

/** A parametric surface over the unit square, as flat arrays. */
function surface(id, columns, rows, point) {
  const [positions, indices] = [[], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      positions.push(...point(column / columns, row / rows));
      const [a, b] = [row, row + 1].map((line) => line * (columns + 1) + column);
      if (column < columns && row < rows) indices.push(a, a + 1, b + 1, a, b + 1, b);
    }
  }
  return { id, positions, indices };
}

const panel = (id, [x, y, z], size) => surface(id, 1, 1, (u, v) => [x + (u - 0.5) * size, y + (v - 0.5) * size, z]);

function cube(id, center, size) {
  const corner = (bits) => center.map((value, axis) => value + (((bits >> axis) & 1) - 0.5) * size);
  const faces = ['0132', '4675', '0451', '2376', '0264', '1573'].map((face) => [...face].map(Number));
  return {
    id,
    positions: [0, 1, 2, 3, 4, 5, 6, 7].flatMap(corner),
    indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
  };
}

/** Turns `profile(v)`, a radius and a height, about the upright through a centre. */
const turned = (id, [x, y, z], detail, profile) =>
  surface(id, 2 * detail, detail, (u, v) => {
    const [radius, height] = profile(v);
    return [x + radius * Math.cos(2 * Math.PI * u), y + height, z + radius * Math.sin(2 * Math.PI * u)];
  });

/** The seen share of `subject` among `all`, by a ray from the middle of each small part of each triangle. */
function byRays(subject, all, eye) {
  const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
  const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
  const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const triangles = ({ positions, indices }) =>
    Array.from({ length: indices.length / 3 }, (_, at) =>
      indices.slice(3 * at, 3 * at + 3).map((index) => minus(positions.slice(3 * index, 3 * index + 3), eye)),
    );
  const cones = all.flatMap(triangles).map(([a, b, c]) => {
    const volume = dot(a, cross(b, c));
    return [cross(a, b), cross(b, c), cross(c, a)].map((side) => side.map((value) => value / volume));
  });
  const hides = (point, sides) =>
    sides.every((side) => dot(side, point) >= 0) && sides.reduce((sum, side) => sum + dot(side, point), 0) > 1 + 1e-7;
  let [seen, whole] = [0, 0];
  for (const [a, b, c] of triangles(subject)) {
    const area = Math.hypot(...cross(minus(b, a), minus(c, a)));
    for (let part = 0; part < 25; part++) {
      const [out, across] = [Math.sqrt((part + 0.5) / 25), (0.3 + part * 0.618034) % 1];
      const point = a.map((value, axis) => value * (1 - out) + out * (b[axis] * across + c[axis] * (1 - across)));
      whole += area;
      if (!cones.some((sides) => hides(point, sides))) seen += area;
    }
  }
  return seen / whole;
}

const measurer =
  (page) =>
  (subjects, position, target, fov = 60) =>
    page.evaluate(
      ([subjects, camera]) => (window.fogline.setSubjects(subjects), window.fogline.measureExposure(camera)),
      [subjects, { position, target, fov }],
    );

/** Keeps the page's devices, so that a test can lose one. */
function keepDevices() {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (...options) {
    return (window.device = await requestDevice.apply(this, options));
  };
}

pageTest('measureExposure gives what geometry says, and survives a lost device', async ({ open }) => {
  const page = await open(`level=dungeon&${STILL}`, { init: keepDevices, viewport: { width: 400, height: 300 } });
  const measure = measurer(page);
  const [center, eye] = [
    [20, 60, 20],
    [20, 60, 25],
  ];

  const [faceOn] = await measure([cube(-2.5, center, 1)], eye, center);
  assert.deepEqual(Object.keys(faceOn), ['id', 'share', 'relativeShare', 'lightness', 'focus']);
  assert.deepEqual([faceOn.id, faceOn.relativeShare], [-2.5, 1]);
  near(faceOn.share, 1 / 6, 0.002);
  assert.ok(faceOn.lightness > 10 && faceOn.lightness < 100);
  near((await measure([cube(1, center, 0.2)], [20, 60, 900], center))[0].share, 1 / 6, 0.002);
  const ball = turned(1, center, 32, (v) => [2 * Math.sin(Math.PI * v), 2 * Math.cos(Math.PI * v)]);
  near((await measure([ball], eye, center))[0].share, (1 - 2 / 5) / 2);
  near((await measure([panel(1, [25, 60, 20], 2)], eye, center, 90))[0].share, 0.5);
  const [half, , hidden] = await measure(
    [panel(1, center, 2), panel(2, [22, 60, 22], 4), cube(3, [22, 60, 18], 1)],
    eye,
    center,
  );
  near(half.share, 0.5);
  assert.deepEqual(hidden, { id: 3, share: 0, relativeShare: 0, lightness: 0, focus: 0 });

  const depths = await measure(
    [panel(1, [19.5, 60, 23], 0.2), panel(2, center, 0.2), panel(3, [25, 60, 0], 0.2)],
    eye,
    center,
  );
  assert.deepEqual(
    depths.map(({ focus }) => focus < 0.9),
    [true, false, true],
  );
  near(depths[1].focus, 1, 0.001);

  const ring = turned(1, center, 8, (v) => [1 + 0.4 * Math.cos(2 * Math.PI * v), 0.4 * Math.sin(2 * Math.PI * v)]);
  const bowl = turned(2, [20.9, 60.2, 21.5], 6, (v) => [0.1 + 0.7 * v, v * v]);
  for (const [index, { share }] of (await measure([ring, bowl], [21, 63, 26], center)).entries()) {
    near(share, byRays([ring, bowl][index], [ring, bowl], [21, 63, 26]));
  }

  const overlapping = await page.evaluate(
    ([first, second, camera]) => {
      const answers = [first, second].map(
        (subject) => (window.fogline.setSubjects([subject]), window.fogline.measureExposure(camera)),
      );
      window.device.destroy();
      return Promise.all(answers);
    },
    [cube(1, center, 1), panel(2, center, 1), { position: eye, target: center, fov: 60 }],
  );
  assert.deepEqual(
    overlapping.map(([{ id, share }]) => [id, Math.round(6 * share)]),
    [
      [1, 1],
      [2, 6],
    ],
  );

  await assert.rejects(
    measure([{ id: 1, positions: [0, 0, 0], indices: [0, 0, 7] }], eye, center),
    /indices\[2\] is 7/,
  );
  await assert.rejects(measure([{ id: 1, positions: [0, NaN, 0], indices: [] }], eye, center), /positions\[1\]/);
  await assert.rejects(measure([ring, ring], eye, center), /used twice/);
  await assert.rejects(measure([ring], eye, center, 180), /fov/);
  await assert.rejects(measure([ring], eye, eye), /target/);
  assert.deepEqual(await measure([], eye, center), []);

  // A wall along row 10 ends at x = 10.
  const rows = Array.from({ length: 20 }, (_, row) => (row === 10 ? '@' : '.').repeat(10) + '.'.repeat(10));
  await page.evaluate(
    (text) => window.fogline.loadLevel([new File([text], 'wall.map')], { range: 10 }),
    `type octile\nheight 20\nwidth 20\nmap\n${rows.join('\n')}\n`,
  );
  near((await measure([panel(1, [10, 1.5, 5], 2)], [10, 1.5, 18], [10, 1.5, 5]))[0].share, 0.5);
  near((await measure([panel(1, [15, 0.5, 5], 2)], [15, 1.5, 18], [15, 1.5, 5]))[0].share, 0.75);
  await page.evaluate(() =>
    window.fogline.setBlockers([{ id: 1, x: 15, z: 12, width: 1, depth: 6, height: 1.5, heading: 90 }]),
  );
  near((await measure([panel(1, [15, 1.5, 5], 2)], [15, 1.5, 18], [15, 1.5, 5]))[0].share, 0.5);
});

/** A GLB that holds `mesh`. */
function glb({ positions, indices }) {
  const binary = Buffer.concat(
    [Float32Array.from(positions), Uint32Array.from(indices)].map(({ buffer }) => Buffer.from(buffer)),
  );
  const text = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: positions.length / 3,
        type: 'VEC3',
        min: [-50, -50, -50],
        max: [50, 50, 50],
      },
      { bufferView: 0, byteOffset: 4 * positions.length, componentType: 5125, count: indices.length, type: 'SCALAR' },
    ],
    bufferViews: [{ buffer: 0, byteLength: binary.length }],
    buffers: [{ byteLength: binary.length }],
  });
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return [
    ...Buffer.concat([
      words(0x46546c67, 2, 28 + json.length + binary.length, json.length, 0x4e4f534a),
      json,
      words(binary.length, 0x4e4942),
      binary,
    ]),
  ];
}

const drop = (page, name, bytes) =>
  page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, bytes],
  );

pageTest('photo mode follows its dials, takes a model and scores a picture', async ({ open }) => {
  const page = await open(STILL, { init: keepDevices, viewport: { width: 660, height: 440 } });
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => name.includes('/photo/')).length);
  assert.equal(await fetched(), 2);
  await page.evaluate(() => window.fogline.on('photo', (detail) => (window.figures = detail?.subjects)));
  /** The lighthouse's figures and the picture, after `action`. */
  const after = async (action) => {
    await page.evaluate(() => window.fogline.settle().then(() => (window.figures = undefined)));
    await action();
    await page.waitForFunction(() => window.figures, null, { polling: 50 });
    await page.evaluate(() => window.fogline.settle());
    return { ...(await page.evaluate(() => window.figures[0])), picture: await pixels(page) };
  };
  const press = (name) => () => page.getByRole('button', { name, exact: true }).click();
  const turn = (name, step) => () => page.getByRole('slider', { name }).fill(String(step));
  const label = (name) => page.locator('.label:visible', { hasText: name });

  const first = await after(press('Photo'));
  assert.ok(
    first.relativeShare > 0.4 && first.share < 0.5 && first.focus > 0.9,
    JSON.stringify({ ...first, picture: 0 }),
  );
  assert.match(await label('Lighthouse').innerText(), new RegExp(`L\\* ${first.lightness.toFixed(0)}`));
  const blurred = await after(turn('Focus', 20));
  assert.ok(blurred.focus < 0.2 && changedShare(first.picture, blurred.picture) > 0.03);
  assert.ok((await after(turn('Aperture', 120))).focus > 2 * blurred.focus);
  const dusk = await after(turn('Sun height', 0));
  assert.ok(dusk.lightness < first.lightness - 3);
  const zoomed = await after(turn('Zoom', 90));
  assert.ok(zoomed.relativeShare < 0.9 * first.relativeShare);
  const painted = await after(press('Counted surface'));
  assert.ok(changedShare(zoomed.picture, painted.picture, 30) > 0.05);
  assert.equal(painted.lightness, zoomed.lightness);
  const restored = await after(() => page.evaluate(() => window.device.destroy()));
  assert.ok(restored.share === painted.share && changedShare(painted.picture, restored.picture) < 0.02);

  await turn('Zoom', 20)();
  await drop(page, 'broken.glb', [1, 2, 3]);
  await page.getByText('broken.glb cannot be a subject').waitFor();
  await drop(page, '<b>die.glb', glb(cube(0, [0, 0, 0], 100)));
  await label('<b>die.glb').waitFor();
  await press('Shutter')();
  assert.match(
    await page.getByRole('row', { name: '<b>die.glb' }).innerText(),
    /\d+%\s+\d+%\s+L\* \d+\s+[\d.]+\s+[1-9]\d*$/,
  );
  const [saved] = await Promise.all([page.waitForEvent('download'), press('Save picture')()]);
  assert.ok(PNG.sync.read(readFileSync(await saved.path())).height > 440);

  await press('Close')();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Photo', exact: true }).waitFor();
  assert.equal(await page.evaluate(() => window.fogline.level().name), 'hills');
});

pageTest('sight decides whose meter rises, and cover and shadow are measured', async ({ open }) => {
  const page = await open(`level=town&${STILL}`, { viewport: { width: 500, height: 360 } });
  await page.evaluate(async () => {
    window.fogline.setScene({ scenario: 'stealth' });
    window.fogline.setSettings({ team: 1, detection: true, range: 18, angle: 50, near: 2 });
    window.fogline.on('stealth', (detail) => (window.meters = detail?.meters));
    await window.fogline.settle();
  });
  /** The meter of a guard who looks at an intruder from 8 m. Another guard looks away. */
  const watch = async ([x, z], blockers = []) => {
    await page.evaluate(
      ([x, z, blockers]) => {
        const id = (window.guard = (window.guard ?? 0) + 10);
        window.fogline.setBlockers(blockers);
        window.fogline.setUnits([
          { id: 1, team: 0, x, z, targetHeight: 1.7 },
          { id, team: 1, x: x + 8, z, heading: 180 },
          { id: id + 1, team: 1, x: x + 8, z: z + 1 },
        ]);
      },
      [x, z, blockers],
    );
    const isMeasured = () => window.meters?.some(({ guard, measured }) => guard === window.guard && measured);
    await page.waitForFunction(isMeasured, null, { polling: 50 });
    const meters = await page.evaluate(() => window.meters);
    assert.equal(meters.length, 1);
    return meters[0];
  };
  const crate = (height) => [{ id: 1, x: DARK[0] + 1.5, z: DARK[1], width: 1, depth: 3, height }];
  const [DARK, LIT] = [
    [72, 84],
    [65, 95],
  ];
  const exposed = await watch(DARK);
  assert.ok(exposed.relativeShare > 0.95);
  const covered = await watch(DARK, crate(1.3));
  assert.ok(covered.relativeShare > 0.1 && covered.relativeShare < 0.6, `${covered.relativeShare}`);
  await page.evaluate((blockers) => window.fogline.setBlockers(blockers), crate(3));
  await page.getByText('Seen by 0 of 2 guards').waitFor();
  assert.ok((await watch(LIT)).lightness > exposed.lightness + 8);
  await page.getByText('Seen by 1 of 2 guards').waitFor();
  await page.getByText('Intruder spotted').waitFor();
});

pageTest('on WebGL2 exposure says that it is unavailable', async ({ open }) => {
  const page = await open(`level=dungeon&${STILL}`, {
    webgpu: false,
    viewport: { width: 500, height: 600 },
  });
  await page.getByRole('button', { name: 'Photo', exact: true }).click();
  await page.getByText('Photo mode is unavailable').waitFor();
  await assert.rejects(measurer(page)([cube(1, [0, 9, 0], 1)], [0, 9, 5], [0, 9, 0]), /unavailable.*WebGL2/);
});
