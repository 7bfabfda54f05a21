// `setSubjects` and `measureExposure`.

import { core } from '../core/fogline.js';

/** @import { Exposure, ExposureCamera, Fogline, Subject } from '../core/types.js' */
/** @typedef {{positions: Float32Array, indices: Uint32Array, colors: Float32Array}} Mesh Colours are linear. */
/** @typedef {{free: () => void}} Handle A list of meshes in the wasm module. */

export const UNAVAILABLE = 'Exposure needs the compute shaders of WebGPU, and this page runs on WebGL2.';
const MAX_SUBJECTS = 4096;
const MAX_TRIANGLES = 1_000_000;
const MAX_COORDINATE = 1e6;
const CLAY = [0.5, 0.42, 0.36];

/** @type {(value: any) => value is ArrayLike<number>} */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/**
 * Checks and copies one subject.
 * @param {Omit<Subject, 'id'>} subject
 * @param {string} name For messages.
 * @returns {Mesh}
 */
export function toMesh({ positions, indices, color = CLAY }, name) {
  for (const [key, list] of Object.entries({ positions, indices })) {
    if (!isList(list) || list.length % 3) throw new TypeError(`${name}: ${key} must be a flat array of triples`);
  }
  if (indices.length > 3 * MAX_TRIANGLES) {
    throw new RangeError(`${name} has over ${MAX_TRIANGLES} triangles: use a simpler stand-in`);
  }
  if (!isPoint(color)) throw new TypeError(`${name}: color must be [red, green, blue]`);
  const count = positions.length / 3;
  const mesh = {
    positions: Float32Array.from(positions, (value, at) => {
      if (Number.isFinite(value) && Math.abs(value) <= MAX_COORDINATE) return value;
      throw new RangeError(`${name}: positions[${at}] must be a number within ${MAX_COORDINATE} of 0, got ${value}`);
    }),
    indices: Uint32Array.from(indices, (value, at) => {
      if (Number.isInteger(value) && value >= 0 && value < count) return value;
      throw new RangeError(`${name}: indices[${at}] is ${value}, and there are ${count} positions`);
    }),
  };
  return { ...mesh, colors: mesh.positions.map((_, at) => color[at % 3]) };
}

/** @param {unknown} value */
function isPoint(value) {
  return isList(value) && value.length === 3 && Array.from(value).every(Number.isFinite);
}

/**
 * Hands meshes to the app and shows them.
 * @param {Mesh[]} meshes
 * @param {boolean} photo They are photo mode's own.
 * @returns {Handle}
 */
export function showMeshes(meshes, photo) {
  const handle = core.app().newSubjects();
  try {
    for (const { positions, indices, colors } of meshes) handle.add(positions, indices, colors, meshes.length);
  } catch (error) {
    handle.free();
    throw error;
  }
  core.app().showSubjects(handle, photo);
  core.wake();
  return handle;
}

/** @param {ExposureCamera} camera */
function flatCamera(camera) {
  const { position, target, fov, focusDistance, fNumber = 2 } = camera ?? {};
  for (const [key, point] of Object.entries({ position, target })) {
    if (!isPoint(point)) throw new TypeError(`measureExposure: ${key} must be [x, y, z], three finite numbers`);
  }
  const distance = Math.hypot(...Array.from(position, (value, axis) => target[axis] - value));
  if (distance === 0) throw new RangeError('measureExposure: target must differ from position');
  const lens = { fov, focusDistance: focusDistance ?? distance, fNumber };
  for (const [key, value] of Object.entries(lens)) {
    if (!Number.isFinite(value)) throw new TypeError(`measureExposure: ${key} must be a finite number, got ${value}`);
  }
  return Float32Array.of(...position, ...target, ...Object.values(lens));
}

/** @param {Fogline} api */
export function subjectsApi(api) {
  /** The handle is made once the app has loaded. @type {{ids: number[], meshes: Mesh[], handle?: Handle}} */
  let present = { ids: [], meshes: [] };
  /** Measurements run one after another. @type {Promise<unknown>} */
  let queue = Promise.resolve();
  let calls = 0;
  let loaded = false;
  /** @type {Set<typeof present>} */
  const early = new Set([present]);
  const upload = (/** @type {typeof present} */ list) => (list.handle = showMeshes(list.meshes.splice(0), false));
  const start = () => {
    loaded = true;
    for (const list of early) upload(list);
    early.clear();
  };
  const started = api.loaded.then(start);
  // The `error` event has reported a failure to load.
  started.catch(() => {});

  /** @param {Subject[]} subjects */
  function set(subjects) {
    if (!Array.isArray(subjects)) throw new TypeError('setSubjects: expected an array of {id, positions, indices}');
    if (subjects.length > MAX_SUBJECTS) throw new RangeError(`setSubjects: the limit is ${MAX_SUBJECTS} subjects`);
    const ids = subjects.map((subject) => subject?.id);
    const meshes = subjects.map((subject, index) => {
      if (!Number.isFinite(ids[index])) throw new TypeError(`setSubjects: item ${index} needs a finite number for id`);
      if (ids.indexOf(subject.id) < index) throw new RangeError(`setSubjects: id ${subject.id} is used twice`);
      return toMesh(subject, `setSubjects: subject ${subject.id}`);
    });
    const [before, next] = [present, { ids, meshes }];
    if (loaded) upload(next);
    else early.add(next);
    present = next;
    // Measurements that were asked for earlier still need the earlier meshes.
    Promise.allSettled([started, queue]).then(() => before.handle?.free());
  }

  /**
   * @param {ExposureCamera} camera
   * @returns {Promise<Exposure[]>}
   */
  async function measure(camera) {
    const [flat, list] = [flatCamera(camera), present];
    const read = async () => {
      const call = ++calls;
      await core.until(() => core.app().beginExposure(call, list.handle, flat) || undefined);
      return /** @type {Float32Array} */ (await core.until(() => core.app().finishExposure(call)));
    };
    const answer = queue.then(async () => {
      await Promise.all([started, api.ready]);
      if (api.stats().backend !== 'webgpu') throw new Error(`measureExposure is unavailable. ${UNAVAILABLE}`);
      return core.readBack(read);
    });
    queue = answer.catch(() => {});
    const values = await answer;
    return list.ids.map((id, index) => {
      const [share, relativeShare, lightness, focus] = values.subarray(4 * index, 4 * index + 4);
      return { id, share, relativeShare, lightness, focus };
    });
  }

  return { set, measure, names: () => present.ids.map((id) => `Subject ${id}`) };
}
