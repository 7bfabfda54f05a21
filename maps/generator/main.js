// Writes the demo levels into maps/. Run it with `node maps/generator/main.js`.

import { writeFileSync } from 'node:fs';
import { URL } from 'node:url';
import { crypt } from './crypt/index.js';
import { dungeon } from './dungeon.js';
import { hills } from './hills.js';
import { MODELS } from './models.js';
import { storeys } from './storeys.js';
import { town } from './town.js';
import { village } from './village.js';

/** @type {(name: string, data: Uint8Array | string) => void} */
const write = (name, data) => writeFileSync(new URL(`../${name}`, import.meta.url), data);

const levels = Object.entries({ hills: hills(), town: town(), dungeon: dungeon(), village: village(), storeys: storeys(), crypt: crypt() });
for (const [name, { files, site }] of levels) {
  for (const [file, data] of Object.entries(files)) write(file, data);
  if (site) write(`${name}.site.json`, `${JSON.stringify(site)}\n`);
}
const index = levels.map(([name, { files, options }]) => [name, { files: Object.keys(files), options }]);
write('levels.json', `${JSON.stringify(Object.fromEntries(index), null, 2)}\n`);
write('stock.json', `${JSON.stringify({ house: MODELS.cottage, tree: MODELS.pine })}\n`);
