// A match of 500 units in three teams, with Fogline's default settings.
import { Game } from 'fogline';
import { bakeObject, FogOfWar } from 'fogline/three';
import { buildLevel, CAMPS } from './level.js';
import { Match, PLAYER } from './match.js';
import { View } from './view.js';

/** Seconds that one frame may stand for, so that the match waits for a hidden tab. */
const LONGEST_FRAME = 0.1;
/** The weight of the latest frame in the mean time that is shown. */
const SMOOTHING = 0.03;

const status = document.querySelector('#status');

// 1. Bake the level, in a worker. A shipped game would load a saved map with `loadMap`.
const onProgress = (done) => (status.textContent = `Baking… ${Math.round(done * 100)}%`);
const { level, terrain } = buildLevel();
const map = await bakeObject(level, { terrain, onProgress });

// 2. Make a game. A second argument can be the settings file that the playground saves.
const match = new Match();
const game = new Game(map);
game.setUnits(match.soldiers);
// The computer's teams need to know whom they see, but have no use for explored ground.
const teams = [...CAMPS.keys()];
for (const team of teams) game.setRemembers(team, team === PLAYER);

// 3. Put the level's materials under the fog. A house or a tree that is in sight is lit whole.
const fog = new FogOfWar(game, PLAYER);
fog.patch(level);
const view = new View(level, match.soldiers.length, (place) => match.order(place));

// 4. On every frame: move the units, update, and draw only those that the player may see.
let [last, fogMs] = [performance.now(), 0];
function frame(now) {
  const seconds = Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME);
  last = now;
  match.play(seconds);

  const began = performance.now();
  for (const soldier of match.soldiers) game.moveUnit(soldier.id, soldier);
  const updated = game.update(seconds);
  fog.update();
  const shown = match.soldiers.filter(({ id }) => game.isVisible(PLAYER, id));
  fogMs += (performance.now() - began - fogMs) * SMOOTHING;

  if (updated) for (const team of teams) match.aim(team, game.visibleUnits(team));
  view.draw(shown);
  const enemies = shown.filter(({ team }) => team !== PLAYER).length;
  status.textContent = `${match.soldiers.length} units · ${enemies} enemies in sight · fog takes ${fogMs.toFixed(1)} ms a frame`;
}
view.renderer.setAnimationLoop(frame);

window.example = { game, map, match, view, frame };
