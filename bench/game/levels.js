// The levels that a game's costs are measured on, baked with default options by the release command.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const shared = process.env.FOGLINE_LEVELS ?? join(root, '../shared/levels');
const command = process.env.FOGLINE_BIN ?? join(root, 'target/release/fogline');

export const HILLS = { file: join(shared, 'heightmaps/fovmapping_hills.r16'), size: 500, heightScale: 160 };

/**
 * A floor of 8 m inside walls of 1 m, as a Moving AI grid.
 * @param {string} folder
 */
function room(folder) {
  const rows = ['@'.repeat(10), ...Array(8).fill(`@${'.'.repeat(8)}@`), '@'.repeat(10)];
  rows[3] = '@..@.....@';
  const file = join(folder, 'room.map');
  writeFileSync(file, `type octile\nheight 10\nwidth 10\nmap\n${rows.join('\n')}\n`);
  return file;
}

/** The playground's town, with the options that it is shipped with. */
function town() {
  const { files, options } = JSON.parse(readFileSync(join(root, 'maps/levels.json'), 'utf8')).town;
  return { ...options, file: join(root, 'maps', files[0]), wallMask: join(root, 'maps', options.wallMask) };
}

/** @type {Record<string, (folder: string) => {file: string, meshes?: string[]}>} */
const LEVELS = {
  hills: () => HILLS,
  village: () => ({ ...HILLS, meshes: [join(shared, 'meshes/hills_village.glb')] }),
  temple: () => ({ file: join(shared, 'grids/wc3_losttemple_512.map') }),
  town,
  room: (folder) => ({ file: room(folder) }),
};

/**
 * The path of a level's map in `folder`, which is baked if it is not there.
 * @param {string} name
 * @param {string} folder
 */
export function mapOf(name, folder) {
  const map = join(folder, name);
  if (existsSync(map)) return map;
  const { file, meshes = [], ...options } = LEVELS[name](folder);
  const flags = Object.entries(options).map(([key, value]) => `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}=${value}`);
  execFileSync(command, ['bake', file, ...meshes, '-o', map, ...flags], { stdio: 'pipe' });
  return map;
}
