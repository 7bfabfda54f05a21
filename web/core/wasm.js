// What the wasm module exports (playground/src/app). Structured values cross as JSON text.
// Screen positions are in normalised device coordinates: -1 to 1, Y up.

/** @import { Slot } from './types.js' */

/** @typedef {[rgba: Uint8Array, width: number, minX: number, minZ: number, maxX: number, maxZ: number]} ArtArguments */

/** @typedef {object} Connection A device, with its surface on the canvas. */

/**
 * @typedef {object} Module
 * @property {new () => App} App
 * @property {(canvas: HTMLCanvasElement, software: boolean, onLost: (cause: string) => void,
 *   onError: (cause: string) => void) => Promise<Connection>} connect
 */

/**
 * @typedef {object} App
 *
 * @property {(connection: Connection) => void} attach
 * @property {() => void} detach
 * @property {(width: number, height: number, pixelsPerCssPixel: number) => void} resize
 * @property {(left: number, top: number, right: number, bottom: number) => void} setInsets
 * @property {() => number} poll Frames that the GPU has not finished.
 * @property {(dt: number, settling: boolean) => number} frame
 * @property {() => void} redraw
 * @property {() => number} frameMs
 * @property {() => number} reportLag
 * @property {() => boolean} isSettled
 * @property {() => boolean} hasFog
 * @property {() => boolean} hasShownFog
 * @property {(reduced: boolean) => void} setReducedMotion
 * @property {() => string | undefined} takeEvents
 *
 * @property {() => string} fields
 * @property {() => string} bakeFields
 * @property {() => string} settings
 * @property {(partial: string) => string} setSettings Gives the keys that changed.
 * @property {() => string[]} suitSettings Gives the keys that changed.
 * @property {() => string} settingsJson
 * @property {() => string} presets
 * @property {(name: string) => string} preset
 * @property {() => string} scene
 * @property {(scene: string) => void} setScene
 *
 * @property {(level: Uint8Array, bakeOptions: string) => void} openLevel
 * @property {(slot: Slot, manifest: Uint8Array, level: Uint8Array, demo: string | undefined,
 *   keep: boolean) => boolean} openMap Says whether the open level was kept.
 * @property {(slot: Slot) => void} closeMap
 * @property {(manifest: Uint8Array) => string} levelPath
 * @property {(manifest: Uint8Array) => boolean} isOpen
 * @property {() => string} levelInfo
 * @property {() => Uint8Array} levelBytes
 * @property {(slot: Slot) => string | undefined} wantedBake
 * @property {(slot: Slot, index: number, bytes: Uint8Array) => void} insertTile
 * @property {(slot: Slot, index: number) => boolean} hasTile
 * @property {(slot: Slot, index: number) => string} tilePath
 * @property {(slot: Slot) => Uint32Array} tileCounts Loaded, and in all.
 * @property {(slot: Slot) => Uint32Array} tileOrder
 * @property {(slot: Slot, ahead: boolean) => Uint32Array} tilesNeeded
 * @property {(slot: Slot) => [string, Uint8Array][]} mapFiles
 * @property {() => [string, Uint8Array][]} editedMapFiles
 *
 * @property {(...art: ArtArguments) => void} showArt
 * @property {() => void} hideArt
 * @property {() => ArtArguments | undefined} art
 * @property {(onlyDoors: boolean) => string} lines
 * @property {() => string} legend
 *
 * @property {(caller: string, edit: string) => boolean} editLevel Says whether it changed anything.
 * @property {(tiles: number) => number} rebake
 * @property {() => Float64Array} outdatedTiles The index and the stamp of each.
 * @property {() => [manifest: Uint8Array, level: Uint8Array]} rebakeFiles
 * @property {(index: number, stamp: number, bytes: Uint8Array) => void} insertRebaked
 *
 * @property {(units: string) => void} setUnits
 * @property {(blockers: string) => void} setBlockers
 * @property {(zones: string) => void} setZones
 * @property {() => string} zones
 * @property {(lights: string) => void} setLights
 * @property {() => string} lights
 * @property {(id: number, team: number, seconds: number) => void} revealUnit
 * @property {(team?: number) => string} contacts
 * @property {(id: number) => Float64Array} seenBy
 * @property {(id: number, targetHeight?: number) => string} outline
 * @property {(selected: boolean) => string} units
 * @property {(ids: string) => void} select
 * @property {(partial: string) => void} editSelection
 * @property {(crouching: boolean) => void} setCrouching
 * @property {() => Float64Array} visibleUnits
 * @property {() => void} resetExplored
 * @property {() => Uint8Array} saveExplored
 * @property {(bytes: Uint8Array) => void} loadExplored
 *
 * @property {(points: Float32Array) => Promise<Float32Array>} sampleFog
 * @property {() => Promise<Float32Array>} errorShares
 * @property {() => string} stats
 * @property {() => string} inspect
 * @property {(method: string, viewers: number) => void} beginTrial
 * @property {(updates: number) => void} runTrial
 * @property {() => void} endTrial
 *
 * @property {(x: number, z: number, above: number, elevation?: number) => Float32Array} toScreen
 * @property {(fromX: number, fromY: number, toX: number, toY: number) => void} pan
 * @property {(yaw: number, pitch: number) => void} orbit
 * @property {(factor: number, x: number, y: number) => void} zoom
 * @property {(x: number, y: number, reach: number) => string} hover Gives the CSS cursor.
 * @property {(x: number, y: number, reach: number) => 'drag' | 'minimap' | undefined} grab
 * @property {(x: number, y: number) => void} dragTo
 * @property {(lands: boolean) => void} release
 * @property {() => void} leave
 * @property {(isFreehand: boolean) => void} setFreehand
 * @property {() => boolean} stopDrawing Says whether a line was begun.
 * @property {(x: number, y: number, reach: number, add: boolean) => void} click
 * @property {(x: number, y: number) => void} order
 * @property {(fromX: number, fromY: number, toX: number, toY: number) => void} selectBox
 * @property {(backwards: boolean) => void} selectNext
 * @property {(right: number, up: number) => void} nudgeSelection
 * @property {(upwards: boolean) => void} liftSelection
 * @property {() => string} storeys
 * @property {(upwards: boolean) => void} stepStorey
 * @property {(degrees: number) => void} turnSelection
 */

export {};
