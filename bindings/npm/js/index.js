// Line-of-sight fog of war. Positions are (x, z) in metres; headings are degrees from +X towards +Z.
export { bake } from './bake.js';
export { Game } from './game.js';
export { loadMap } from './load.js';
export { FogMap } from './map.js';

/** @typedef {import('./types.js').Area} Area */
/** @typedef {import('./types.js').BakeOptions} BakeOptions */
/** @typedef {import('./types.js').Blocker} Blocker */
/** @typedef {import('./types.js').DoorId} DoorId */
/** @typedef {import('./types.js').Door} Door */
/** @typedef {import('./types.js').Flare} Flare */
/** @typedef {import('./types.js').FloorLookup} FloorLookup */
/** @typedef {import('./types.js').FogFrame} FogFrame */
/** @typedef {import('./types.js').Layout} Layout */
/** @typedef {import('./types.js').LevelLine} LevelLine */
/** @typedef {import('./types.js').LevelObject} LevelObject */
/** @typedef {import('./types.js').LevelZone} LevelZone */
/** @typedef {import('./types.js').Level} Level */
/** @typedef {import('./types.js').Light} Light */
/** @typedef {import('./types.js').LineKind} LineKind */
/** @typedef {import('./types.js').Line} Line */
/** @typedef {import('./types.js').LoadOptions} LoadOptions */
/** @typedef {import('./types.js').Matrix} Matrix */
/** @typedef {import('./types.js').PlacedObject} PlacedObject */
/** @typedef {import('./types.js').Point} Point */
/** @typedef {import('./types.js').Probe} Probe */
/** @typedef {import('./types.js').Settings} Settings */
/** @typedef {import('./types.js').SightEvent} SightEvent */
/** @typedef {import('./types.js').SightUpdate} SightUpdate */
/** @typedef {import('./types.js').TerrainPatch} TerrainPatch */
/** @typedef {import('./types.js').TexelRect} TexelRect */
/** @typedef {import('./types.js').Unit} Unit */
/** @typedef {import('./types.js').Viewer} Viewer */
/** @typedef {import('./types.js').Viewpoint} Viewpoint */
/** @typedef {import('./types.js').Zone} Zone */
