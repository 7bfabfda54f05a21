// A TypeScript program against the installed package's types. It is checked, not run.
import { bake, Game, loadMap, type Door, type FloorLookup, type FogFrame, type LevelObject, type Line, type SightEvent, type Unit } from 'fogline';
import { bakeObject, elevatedPoseOf, FogOfWar, objectOf, poseOf } from 'fogline/three';
import { Mesh, MeshStandardMaterial } from 'three';

const maps = [await bake({ files: ['level.png'] }, { size: 500 }), await loadMap('map.zip'), await bakeObject(new Mesh())];
const streamed = await loadMap('map/', { stream: true, onError: (error) => console.log(error.message) });
export const share: number = streamed.tilesLoaded / streamed.tilesTotal;
await streamed.complete();
const game = new Game(maps[0], { range: 30 });
const unit: Unit = { id: 1, team: 0, ...poseOf(new Mesh()) };
game.setUnit(unit);
export const seen: number[] = game.visibleUnits('spectator');
export const events: SightEvent[] = game.takeEvents();
export const frame: FogFrame = game.fogFrame(0, { into: game.fogFrame(0) });
export const material: MeshStandardMaterial = new FogOfWar(game).patch(new MeshStandardMaterial());
const hut: LevelObject = objectOf(new Mesh());
await bake({ width: 2, depth: 2, heights: [0, 0, 0, 0], walls: [1], objects: [hut] });
await bakeObject(new Mesh(), { terrain: new Mesh(), range: 30 });
game.addObject({ ...hut, matrix: new Mesh().matrixWorld });
export const moved: boolean = game.moveObject('hut', [1, 0, 0]);
export const left: number = game.rebake(4);
export const names: string[] = game.knownObjects(0).map(({ name }) => name);
export const heights: Float32Array | undefined = game.knownTerrain(0)?.heights;
const house = await bakeObject(new Mesh(), { floor: 'all' });
const [, upstairs] = house.floors({ x: 1, z: 2 });
game.setUnit({ id: 2, team: 1, x: 1, z: 2, elevation: upstairs });
game.moveUnit(2, elevatedPoseOf(new Mesh()));
game.setBlockers([{ id: 1, x: 1, z: 2, elevation: upstairs, width: 1, depth: 1, height: 2 }]);
export const isSeen: boolean = game.canSee(0, { x: 1, z: 2, elevation: upstairs });
export const elevation: number | undefined = events[0].elevation;
export const tiles: [number, number, number][] = game.visibleFloorTiles(2);
export const lookup: FloorLookup | undefined = game.floorLookup;
const lines: Line[] = [{ points: [[4, 0], [4, 3]] }, { points: [{ x: 4, z: 3 }, { x: 4, z: 5 }], kind: 'door', id: 7 }];
const plan = await bake({ width: 10.5, depth: 8, lines });
const tiled = { layers: [], width: 2 };
await bake({ files: [tiled, { name: 'tiles.tsj', json: {} }], lines });
await bake({ line_of_sight: [] });
game.setLines([...plan.lines(), ...game.lines()]);
export const doors: Door[] = game.doors(0);
game.setDoor(doors[0].id, !doors[0].open);
export const ranges: number[] = plan.lights().map(({ range }) => range);
game.setUnit({ id: 3, team: 0, x: 1, z: 2, targetHeight: 0.5, body: 'hut', cloaked: true, detect: 5, radar: 9, jammer: 2, darkvision: 3 });
game.setZones([...game.zones(), ...plan.zones(), { id: 'hedge', kind: 'brush', points: [[0, 0], [1, 0], [0, 1]] }]);
game.setLights([...game.lights(), { id: 9, x: 1, z: 2, range: 5 }]);
game.setSettings({ darkness: true, highGround: 2 });
export const cone: [number, number][][] = game.outline(game.seenBy(3)[0] ?? events[0].by, { targetHeight: 0.5 });
export const blips: { x: number; z: number }[] = game.contacts(0);
const opened: Game = await Game.open('map.zip');
opened.setUnits([...game.units(), ...game.shownUnits(game.viewpoint)]);
export const reach: number | undefined = opened.viewer(1)?.range ?? opened.unit(1)?.range;
export const used: boolean = opened.finishUpdate(opened.beginUpdate().ticket, opened.probes().map(({ x }) => Number(x > 0)));
export const texel: [number, number] | undefined = opened.texelAt(opened.flares()[0]);
// @ts-expect-error There is no such kind of line.
game.setLines([{ points: [], kind: 'hedge' }]);
// @ts-expect-error A unit needs a team.
game.setUnit({ id: 1, x: 0, z: 0 });
// @ts-expect-error There is no such look.
game.setSettings({ look: 'plaid' });
