// The parts of the page that work together.

/** @import { LevelPage } from '../level/levels.js' */
/** @import { Address } from '../url/address.js' */
/** @import { Tour } from './tour.js' */

/** @typedef {LevelPage & {address: Address, tour: Tour}} Page */

export {};
