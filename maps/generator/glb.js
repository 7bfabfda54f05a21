// Writes named instances of a few models as binary glTF.

import { Buffer } from 'node:buffer';
import { rounded } from './models.js';

/** @import { Model } from './models.js' */
/** @typedef {{name: string, model: string, at: number[], heading: number, scale: number}} Instance Heading is in degrees. */

const FLOAT = 5126;
const UNSIGNED_INT = 5125;

/** @type {(kind: string, data: Buffer, padding: string) => Buffer} */
function chunk(kind, data, padding) {
  const padded = Buffer.concat([data, Buffer.alloc(-data.length & 3, padding)]);
  return Buffer.concat([Buffer.from(Uint32Array.of(padded.length).buffer), Buffer.from(kind), padded]);
}

/** @type {(models: Record<string, Model>, instances: Instance[]) => Uint8Array} */
export function glb(models, instances) {
  const names = Object.keys(models);
  const arrays = Object.values(models).flatMap(({ positions, triangles }) => [
    Buffer.from(Float32Array.from(positions.flat()).buffer),
    Buffer.from(Uint32Array.from(triangles.flat()).buffer),
  ]);
  const accessors = Object.values(models).flatMap(({ positions, triangles }, index) => {
    const [min, max] = [Math.min, Math.max].map((most) => [0, 1, 2].map((axis) => most(...positions.map((at) => at[axis]))));
    return [
      { bufferView: 2 * index, componentType: FLOAT, type: 'VEC3', count: positions.length, min, max },
      { bufferView: 2 * index + 1, componentType: UNSIGNED_INT, type: 'SCALAR', count: 3 * triangles.length },
    ];
  });
  const nodes = instances.map(({ name, model, at, heading, scale }) => {
    const [sine, cosine] = [Math.sin, Math.cos].map((part) => Number(part((-heading * Math.PI) / 360).toFixed(4)));
    const turned = heading === 0 ? {} : { rotation: [0, sine, 0, cosine] };
    const scaled = scale === 1 ? {} : { scale: [scale, scale, scale] };
    return { name, mesh: names.indexOf(model), translation: at.map(rounded), ...turned, ...scaled };
  });
  const data = Buffer.concat(arrays);
  const json = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: nodes.map((_, index) => index) }],
    nodes,
    meshes: names.map((name, index) => ({ name, primitives: [{ attributes: { POSITION: 2 * index }, indices: 2 * index + 1 }] })),
    accessors,
    bufferViews: arrays.map(({ length }, index) => ({ buffer: 0, byteOffset: Buffer.concat(arrays.slice(0, index)).length, byteLength: length })),
    buffers: [{ byteLength: data.length }],
  };
  const body = Buffer.concat([chunk('JSON', Buffer.from(JSON.stringify(json)), ' '), chunk('BIN\0', data, '\0')]);
  return Buffer.concat([Buffer.from('glTF'), Buffer.from(Uint32Array.of(2, 12 + body.length).buffer), body]);
}
