// A TypeScript program against the types of the three.js entries and the feed. It is checked, not run.
import { Game, loadMap } from 'fogline';
import { FogFeed, FogSender, type FogSnapshot, type FogSource } from 'fogline/feed';
import { FogOfWar } from 'fogline/three/webgpu';
import { InstancedMesh, Scene } from 'three';

const game = new Game(await loadMap('map.zip'));
const snapshot: FogSnapshot = new FogSender(game, 1).snapshot({ whole: true });
const feed = new FogFeed(snapshot);
feed.set({ bytes: game.fog(0), layout: game.layout, settings: { look: 'cloud' }, floorLookup: game.floorLookup });
const client: FogSource = { settings: game.settings, layout: game.layout, floorLookup: undefined, fogFrame: (team, { into }) => game.fogFrame(team, { into }) };
const [fog] = [game, feed, client].map((source) => new FogOfWar(source));
export const scene: Scene = fog.patch(new Scene());
fog.hideInstances(new InstancedMesh(undefined, undefined, 2), [1, { id: 2 }]);
fog.still = true;
// @ts-expect-error Bytes go through a feed.
new FogOfWar(game.fog(0));
