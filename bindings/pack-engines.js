// Assembles the Unity package and the Godot add-on: node bindings/pack-engines.js OUT LIBRARY...
// It writes OUT/unity/package and OUT/godot/addons/fogline. A library's system is told by its file's name.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const BINDINGS = fileURLToPath(new URL('.', import.meta.url));
const LICENCES = ['LICENSE-APACHE', 'LICENSE-MIT'].map((name) => join(BINDINGS, '..', name));

/** @type {Record<string, {os: string, player: string, cpu: string}>} What Unity calls each library's system. */
const SYSTEMS = {
  'fogline_c.dll': { os: 'Windows', player: 'Win64', cpu: 'x86_64' },
  'libfogline_c.dylib': { os: 'OSX', player: 'OSXUniversal', cpu: 'ARM64' },
  'libfogline_c.so': { os: 'Linux', player: 'Linux64', cpu: 'x86_64' },
};

/** @type {Record<string, string>} */
const IMPORTERS = {
  '.asmdef': 'AssemblyDefinitionImporter',
  '.cs': 'MonoImporter',
  '.hlsl': 'ShaderIncludeImporter',
  '.json': 'PackageManifestImporter',
  '.shader': 'ShaderImporter',
};

/** @param {string} folder */
const filesOf = (folder) => readdirSync(join(BINDINGS, folder)).map((name) => join(BINDINGS, folder, name));

/** @type {(files: string[], folder: string) => void} */
const copy = (files, folder) => files.forEach((file) => cpSync(file, join(folder, basename(file)), { dereference: true }));

/**
 * Settings by which a library is loaded in its own system's editor and player, and nowhere else.
 * @param {(typeof SYSTEMS)[string]} system
 */
const pluginImporter = ({ os, player, cpu }) => `PluginImporter:
  externalObjects: {}
  serializedVersion: 2
  isPreloaded: 0
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: ${cpu}
        DefaultValueInitialized: true
        OS: ${os}
  - first:
      Standalone: ${player}
    second:
      enabled: 1
      settings:
        CPU: ${cpu}
`;

/**
 * Unity passes over any file of an installed package that has no .meta file. Scenes name scripts and shaders by the GUID
 * in it, so that comes from the path alone: moving a file loses it from users' scenes.
 * @param {string} folder
 */
function writeMetas(folder) {
  const { name } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const guid = createHash('md5').update([name, ...path.split(sep)].join('/')).digest('hex');
    const system = SYSTEMS[basename(path)];
    const kind = statSync(join(folder, path)).isDirectory() ? 'folderAsset: yes\n' : '';
    const importer = system ? pluginImporter(system) : `${IMPORTERS[extname(path)] ?? 'DefaultImporter'}:\n  externalObjects: {}\n`;
    writeFileSync(join(folder, `${path}.meta`), `fileFormatVersion: 2\nguid: ${guid}\n${kind}${importer}`);
  }
}

/** @type {(folder: string, libraries: string[]) => void} */
function packUnity(folder, libraries) {
  const manifest = join(BINDINGS, 'unity', 'package.json');
  rmSync(folder, { recursive: true, force: true });
  copy([manifest, ...LICENCES], folder);
  copy(filesOf('unity').filter((file) => file !== manifest), join(folder, 'Runtime'));
  copy(filesOf('csharp'), join(folder, 'Runtime', 'Wrapper'));
  for (const library of libraries) copy([library], join(folder, 'Plugins', SYSTEMS[basename(library)].os));
  writeMetas(folder);
}

/** @type {(folder: string, libraries: string[]) => void} */
function packGodot(folder, libraries) {
  rmSync(folder, { recursive: true, force: true });
  copy([...filesOf('godot'), ...LICENCES], folder);
  copy(filesOf('csharp'), join(folder, 'wrapper'));
  copy(libraries, join(folder, 'native'));
}

/** @type {(libraries: string[]) => string | undefined} */
function faultOf(libraries) {
  const names = libraries.map((library) => basename(library));
  if (names.length === 0) return 'usage: node bindings/pack-engines.js OUT LIBRARY...';
  for (const [index, library] of libraries.entries()) {
    if (!Object.hasOwn(SYSTEMS, names[index])) return `${library}: expected a file called ${Object.keys(SYSTEMS).join(' or ')}`;
    if (!existsSync(library)) return `${library}: there is no such file`;
    if (names.indexOf(names[index]) < index) return `${library}: a library for that system was given before`;
  }
}

const [out, ...libraries] = process.argv.slice(2);
const fault = faultOf(libraries);
if (fault) {
  console.error(`error: ${fault}`);
  process.exit(2);
}
packUnity(join(out, 'unity', 'package'), libraries);
packGodot(join(out, 'godot', 'addons', 'fogline'), libraries);
