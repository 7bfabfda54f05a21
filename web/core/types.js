// The contract of `window.fogline`, as types. Metres, Y up; degrees from +X towards +Z.

/** @typedef {number | boolean | string | null} Value */

/**
 * One setting, as Rust declares it. A `default` of null means that it follows from the level.
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} group The panel's folder; empty for the top.
 * @property {string} help One line of explanation.
 * @property {Value} default
 * @property {'number' | 'integer' | 'switch' | 'choice' | 'color' | 'text'} kind
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [unit]
 * @property {string[]} [choices]
 */

/** @typedef {'baked' | 'live' | 'traced' | 'circle'} Method */
/** @typedef {'sweep' | 'fan' | 'flat'} Sampler */

/**
 * What a click or tap on the ground does. Dragging a unit or a box moves it under every tool.
 * @typedef {'select' | 'marquee' | 'unit' | 'enemy' | 'tower' | 'flyer' | 'box' | 'door' | 'smoke'
 *   | 'flare' | 'breach' | 'build' | 'plant' | 'fell' | 'dig' | 'brush' | 'forest' | 'lamp' | 'erase'
 *   | 'drawWall' | 'drawDoor' | 'drawWindow'} Tool
 */

/**
 * The page's own settings (playground/src/settings.rs). They share one namespace with the library's.
 * @typedef {object} PageSettings
 * @property {'hills' | 'town' | 'dungeon' | 'village' | 'storeys' | 'crypt'} level Setting it clears `map` and leaves a local level.
 * @property {string} map URL of a MAP folder; empty for the demo level.
 * @property {number | null} units Generated units of team 0.
 * @property {number | null} enemies Generated units of the other teams.
 * @property {number} teams Teams that generated units are spread over.
 * @property {string} alliances Teams that share sight, such as "0-2,1-3".
 * @property {number} team The team whose view is shown.
 * @property {boolean} spectator Show what any team sees.
 * @property {boolean} patrol Generated units walk about.
 * @property {number} boxes Boxes that move on their own.
 * @property {Tool} tool
 * @property {'perspective' | 'orthographic'} projection
 * @property {boolean} minimap
 * @property {boolean} overlay Show a flat level's walls, doors and windows as coloured lines.
 * @property {number | null} snap Metres between the points of the grid that drawn lines snap to; null is half a square.
 * @property {boolean} detection Guards have detection meters.
 * @property {'map' | Sampler} sampler Other than "map": bake the level again (see the `bake` event).
 * @property {number | null} directions Directions of such a bake; null keeps the map's.
 * @property {number} fanSamples
 * @property {number} fanAngle
 * @property {number} fanBisections
 * @property {number} fanSteepness
 * @property {number} fanPitch
 * @property {'off' | Method | Sampler} compare What is shown right of the divider.
 * @property {number} divider From 0 (left edge) to 1. The core draws the handle and the two labels.
 * @property {boolean} errors Overlay the error against traced sight.
 * @property {'final' | 'map' | 'sight' | 'blurred' | 'depth'} stage
 * @property {number} layer Direction, in degrees, that the map stage shows.
 * @property {boolean} inspector Draw the selected unit's profile on the ground.
 * @property {'pointer' | 'heading'} aim Where the inspector cuts.
 * @property {boolean} classic Preview the exported texture: one distance a direction.
 * @property {'auto' | 'full' | 'half'} quality Resolution of the picture; "auto" follows the device's speed.
 */

/** @typedef {PageSettings & Record<string, Value>} Settings */

/**
 * @typedef {object} Unit
 * @property {number} id
 * @property {number} team From 0 to 15.
 * @property {number} x
 * @property {number} z
 * @property {number | null} [elevation] World Y of its feet, on any floor or in the air. Absent or null: on the ground.
 * @property {number} [heading]
 * @property {number | null} [range] Absent or null: the setting of that name. Likewise the next four.
 * @property {number | null} [angle]
 * @property {number | null} [near]
 * @property {number | null} [eyeHeight]
 * @property {number | null} [threshold]
 * @property {boolean} [givesSight]
 * @property {boolean} [hidesInFog]
 * @property {string} [kind] Its model, such as "tower".
 * @property {number | null} [targetHeight] Metres above its feet at which it is looked for. Absent or null: the bake's.
 * @property {number | string | null} [body] The id of the blocker, or the name of the object, that it is.
 * @property {boolean} [cloaked] It shows only within an enemy's `detect`.
 * @property {number} [detect] Metres, and 0 by default, as are the next three.
 * @property {number} [radar]
 * @property {number} [jammer]
 * @property {number} [darkvision]
 */

/**
 * @typedef {object} Zone
 * @property {number} id
 * @property {'brush' | 'forest'} kind
 * @property {[x: number, z: number][]} points Its outline, whose edges must not cross.
 * @property {number} [height] 2 m for brush and 8 m for forest by default.
 * @property {number} [depth] Metres of a forest that sight can cross; 4 by default.
 * @property {number | null} [elevation] World Y of its floor. Absent or null: on the ground.
 */

/** @typedef {{id: number, x: number, z: number, range: number, elevation?: number | null}} Light It matters with `darkness`. */

/**
 * @typedef {object} Blocker
 * @property {number} id
 * @property {number} x
 * @property {number} z
 * @property {number | null} [elevation] World Y of its foot. Absent or null: on the ground.
 * @property {number} width
 * @property {number} depth
 * @property {number} height
 * @property {number} [heading]
 */

/** @typedef {ArrayLike<number> | {elements: ArrayLike<number>}} Matrix 4 × 4, column by column. */

/**
 * Triangles, as flat arrays. With no `indices`, each three corners are one. `matrix` takes them to the world.
 * @typedef {{name: string, positions: ArrayLike<number>, indices?: ArrayLike<number>, matrix?: Matrix}} LevelObject
 */

/**
 * A rectangle of height samples, in metres and row by row. NaN makes a hole.
 * @typedef {{column: number, row: number, width: number, depth: number, heights: ArrayLike<number>}} TerrainPatch
 */

/**
 * A wall with no thickness. Heights are metres above the ground.
 * @typedef {object} Line
 * @property {[x: number, z: number][]} points
 * @property {'wall' | 'door' | 'window' | 'oneWay' | 'terrain'} [kind] A wall by default.
 * @property {string | number} [id] A door's, which is read back as a string. Doors that share one open together.
 * @property {boolean} [open]
 * @property {boolean} [solid] It goes round a shape that has no ground inside.
 * @property {boolean} [oneWay] It blocks from one side only, whatever its kind.
 * @property {number} [bottom]
 * @property {number} [height]
 * @property {number} [sill] Of a window's gap, as is the next.
 * @property {number} [lintel]
 */

/** @typedef {{label: string, color: string, width: number, dashed: boolean}} LegendKey One kind of line in the overlay. */

/** @typedef {[left: number, top: number, right: number, bottom: number]} Insets CSS pixels from the canvas's edges. */

/**
 * A picture, stretched over a rectangle of the ground with its top left corner at (minX, minZ).
 * @typedef {{image: ImageData, area: [minX: number, minZ: number, maxX: number, maxZ: number]}} Art
 */

/**
 * What a link holds beside the settings: the camera, and the keys of `WorldState` (playground/src/world) for
 * units, boxes, zones, lights, doors, breaches and the level's edits. All is plain data, and a key is absent while it is as the level starts.
 * The camera's `floor` is the world Y of the floor that it looks at; the level above that is cut away.
 * @typedef {{camera?: {x: number, z: number, yaw: number, pitch: number, distance: number, floor?: number}}
 *   & Record<string, unknown>} Scene
 */

/**
 * @typedef {object} Storeys
 * @property {number[]} elevations World Y of each storey, lowest first; empty on a level with one.
 * @property {number | null} shown World Y of the floor that is looked at; null while nothing is cut away.
 */

/**
 * "main" is the level's own map, "variant" stands in for it while `sampler` or `directions` is set, and
 * "compare" is the second map of a split view.
 * @typedef {'main' | 'variant' | 'compare'} Slot
 */

/**
 * @typedef {object} LevelInfo
 * @property {'demo' | 'url' | 'local'} source
 * @property {string} name The demo's name, the URL, or the name given with a local level.
 * @property {[number, number, number]} min
 * @property {[number, number, number]} max
 * @property {number | null} cellSize Of its map, in metres; null while it has none.
 * @property {Record<string, Value>} bakeOptions
 */

/**
 * Events. Listeners that throw are logged and do not stop the others.
 * @typedef {object} Events
 * @property {{keys: string[], scene: boolean, camera?: true}} change Settings (`keys`) or `getScene()` changed, by
 *   anyone. With `camera`, nothing else in the scene did, and `keys` were only changed to suit the level.
 * @property {null} restart A reset or a preset is about to replace settings, scene and explored ground.
 * @property {{id: string, message: string, range?: number}} notice Worth telling; a later one replaces one of the same id.
 * @property {{id: string}} withdrawn The notice of that id is no longer true.
 * @property {{backend: Stats['backend']}} backend The page has fallen back to WebGL2, on a new canvas.
 * @property {{slot: Slot, loaded: number, total: number, failed: number}} progress
 * @property {Failure} error
 * @property {{kind: Failure['kind']}} recovered The failure of that kind is over.
 * @property {{ids: number[]}} select
 * @property {LevelInfo} level A level has opened.
 * @property {{load?: (signal: AbortSignal) => Promise<[string, Uint8Array][]>}} art The map that has just been fetched has
 *   art, whose files `load` fetches. Without `load`, it has none any more.
 * @property {{id: number, team: number, elevation?: number, by?: number}} spotted With the elevation that it was seen at, if it
 *   has one, and the id of the unit that saw it, unless a flare or a reveal showed it.
 * @property {{id: number, team: number, elevation?: number}} lost
 * @property {BakeRequest} bake
 * @property {MendRequest} mend With no listener, the core bakes a tile a frame itself.
 * @property {Inspection | null} inspect The inspector's data changed, while `inspector` is on.
 * @property {{serial: number, subjects: PhotoSubject[]} | null} photo Photo mode's figures; null if it had to stop.
 * @property {{guards: number, meters: Meter[], overall: Alarm, game: StealthGame | null} | null} stealth The meters
 *   or the game changed; null once they are off. There is a game only in a scene with a goal.
 * @property {{dt: number}} frame A frame was drawn.
 */

/**
 * @typedef {object} Failure
 * @property {'no-webgpu' | 'no-adapter' | 'device-lost' | 'level' | 'tiles' | 'internal'} kind
 * @property {string} message Plain text that names the cause.
 * @property {boolean} fatal Nothing can be drawn.
 * @property {boolean} retry `retryTiles()` tries again.
 */

/**
 * Asks the page to bake: call `openMap`, then `insertTile` in `tileOrder`, with this slot, until `signal`
 * aborts. Call `stopMap` if it fails. With `classic`, the main map is to be reduced to one distance instead.
 * @typedef {{slot: Slot, level: Uint8Array, options: Record<string, Value>, classic?: boolean,
 *   signal: AbortSignal}} BakeRequest
 */

/**
 * Asks the page to bake the tiles that edits have outdated, until `take` gives no more or `signal` aborts.
 * @typedef {object} MendRequest
 * @property {Uint8Array} manifest
 * @property {Uint8Array} level With its edits.
 * @property {number} total
 * @property {(count: number) => number[]} take Gives up to `count` tiles that nobody has taken.
 * @property {(tiles: [index: number, bytes: Uint8Array][]) => void} put
 * @property {(error?: unknown) => void} end
 * @property {AbortSignal} signal
 */

/**
 * A side-on cut from the selected unit towards the pointer. Distances are from the unit; heights are world Y.
 * @typedef {object} Inspection
 * @property {number} id
 * @property {number} direction
 * @property {number} range
 * @property {number} eye
 * @property {number} targetHeight
 * @property {number} pointer Distance to the pointer.
 * @property {string} source Where the unit's sight comes from, such as "baked".
 * @property {[number, number | null][]} terrain Distance and surface height; null where there is none.
 * @property {[number, number][]} rays Where each ray from the eye ends: distance and height.
 * @property {[number, number][]} spans Seen from, to, by the present method.
 * @property {[number, number][]} exact The same by exact rays.
 */

/**
 * @typedef {object} Stats
 * @property {'webgpu' | 'webgl2'} backend
 * @property {string} adapter
 * @property {boolean} software
 * @property {string[]} unavailable What this backend cannot do, in words.
 * @property {number} tilesLoaded
 * @property {number} tilesTotal
 * @property {number} tilesOutdated By edits, and not yet baked again.
 * @property {number} gpuBytes
 * @property {Record<string, number>} passes Milliseconds for each pass.
 * @property {number} frameMs From the start of a frame until the GPU has finished it.
 * @property {number} frames Drawn so far.
 * @property {number} renderScale Drawn pixels for each device pixel, along one side.
 * @property {number} units
 * @property {Record<string, number>} viewers Counted by source.
 * @property {number} wasmBytes
 */

/** @typedef {{wronglyShown: number, wronglyHidden: number}} ErrorShares Of the ground in range, 0 to 1. */

/** @typedef {{id: number, positions: ArrayLike<number>, indices: ArrayLike<number>, color?: number[]}} Subject */
/** @typedef {{position: number[], target: number[], fov: number, focusDistance?: number, fNumber?: number}} ExposureCamera */
/** @typedef {{id: number, share: number, relativeShare: number, lightness: number, focus: number}} Exposure */

/**
 * Here and in `Meter`, `top` and `foot` are places in the picture, from -1 to 1 with Y up.
 * @typedef {Omit<Exposure, 'id'> & {unit: number | null, top: number[] | null, foot: number[] | null, depth: number}} PhotoSubject
 */
/**
 * A meter rises while its guard `sees` an intruder. Once that is `measured`, exposure sets how fast.
 * @typedef {{guard: number, level: number, sees: boolean, top: number[], measured: boolean, relativeShare: number,
 *   lightness: number}} Meter
 */
/** @typedef {{outcome: 'won' | 'lost' | null, crouching: boolean}} StealthGame */

/**
 * Of all guards, those in the fog too: the highest suspicion and the keenest sighting. With `overflowed`, more were
 * `seeing` an intruder than can be `measured`.
 * @typedef {{level: number, relativeShare: number, lightness: number, measured: number, guards: number,
 *   seeing: number, overflowed: boolean}} Alarm
 */

/** @typedef {{method: Method, viewers: number, ms: number}} BenchmarkRow */

/**
 * Until `loaded` resolves, setters are queued and getters throw. Bad arguments throw and change nothing.
 * @typedef {object} Fogline
 * @property {Promise<void>} ready After the first frame with fog; rejects with the fatal error's message.
 * @property {Promise<void>} loaded Settings work, even where nothing can be drawn.
 * @property {<K extends keyof Events>(event: K, listener: (detail: Events[K]) => void) => () => void} on
 * @property {() => Field[]} fields The library's settings, then the page's.
 * @property {() => Field[]} bakeFields
 * @property {() => Settings} getSettings
 * @property {(partial: Record<string, Value>) => void} setSettings
 * @property {() => string} settingsJson The library's settings file.
 * @property {() => Scene} getScene
 * @property {(scene: Scene) => void} setScene Absent keys go back to how the level starts.
 * @property {() => void} reset Default settings, scene and explored state. A level of one's own stays open.
 * @property {() => {name: string, label: string, help: string}[]} presets
 * @property {(name: string) => void} applyPreset
 * @property {(units: Unit[]) => void} setUnits
 * @property {() => Unit[]} getUnits Every unit, hidden ones too.
 * @property {() => Unit[]} selection
 * @property {(ids: number[]) => void} select
 * @property {(partial: Partial<Unit>) => void} editSelection
 * @property {(crouching: boolean) => void} setCrouching The soldiers of team 0 crouch or stand up, and go on their way.
 * @property {(blockers: Blocker[]) => void} setBlockers
 * @property {(zones: Zone[]) => void} setZones Replaces all, the level's own too, as does `setLights`.
 * @property {() => Zone[]} getZones
 * @property {(lights: Light[]) => void} setLights
 * @property {() => Light[]} getLights
 * @property {(id: number, team: number, seconds: number) => void} revealUnit
 * @property {(team?: number) => {x: number, z: number}[]} contacts Where radar finds unseen enemies; by default the viewed team's.
 * @property {(id: number) => number[]} seenBy The enemies that see that unit, lowest id first.
 * @property {(id: number, options?: {targetHeight?: number}) => [x: number, z: number][][]} outline What it sees, as rings.
 * @property {(object: LevelObject) => void} addObject In place of any that have its name.
 * @property {(name: string) => boolean} removeObject Says whether there was one.
 * @property {(name: string, motion: [x: number, y: number, z: number] | Matrix) => boolean} moveObject By an offset or a
 *   matrix, in the world's axes. Says whether there was one.
 * @property {(patch: TerrainPatch) => void} setTerrain
 * @property {(id: string | number, open: boolean) => void} setDoor
 * @property {() => Line[]} doors Those of the lines that are doors.
 * @property {(lines: Line[]) => void} setLines Replaces all lines of a level that is not only meshes.
 * @property {() => Line[]} getLines With each door as it really is, seen or not.
 * @property {(tiles?: number) => number} rebake Bakes up to that many outdated tiles at once, and gives how many are left.
 * @property {() => Promise<void>} settle
 * @property {() => number[]} visibleUnits
 * @property {(points: [x: number, z: number, elevation?: number | null][]) => Promise<{sight: number, blurred: number, explored: number}[]>} sampleFog
 * @property {() => void} resetExplored
 * @property {(options?: {settle?: boolean}) => Promise<Uint8Array>} saveExplored With `settle` off it saves at
 *   once, and may lack the last half second.
 * @property {(bytes: Uint8Array) => void} loadExplored
 * @property {() => Stats} stats
 * @property {() => Inspection | null} inspect
 * @property {() => Promise<ErrorShares & {compare?: ErrorShares}>} errorShares Needs `errors` to be on.
 * @property {(options?: {counts?: number[], methods?: Method[], signal?: AbortSignal,
 *   onRow?: (row: BenchmarkRow) => void}) => Promise<BenchmarkRow[]>} benchmark
 * @property {() => Promise<Blob>} screenshot A PNG of the canvas.
 * @property {(x: number, z: number, above?: number, elevation?: number | null) => {x: number, y: number} | null} toScreen
 *   CSS pixels in the canvas.
 * @property {() => LegendKey[] | null} legend The kinds of line that a flat level has; null on any other level.
 * @property {(insets: Insets) => void} setInsets Says what cards cover, so that a flat level opens in the rest.
 * @property {() => Storeys} storeys
 * @property {(step: 1 | -1) => void} stepStorey Looks one storey up or down. Above the top one, nothing is cut away.
 * @property {() => LevelInfo | null} level
 * @property {() => Uint8Array} levelBytes Without its edits, which the scene holds.
 * @property {() => void} retryTiles
 * @property {(level: Uint8Array, bakeOptions: Record<string, Value>, options?: {name?: string}) => void} openLevel
 *   Opens a local level under live sight.
 * @property {(manifest: Uint8Array, level: Uint8Array, options?: {slot?: Slot, name?: string}) => void} openMap
 *   Opens a map with no tiles yet. Units and camera stay if the level is the one that is open.
 * @property {(art: Art | null) => void} showArt Shows a picture as the ground of the flat level that is open or opening.
 *   It stays as long as units and camera do, so the next level starts without it.
 * @property {(index: number, bytes: Uint8Array, options?: {slot?: Slot}) => void} insertTile
 * @property {(options?: {slot?: Slot}) => Uint32Array} tileOrder Tiles still missing, the most wanted first.
 * @property {(options?: {slot?: Slot}) => void} stopMap No more tiles will come, so `settle` stops waiting.
 * @property {(options?: {slot?: Slot, edited?: boolean}) => Promise<[string, Uint8Array][]>} mapFiles Waits for streamed
 *   tiles. With `edited`, the main map is that of the level after its edits.
 * @property {(work: Promise<unknown>) => void} hold `settle` waits for this work too.
 * @property {(files: Iterable<File>, options?: Record<string, unknown>) => Promise<void>} [loadLevel] From web/level.
 * @property {(subjects: Subject[]) => void} [setSubjects] From web/photo, as is the next.
 * @property {(camera: ExposureCamera) => Promise<Exposure[]>} [measureExposure]
 */

/**
 * How the page starts. Values that are refused fall back to their defaults, each with a `notice`.
 * @typedef {object} Initial
 * @property {Record<string, Value>} [settings]
 * @property {Scene} [scene] Applied to the first level that opens.
 * @property {boolean} [local] Open no level: the page will call `openLevel`, `openMap` or set `level`.
 */

/**
 * The second argument of `start(canvas, initial)`, which returns the API at once and sets `window.fogline`.
 * A function is called once the settings are known.
 * @typedef {Initial | ((fields: Field[]) => Initial | Promise<Initial>)} Start
 */

export {};
