// What the parts of photo mode share.

/** @import { PhotoSubject } from '../core/types.js' */
/** @import { Notices } from '../ui/notices.js' */

/** @typedef {PhotoSubject & {name: string}} Figures */

/**
 * The camera's controls; see `Shot` in playground/src/photo/shot.rs. Angles are in degrees.
 * @typedef {{unit: number, yaw: number, pitch: number, fov: number, focus: number, fNumber: number,
 *   sunHeading: number, sunHeight: number, overlay: boolean, aside: number}} Shot
 */

/**
 * What the controls, the labels and the viewfinder use of a session. session.js documents each member.
 * @typedef {object} Session
 * @property {Shot} shot
 * @property {{serial: number, subjects: Figures[]}} figures
 * @property {Notices} notices
 * @property {(changes: Partial<Shot>) => void} set
 * @property {() => void} nextUnit
 * @property {(ahead: number, right: number) => void} walk
 * @property {(x: number, y: number, aspect: number) => void} focusAt
 * @property {(files: File[]) => Promise<void>} addModel
 * @property {() => Promise<void>} release
 * @property {() => void} close
 */

export {};
