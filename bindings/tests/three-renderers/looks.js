// The four looks, from a source that has no more than a thin client does.
import * as THREE from 'three';
import { LOOKS, openReference } from './reference.js';
import { bytesOf, difference, groundOf, LAYOUT, SIDE, withClock } from './stage.js';

const GRASS = '#7fb04a';
const SETTINGS = { fogColor: '#20304c', fogStrength: 0.45, unexploredColor: '#180810', unexploredStrength: 0.9, sightColor: '#ffe9b0', sightStrength: 0.1 };
const disc = (x, z, radius) => THREE.MathUtils.clamp((radius - Math.hypot(x, z)) / 6, 0, 1);
const seenFrom = (east) => bytesOf((x, z) => [disc(x - east, z - 24, 14), disc(x - 28, z - 30, 26)]);
const FRAME = { width: SIDE, height: SIDE, previous: seenFrom(22), current: seenFrom(25), blend: 0.4 };

function fieldOf({ Fog, draw }) {
  const source = {
    settings: { ...SETTINGS, look: 'cloud' },
    layout: LAYOUT,
    floorLookup: undefined,
    fogFrame: (_, { into }) => ({ ...FRAME, changed: into ? [] : [{ x: 0, y: 0, width: SIDE, height: SIDE }] }),
  };
  const fog = new Fog(source);
  const scene = fog.patch(new THREE.Scene().add(groundOf(new THREE.MeshBasicMaterial({ color: GRASS }))));
  return { source, fog, picture: () => (fog.update(), draw(scene)) };
}

let reference;

/** For each look, ten seconds into the clouds' drift, how far it is from the library's own and from the look before. */
export async function compareLooks(stage) {
  const drawReference = await (reference ??= openReference(GRASS, FRAME));
  return withClock((advance) => {
    const { source, picture } = fieldOf(stage);
    advance(10);
    let last = picture();
    return LOOKS.map((look) => {
      source.settings = { ...SETTINGS, look };
      const [before, drawn] = [last, (last = picture())];
      return { look, error: difference(drawn, drawReference(source.settings, 0.4)), change: difference(drawn, before) };
    });
  });
}

/** How much ten seconds change the clouds: as they are at first, and with `still` turned over. */
export const driftClouds = (stage) =>
  withClock((advance) => {
    const { fog, picture } = fieldOf(stage);
    return [fog.still, !fog.still].map((still) => {
      fog.still = still;
      const before = picture();
      advance(10);
      return difference(before, picture());
    });
  });
