// The scenes of three-renderers.test.js. Each takes a stage: a renderer, and the FogOfWar for it.
import { visitHouse } from '../three/house.js';
import { visitVillage } from '../three/village.js';
import { compareLooks, driftClouds } from './looks.js';
import { hideCrowd, showKinds } from './meshes.js';
import { composeNodes, composeShaders, misuse, patchAgain } from './patching.js';
import { lookForLeaks } from './opaque.js';
import { openStage } from './stage.js';
import { followWorker } from './threads.js';

const scenes = {
  compareLooks,
  composeNodes,
  composeShaders,
  driftClouds,
  followWorker,
  hideCrowd,
  lookForLeaks,
  misuse,
  patchAgain,
  showKinds,
  house: (stage) => visitHouse(true, stage),
  village: (stage) => visitVillage(true, stage),
};
const stages = {};
window.play = async (renderer, scene) => scenes[scene](await (stages[renderer] ??= openStage(renderer)));
