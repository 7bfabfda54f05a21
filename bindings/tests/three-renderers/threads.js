// The same match in a worker and on the page.
import { FogFeed } from 'fogline/feed';
import * as THREE from 'three';
import { DECK, SPIRE, startMatch, TURNS } from './match.js';
import { difference, groundOf } from './stage.js';

/** After each turn, how far the worker's picture is from the page's own, and from that of the turn before. */
export async function followWorker({ Fog, draw }) {
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  const [game, feed] = [await startMatch(), new FogFeed()];
  const [own, fed] = [game, feed].map((source) => {
    const [fog, material] = [new Fog(source), new THREE.MeshBasicMaterial()];
    const scene = fog.patch(new THREE.Scene().add(groundOf(material), new THREE.Mesh(SPIRE, material), new THREE.Mesh(DECK, material)));
    return () => (fog.update(), draw(scene));
  });
  const turns = [];
  let last = fed();
  for (const [turn, play] of TURNS.entries()) {
    worker.postMessage(turn);
    play(game);
    game.settle();
    feed.set((await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }))).data);
    const [before, drawn] = [last, (last = fed())];
    turns.push({ error: difference(drawn, own()), change: difference(drawn, before), hasFloors: Boolean(feed.floorLookup) });
  }
  worker.terminate();
  return turns;
}
