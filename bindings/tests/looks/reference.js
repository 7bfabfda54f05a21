// Runs the playground's own material.wgsl on WebGPU.

/** By the bytes of a texel. */
const FORMATS = { 2: 'rg8unorm', 4: 'rgba8unorm', 8: 'rgba16uint', 16: 'rgba32float' };

const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const pipelines = new Map();

function buffer(bytes, usage) {
  const made = device.createBuffer({ size: bytes.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(made, 0, bytes);
  return made;
}

function texture({ width, height, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const made = device.createTexture({ size: [width, height], format: FORMATS[bytes.length / width / height], usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST });
  device.queue.writeTexture({ texture: made }, bytes, { bytesPerRow: bytes.length / height }, [width, height]);
  return made.createView();
}

/** The linear colour of a surface of `color` at each of the `points`: a position and a normal, which may be 0. */
export async function shade({ material, uniform, textures, points, color }) {
  const code = `${material.replaceAll('FOG_GROUP', '0')}
    @group(0) @binding(7) var<storage, read_write> points: array<array<vec4f, 2>>;
    @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
      let world = points[id.x][0].xyz;
      let normal = points[id.x][1].xyz;
      let color = vec3f(${color});
      points[id.x][0] = vec4f(select(fog_apply_facing(color, world, normal), fog_apply(color, world), all(normal == vec3f(0.0))), 0.0);
    }`;
  if (!pipelines.has(code)) pipelines.set(code, await device.createComputePipelineAsync({ layout: 'auto', compute: { module: device.createShaderModule({ code }) } }));
  const pipeline = pipelines.get(code);
  const numbers = new Float32Array(points.flatMap(([world, normal]) => [...world, 0, ...normal, 0]));
  const [storage, result] = [buffer(numbers, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC), buffer(numbers, GPUBufferUsage.MAP_READ)];
  const [before, after, cells, pieces, floors] = textures.map(texture);
  const sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
  const resources = [{ buffer: buffer(new Uint32Array(uniform), GPUBufferUsage.UNIFORM) }, before, after, sampler, cells, pieces, floors, { buffer: storage }];
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: resources.map((resource, binding) => ({ binding, resource })) }));
  pass.dispatchWorkgroups(points.length);
  pass.end();
  encoder.copyBufferToBuffer(storage, 0, result, 0, numbers.byteLength);
  device.queue.submit([encoder.finish()]);
  await result.mapAsync(GPUMapMode.READ);
  const shaded = new Float32Array(result.getMappedRange());
  return points.flatMap((_, index) => [...shaded.subarray(8 * index, 8 * index + 3)]);
}
