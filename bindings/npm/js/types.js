// The plain data of the interface.

/**
 * `elevation` is the world Y of the feet, on any floor or in the air. Without it they are on the ground. A `y` is passed over.
 * @typedef {{x: number, z: number, elevation?: number | null}} Point
 */

/** @typedef {number | 'spectator'} Viewpoint A team from 0 to 15 with its allies, or every team at once. */

/** @typedef {{name: string, bytes: Uint8Array}} NamedBytes */

/**
 * The JSON of a Tiled, Universal VTT, Foundry or LDtk map, as `JSON.parse`, an import or Phaser's tilemap cache gives it.
 * @typedef {{layers: unknown} | {line_of_sight: unknown} | {levels: unknown} | {walls: object[]} | {default: object} | {format: number, data: object}} ParsedMap
 */

/**
 * A path in Node, a URL, or a file in memory. Parsed JSON needs a name only if another file refers to it, as to a tileset.
 * @typedef {string | URL | File | NamedBytes | {name: string, json: object} | ParsedMap} Source
 */

/** @typedef {ArrayLike<number> | {elements: ArrayLike<number>}} Matrix 4 × 4, column by column, or a three.js `Matrix4`. */

/**
 * A building, a tree or any other mesh. Objects with the same arrays share their triangles.
 * @typedef {object} LevelObject
 * @property {string} name What edits call it.
 * @property {ArrayLike<number>} positions x, y, z for each vertex.
 * @property {ArrayLike<number>} [indices] Without them, every three vertices are a triangle.
 * @property {Matrix} [matrix] Takes the vertices to the world. Without it, they are there.
 */

/** @typedef {{name: string, matrix: number[]}} PlacedObject An object's name, and where its vertices are taken now. */

/** @typedef {'wall' | 'door' | 'window' | 'oneWay' | 'terrain'} LineKind */

/** @typedef {string | number} DoorId 7 and '7' are the same door. */

/**
 * A wall of no thickness, in world coordinates. Its heights are metres above the ground.
 * @typedef {object} Line
 * @property {Iterable<ArrayLike<number> | Point>} points Two or more, each [x, z]. It is a ring if the last equals the first.
 * @property {LineKind} [kind] A wall by default. A `oneWay` line that runs towards +Z stops viewers at lower x.
 *   Sight passes the first `terrain` line, and stops at the second.
 * @property {DoorId} [id] Doors that share one open together. A door with none gets the lowest free whole number.
 * @property {boolean} [open] A door's state.
 * @property {boolean} [solid] The wall goes round a shape, whose inside has no ground.
 * @property {boolean} [oneWay] The door, window or terrain line blocks one side only, as that kind does.
 * @property {number} [bottom] 0 by default.
 * @property {number} [height] Its top. By default the bake's `wallHeight`, and 3 in `setLines`.
 * @property {number} [sill] Where a window's gap begins; 0.9 by default.
 * @property {number} [lintel] Where it ends; 2.2 by default.
 */

/** @typedef {Required<Omit<Line, 'id' | 'points'>> & {id?: DoorId, points: [x: number, z: number][]}} LevelLine A line with its defaults filled in. */

/** @typedef {LevelLine & {kind: 'door', id: DoorId}} Door */

/**
 * A lamp, which stands on the floor at its `elevation`, or else on the ground. Its id is a whole number or a string.
 * @typedef {{id: number | string, x: number, z: number, range: number, elevation?: number | null}} Light
 */

/**
 * A patch of brush or forest.
 * @typedef {object} Zone
 * @property {number | string} id A whole number or a string.
 * @property {'brush' | 'forest'} kind Brush hides the units in it from viewers outside. Sight crosses forest for its `depth` in all.
 * @property {Iterable<ArrayLike<number> | Point>} points Three or more, each [x, z], either way round. No edges may cross.
 * @property {number} [height] By default, 2 for brush and 8 for forest.
 * @property {number} [depth] 4 by default.
 * @property {number | null} [elevation] The world Y of the floor that it stands on. Without it, it follows the ground.
 */

/** @typedef {Omit<Zone, 'points'> & {points: [x: number, z: number][], height: number, depth: number}} LevelZone A zone with its defaults filled in. */

/**
 * Samples of the terrain from its `column` and `row` on, row by row. `heights` are world Y, with NaN for no ground.
 * @typedef {{column: number, row: number, width: number, depth: number, heights: ArrayLike<number>}} TerrainPatch
 */

/**
 * What to bake. Arrays run row by row, with columns along +X and rows along +Z.
 * - `files`: at most one heightmap, and any meshes, grids and flat maps, with the files that they need.
 * - `heights`: terrain in metres, with NaN for no ground.
 * - `walls`: each tile's wall height in metres, with 0 for open ground. On terrain a tile lies between
 *   four samples, unless `tileSize` is set, and the last row and column may be left out.
 * - `objects`: what stands on those, in world coordinates. Alone they are the ground too. With `floor: 'all'`, their floors have fog.
 * - `lines`: walls, doors and windows, on any of those. Without files, heights or walls, `width` and `depth` are metres of level ground.
 * - `positions`: x, y, z for each vertex of one mesh. With no `indices`, every three are a triangle.
 * @typedef {({files: Iterable<Source>, objects?: Iterable<LevelObject>}
 *   | {width: number, depth: number, heights: ArrayLike<number>, walls?: ArrayLike<number>, objects?: Iterable<LevelObject>}
 *   | {width: number, depth: number, walls: ArrayLike<number>, objects?: Iterable<LevelObject>}
 *   | {objects: Iterable<LevelObject>, width?: number, depth?: number}
 *   | {positions: ArrayLike<number>, indices?: ArrayLike<number>}
 *   | {width?: number, depth?: number, lines: Iterable<Line>}) & {lines?: Iterable<Line>}} Level
 */

/**
 * The options of `fogline bake` in camelCase, of which these are the commonest. `onProgress` gets
 * the share that is done, and `signal` cancels.
 * @typedef {{
 *   size?: number | string | number[], heightScale?: number, tileSize?: number, wallHeight?: number,
 *   origin?: string | number[], floor?: 'top' | 'lowest' | 'all', cellSize?: number, directions?: number,
 *   range?: number, eyeHeight?: number, targetHeight?: number,
 *   onProgress?: (done: number) => void, signal?: AbortSignal, [option: string]: unknown
 * }} BakeOptions
 */

/**
 * @typedef {object} LoadOptions
 * @property {boolean} [stream] Gives a folder's map as soon as its level is here. Tiles follow, those under
 *   viewers first, and a viewer whose tile has not come has live sight. A zip always comes whole.
 * @property {(done: number) => void} [onProgress] Gets the share of tiles that are here.
 * @property {(error: Error) => void} [onError] Gets each streamed tile's final failure, in place of a warning on the console.
 * @property {AbortSignal} [signal] Cancels the load, and stops the stream.
 */

/**
 * What a bake assumed or found wrong. `option` changes it, and `cure` is a value of that option to try.
 * @typedef {{text: string, warning: boolean, option: string | null, cure: string | null}} Note
 */

/**
 * The settings that the playground saves.
 * @typedef {{
 *   sigma: number, iterations: number, range: number, angle: number, near: number,
 *   method: 'baked' | 'live' | 'traced' | 'circle', offset: number, interpolate: boolean, resolution: number,
 *   updateRate: number, fade: number, memory: boolean, regrowth: number, revealAll: boolean,
 *   hiding: 'exact' | 'threshold', threshold: number, hysteresis: number, ghosts: boolean, darkness: boolean, highGround: number,
 *   look: 'darken' | 'desaturate' | 'cloud' | 'outline', fogColor: string, fogStrength: number,
 *   unexploredColor: string, unexploredStrength: number, sightColor: string, sightStrength: number
 * }} Settings
 */

/**
 * @typedef {object} Unit
 * @property {number} id A whole number.
 * @property {number} team From 0 to 15.
 * @property {number} x
 * @property {number} z
 * @property {number | null} [elevation] The world Y of its feet, on any floor or in the air. By default, the ground's.
 * @property {number} [heading]
 * @property {number} [range] By default, the settings'; so are `angle` and `near`.
 * @property {number} [angle] The width of its cone, in degrees.
 * @property {number} [near] How far it sees all round, beside its cone.
 * @property {number} [eyeHeight] Above its feet. By default, the bake's.
 * @property {boolean} [givesSight] True by default.
 * @property {boolean} [hides] Whether fog hides it; true by default.
 * @property {number} [threshold] The blurred sight, from 0 to 1, at which it shows.
 * @property {number} [radius] It also shows when a point this far from its centre is seen.
 * @property {number | null} [targetHeight] How far above its feet it is looked for. By default, the bake's.
 * @property {number | string | object | null} [body] The id of the blocker, or the name of the object, that it is. That never
 *   blocks its own sight, and it is seen when any side of that is. An object, such as a physics body, is passed over.
 * @property {boolean} [cloaked] It shows only to teams that see it and also detect it.
 * @property {number} [detect] The range in which its team and their allies see cloaked units.
 * @property {number} [radar] The range in which it finds unseen enemies as contacts, through any obstacle.
 * @property {number} [jammer] The range in which it keeps its team's units and their allies off radar.
 * @property {number} [darkvision] How far it sees with no light, under the setting `darkness`.
 */

/**
 * A box, a shut door or smoke, centred on (x, z). It stands at its `elevation`, or else on the ground. Width is along X at heading 0.
 * @typedef {{id: number, x: number, z: number, width: number, depth: number, height: number,
 *   elevation?: number | null, heading?: number, shape?: 'box' | 'smoke'}} Blocker
 */

/** @typedef {{team: number, x: number, z: number, radius: number, remaining: number}} Flare It goes out after `remaining` seconds. */

/**
 * Something that gives sight, with nothing left to the settings or the bake. Its id tells viewers apart from one update
 * to the next, and is not a unit's. A flare ignores obstacles.
 * @typedef {{id: number, team: number, x: number, z: number, elevation?: number, heading: number, range: number,
 *   angle: number, near: number, eyeHeight: number, darkvision: number, ignoresObstacles: boolean}} Viewer
 */

/**
 * A point that an update asks about: of a unit that hides, of a ghost or of a change. It is seen where blurred sight
 * reaches its `threshold`, or without one, where sight reaches the exact point.
 * @typedef {{x: number, z: number, elevation?: number, targetHeight: number, threshold?: number}} Probe
 */

/**
 * A sight update that has begun. `ticket` names it when its answers come back, `seconds` have passed since the one
 * before, and `view` has a bit for each team whose sight the game's viewpoint has.
 * @typedef {{ticket: number, seconds: number, view: number}} SightUpdate
 */

/** @typedef {{minX: number, minZ: number, maxX: number, maxZ: number}} Area */

/**
 * It has an `elevation` if the unit had one. `by` is the unit that spotted it, unless a flare or a reveal alone did.
 * @typedef {{kind: 'spotted' | 'lost', team: number, unit: number, x: number, z: number, elevation?: number, by?: number}} SightEvent
 */

/**
 * Fog is `width` × `height` square texels of `texel` metres, from the corner (x, z). The ground's lies at its true
 * place, and that of other floors beside it.
 * @typedef {{width: number, height: number, x: number, z: number, texel: number}} Layout
 */

/**
 * An unfiltered RGBA32F texture, by which a shader finds the fog of the floor at a world position. The level
 * ends at `maxX` and `maxZ`: what the fog's texture holds beyond those is other floors'.
 * @typedef {{width: number, height: number, data: Float32Array, maxX: number, maxZ: number}} FloorLookup
 */

/** @typedef {{x: number, y: number, width: number, height: number}} TexelRect From the column `x` and the row `y`. */

/**
 * Fog for one frame. Keep `previous` and `current` in two RG8 textures, upload the `changed` parts of
 * both, and draw `mix(previous, current, blend)`.
 * @typedef {object} FogFrame
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array} current The fog of the latest update, as `fog` gives it.
 * @property {Uint8Array} previous The fog that was shown when that update began.
 * @property {number} blend How far the fade has come, from 0 to 1.
 * @property {TexelRect[]} changed Where the last call changed either image. Between updates it is empty.
 */

/** @typedef {{id: number, team: number, x: number, z: number, heading: number, elevation?: number}} ShownUnit As much of a unit as a client is told. */

export {};
