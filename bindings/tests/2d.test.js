// fogline/2d: a map's pixels in Node, and its fog on a plain canvas in Chromium.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openBuilt } from './page.js';
import { bakeF, bindings, here, installed, work } from './tools.js';

const { bake, Game, loadMap } = installed;
writeFileSync(join(work, 'installed-2d.js'), "export * from 'fogline/2d';");
const { FogCanvas, MapPixels } = await import(pathToFileURL(join(work, 'installed-2d.js')));

const QUICK = { range: 6, cellSize: 1 };

function assertNear(got, expected, tolerance, what = '') {
  assert.ok(expected.every((value, at) => Math.abs(got[at] - value) <= tolerance), `${what}: got ${got}, expected ${expected}`);
}

/** 6 × 4 squares, with one wall at column 4 and row 1. */
const WALL_LAYER = { type: 'tilelayer', name: 'Walls', width: 6, height: 4, data: Array.from({ length: 24 }, (_, at) => Number(at === 10)) };
const tiled = (changes) => ({ width: 6, height: 4, tilewidth: 32, tileheight: 32, layers: [WALL_LAYER], ...changes });

test("a wall is at its editor's pixels, however the map is laid out, baked and saved", async () => {
  const endless = { infinite: true, layers: [{ type: 'tilelayer', name: 'Walls', chunks: [{ ...WALL_LAYER, x: -16, y: 16 }] }] };
  const layer = { __identifier: 'Walls', __gridSize: 8, __cWid: 6, __cHei: 4, intGridCsv: WALL_LAYER.data };
  const ldtk = { jsonVersion: '1.5.3', defaultGridSize: 8, defs: {}, levels: [{ identifier: 'A', pxWid: 48, pxHei: 32, layerInstances: [layer] }] };
  // The map, its options, the wall's middle, and half its width and height.
  const cases = [
    [tiled(), {}, [144, 48], [16, 16]],
    [tiled({ tileheight: 20 }), {}, [144, 30], [16, 10]],
    [tiled(), { tileSize: 0.5, origin: [100, 0, -40] }, [144, 48], [16, 16]],
    [tiled(), { rotate: 90, flipX: true }, [144, 48], [16, 16]],
    [tiled(endless), {}, [-368, 560], [16, 16]],
    [tiled({ orientation: 'isometric', tileheight: 16 }), {}, [48, 48], [16, 8]],
    [ldtk, {}, [36, 12], [4, 4]],
  ];
  for (const [index, [json, options, [x, y], [across, down]]] of cases.entries()) {
    const baked = await bake(json, { ...QUICK, ...options });
    const folder = join(work, `flat-${index}`);
    for (const { name, bytes } of baked.files()) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes);
    }
    for (const map of [baked, await loadMap(baked.toZip()), await loadMap(folder)]) {
      const pixels = new MapPixels(map);
      const steps = (reach) => [[reach * across, 0], [-reach * across, 0], [0, reach * down], [0, -reach * down]];
      const isOpen = ([right, lower]) => map.ground(pixels.poseOf({ x: x + right, y: y + lower })) !== undefined;
      assert.deepEqual([steps(0.9).some(isOpen), steps(1.1).every(isOpen)], [false, true], `case ${index}`);
    }
  }
});

test("tabletop maps have their pictures' pixels, and an earlier release's zip has its art's", async () => {
  const ends = (map, line) => line.points.flatMap((point) => Object.values(new MapPixels(map).pixelOf(point)));
  const hall = await bake({ files: [here('hall.dd2vtt')] }, { ...QUICK, tileSize: 1.5 });
  assertNear(ends(hall, hall.lines().find(({ kind }) => kind === 'door')), [64, 48, 64, 80], 1e-3);
  const scene = await bake({ width: 400, height: 400, padding: 0.25, grid: { size: 50 }, walls: [{ c: [200, 150, 200, 400] }] }, QUICK);
  assertNear(ends(scene, scene.lines()[0]), [100, 50, 100, 300], 1e-3);
  assert.deepEqual((await loadMap(join(bindings, '../tests/fixtures/bundle-art-v1.zip'))).toPixels, [4, 0, 0, 4, 0, 0]);
});

test('poses, lengths and options', async () => {
  const map = await bake(tiled(), QUICK);
  const moved = new MapPixels(map, { x: 100, y: -20, scale: 2 });
  assertNear(Object.values(moved.poseOf({ x: 228, y: 44, rotation: Math.PI / 2 })), [2, 1, 90], 1e-9);
  assertNear(Object.values(moved.pixelOf({ x: 2, z: 1, heading: -45 })), [228, 44, -Math.PI / 4], 1e-9);
  assert.deepEqual([moved.metres(160), moved.poseOf({ x: 100, y: -20 })], [2.5, { x: 0, z: 0 }]);
  assert.deepEqual(new MapPixels(JSON.parse(JSON.stringify({ toPixels: map.toPixels }))).matrix, [32, 0, 0, 32, 0, 0]);

  const grid = await bakeF();
  assert.throws(() => new MapPixels(grid), /does not say how many pixels.*pixelsPerMetre: 32/);
  const oblong = new MapPixels(grid, { pixelsPerMetre: [20, 10] });
  assertNear(Object.values(oblong.poseOf({ x: 40, y: 40, rotation: Math.atan(0.5) })), [102, -36, 45], 1e-9);

  const refusals = [
    [() => new MapPixels(map, { pixelsPerMetre: 0 }), /pixelsPerMetre: expected a number above 0/],
    [() => new MapPixels(map, { tileWidth: 16 }), /expected pixelsPerMetre, x, y or scale, got "tileWidth"/],
    [() => new MapPixels(map, { scale: -1 }), /scale: expected/],
    [() => new MapPixels({ toPixels: [1, 1, 1, 1, 0, 0] }), /has an inverse/],
    [() => moved.poseOf({ x: 1, z: 2 }), /poseOf: x and y.*undefined/],
    [() => moved.pixelOf({ x: 1, y: 2 }), /pixelOf: x and z/],
    [() => moved.metres('9'), /metres: expected a number/],
    [() => new FogCanvas(map, moved), /source: expected a Game/],
    [() => new FogCanvas(new Game(map), map), /expected new MapPixels/],
    [() => new FogCanvas(new Game(map), moved), /needs a page or a worker/],
  ];
  for (const [call, message] of refusals) assert.throws(call, message);
});

test("a cone's polygons cover what its rings do, and have no holes", async () => {
  const map = await bake({ width: 20, depth: 20, walls: new Float32Array(400) }, QUICK);
  const game = new Game(map, { range: 9 });
  const bush = ([x, z], id) => ({ id, kind: 'brush', points: [[x, z], [x + 2, z], [x + 2, z + 2], [x, z + 2]] });
  game.setZones([[4, 9], [13, 9.5], [9, 4]].map(bush));
  game.setUnit({ id: 1, team: 0, x: 10, z: 10 });
  game.settle();
  const rings = game.outline(1);
  const polygons = new MapPixels(map, { pixelsPerMetre: 1 }).polygonsOf(rings).map((polygon) => polygon.map(({ x, y }) => [x, y]));
  assert.deepEqual([rings.length, polygons.length], [4, 1]);
  const crossings = (shapes, x, z) =>
    shapes.flatMap((ring) => ring.filter(([toX, toZ], at) => {
      const [fromX, fromZ] = ring.at(at - 1);
      return fromZ > z !== toZ > z && fromX + ((z - fromZ) / (toZ - fromZ)) * (toX - fromX) > x;
    })).length;
  for (let at = 0; at < 1600; at++) {
    const [x, z] = [(at % 40) / 2 + 0.23, Math.floor(at / 40) / 2 + 0.27];
    assert.equal(crossings(polygons, x, z) % 2, crossings(rings, x, z) % 2, `${[x, z]}`);
  }
});

test('fog on a plain canvas', { timeout: 300_000 }, async (t) => {
  cpSync(here('2d'), join(work, '2d'), { recursive: true });
  const { page, problems } = await openBuilt(t, '2d');
  await page.waitForFunction(() => window.room);
  const ground = await page.evaluate(() => window.room.GROUND);
  /** The colours at some pixels of a room that is opened with `options`. */
  const colors = (options, points) =>
    page.evaluate(async ([options, points]) => {
      const { open, picture, WIDTH } = window.room;
      const bytes = picture((await open(options)).fog);
      return points.map(([x, y]) => [...bytes.slice(4 * (y * WIDTH + x)).slice(0, 3)]);
    }, [options, points]);
  const STATES = [[144, 96], [24, 96], [300, 96]];
  const isLit = (color) => color[0] > 185;

  // material.wgsl's mixes, in linear light.
  const linear = (bytes) => bytes.map((byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4));
  const srgb = (light) => light.map((value) => 255 * (1.055 * value ** (1 / 2.4) - 0.055));
  const mix = (from, to, share) => from.map((value, at) => value + (to[at] - value) * share);
  const [lit, fogColor, unexploredColor] = [ground, [0x10, 0x18, 0x2c], [6, 8, 0x10]].map(linear);
  const grey = Array(3).fill(0.2126 * lit[0] + 0.7152 * lit[1] + 0.0722 * lit[2]);

  await t.test("each look has the shader's colours in sight, in fog and unexplored", async () => {
    const plain = [lit, mix(lit, fogColor, 0.8), mix(lit, unexploredColor, 0.96)];
    const cases = [
      [{ look: 'darken' }, plain],
      [{ look: 'outline' }, plain],
      [{ look: 'desaturate' }, [lit, mix(grey, fogColor, 0.64), mix(grey, unexploredColor, 0.96)]],
      [{ sightColor: '#80c0ff', sightStrength: 0.1, fogStrength: 0.4 }, [mix(lit, linear([0x80, 0xc0, 0xff]), 0.1), mix(lit, fogColor, 0.4), plain[2]]],
      [{ revealAll: true, look: 'cloud' }, [lit, lit, lit]],
    ];
    for (const [settings, expected] of cases) {
      // An overlay has one alpha for three channels, so it follows the shader's curve only so closely.
      assertNear((await colors({ settings }, STATES)).flat(), expected.flatMap(srgb), 10, JSON.stringify(settings));
    }
    assert.deepEqual(await colors({ settings: { unexploredStrength: 1 } }, [STATES[0], STATES[2]]), [ground, [6, 8, 0x10]]);
  });

  await t.test('the outline is a bright line at the edge of sight, and clouds vary', async () => {
    const edge = Array.from({ length: 12 }, (_, step) => [144, 18 + step]);
    const brightest = async (look) => Math.max(...(await colors({ settings: { look } }, edge)).map(([, green]) => green));
    assert.deepEqual([(await brightest('outline')) > ground[1] + 35, (await brightest('darken')) <= ground[1]], [true, true]);
    const unseen = Array.from({ length: 100 }, (_, at) => [220 + 16 * (at % 10), 10 + 18 * Math.floor(at / 10)]);
    const [inSight, ...clouds] = await colors({ settings: { look: 'cloud' } }, [STATES[0], ...unseen]);
    const blues = clouds.map(([, , blue]) => blue);
    assert.deepEqual(inSight, ground);
    assert.ok(Math.max(...blues) - Math.min(...blues) > 25 && Math.max(...blues) < 105, `${blues}`);
  });

  await t.test("sight ends at the wall's pixels, on moved, turned and isometric maps too", async () => {
    const cases = [
      [{}, [188, 96], [196, 96]],
      [{ place: { x: 50, y: 30, scale: 0.5 } }, [143, 78], [149, 78]],
      [{ bakeOptions: { origin: [-70, 0, 33], rotate: 90, flipX: true } }, [187, 96], [196, 96]],
      [{ tiled: { orientation: 'isometric', tileheight: 8 }, place: { x: 100 } }, [143, 69], [152, 74]],
    ];
    for (const [options, ...points] of cases) assert.deepEqual((await colors(options, points)).map(isLit), [true, false], JSON.stringify(options));
  });

  await t.test('it fades, redraws only what changed, and ends as a fresh canvas would be', async () => {
    for (const look of ['darken', 'desaturate', 'cloud', 'outline']) {
      const seen = await page.evaluate(async (look) => {
        const { FogCanvas, open, picture, WIDTH } = window.room;
        const { game, pixels } = await open({ settings: { look, fade: 0.4, updateRate: 2, range: 2, resolution: 191 } });
        // Only what a network client has.
        const source = { settings: game.settings, layout: game.layout, fogFrame: (viewpoint, { into }) => game.fogFrame(viewpoint, { into }) };
        const fog = new FogCanvas(source, pixels);
        const [context, reds, differences] = [fog.canvas.getContext('2d'), new Set(), []];
        let widest = 0;
        context.putImageData = function (image, ...numbers) {
          widest = Math.max(widest, numbers[2] + numbers[4]);
          Object.getPrototypeOf(this).putImageData.call(this, image, ...numbers);
        };
        game.moveUnit(1, { x: 7.3, z: 2.6 });
        for (let frame = 0; frame < 15; frame++) {
          game.update(0.1);
          fog.update(0);
          const [bytes, fresh] = [picture(fog), picture(new FogCanvas(source, pixels))];
          reds.add(bytes[4 * (40 * WIDTH + 116)]);
          differences.push(bytes.filter((byte, at) => byte !== fresh[at]).length);
        }
        const before = picture(fog);
        const [reach, idle, later] = [widest / fog.canvas.width, fog.update(0), fog.update(5)];
        return { steps: reds.size, differing: Math.max(...differences), reach, idle, later, moved: picture(fog).some((byte, at) => byte !== before[at]) };
      }, look);
      const { steps, reach, ...rest } = seen;
      assert.deepEqual(rest, { differing: 0, idle: false, later: look === 'cloud', moved: look === 'cloud' }, look);
      assert.ok(steps >= (look === 'outline' ? 2 : 4) && reach > 0.3 && reach < 0.6, `${look}: ${JSON.stringify(seen)}`);
    }
  });

  await t.test('fog in the view is right at once, and the rest within eight frames', async () => {
    const seen = await page.evaluate(async () => {
      const { open, picture, WIDTH } = window.room;
      const { game, fog, pixels } = await open({ settings: { resolution: 768 } });
      fog.view = { x: 330, y: 150, width: 40, height: 30 };
      game.moveUnit(1, pixels.poseOf({ x: 350, y: 160 }));
      game.settle();
      fog.update(0);
      const fresh = picture(new window.room.FogCanvas(game, pixels));
      const [isLit, isFresh] = [picture(fog)[4 * (160 * WIDTH + 350)] === 200, () => picture(fog).every((byte, at) => byte === fresh[at])];
      const atOnce = isFresh();
      for (let frame = 1; frame < 8; frame++) fog.update(0);
      return [isLit, atOnce, isFresh(), fog.update(0)];
    });
    assert.deepEqual(seen, [true, false, true, false]);
  });

  await t.test('it follows the settings and the viewpoint', async () => {
    const seen = await page.evaluate(async () => {
      const { open, picture, WIDTH } = window.room;
      const { game, fog } = await open();
      const step = (change) => {
        change();
        game.settle();
        return [fog.update(), fog.canvas.width, fog.width, Boolean(fog.greyCanvas), picture(fog)[4 * (96 * WIDTH + 144)] === 200];
      };
      return [() => game.setSettings({ look: 'desaturate' }), () => game.setSettings({ resolution: 96, look: 'darken' }), () => (fog.viewpoint = 1)].map(step);
    });
    assert.deepEqual(seen, [[true, 192, 384, true, true], [true, 96, 384, false, true], [true, 96, 384, false, false]]);
  });

  await t.test('of several storeys, it has only the ground', async () => {
    const seen = await page.evaluate(async () => {
      const { bake, FogCanvas, Game, MapPixels } = window.room;
      const deck = { name: 'deck', positions: [4, 3, 4, 4, 3, 10, 10, 3, 10, 10, 3, 4], indices: [0, 1, 2, 0, 2, 3] };
      const map = await bake({ width: 17, depth: 17, heights: new Float32Array(17 * 17), objects: [deck] }, { size: 16, cellSize: 1, range: 6, floor: 'all' });
      const game = new Game(map, { resolution: 64 });
      const { width, height } = new FogCanvas(game, new MapPixels(map, { pixelsPerMetre: 10 }));
      return [game.layout.width * game.layout.height > 64 * 64, width, height];
    });
    assert.deepEqual(seen, [true, 160, 160]);
  });

  await t.test('a worker draws the same on an OffscreenCanvas', async () => {
    const seen = await page.evaluate(async () => {
      const [{ kind, pixels }, own] = [await window.inWorker(), window.room.picture((await window.room.open()).fog)];
      return [kind, own.every((byte, at) => byte === pixels[at])];
    });
    assert.deepEqual(seen, ['OffscreenCanvas', true]);
  });
  assert.deepEqual(problems, []);
});
