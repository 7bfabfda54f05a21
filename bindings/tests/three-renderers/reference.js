// The looks as the Rust library draws them: its own WGSL, on a level plane.
import { Color } from 'three';
import { pixelsOf } from '../three/probe.js';
import FLOORS from './shaders/floors.wgsl?raw';
import MATERIAL from './shaders/material.wgsl?raw';
import SHELLS from './shaders/shells.wgsl?raw';
import { PIXELS, SIDE } from './stage.js';

export const LOOKS = ['darken', 'desaturate', 'cloud', 'outline'];

const planeOf = (color) => `
@vertex fn corner(@builtin(vertex_index) at: u32) -> @builtin(position) vec4f {
    return vec4f(f32(at & 1u) * 4.0 - 1.0, f32(at >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}
@fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let world = vec3f(at.x, 0.0, at.y) * ${SIDE / PIXELS};
    return vec4f(fog_apply_facing(vec3f(${new Color(color).toArray()}), world, vec3f(0.0, 1.0, 0.0)), 1.0);
}`;

export async function openReference(color, { current, previous, blend }) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const context = new OffscreenCanvas(PIXELS, PIXELS).getContext('webgpu');
  const format = 'rgba8unorm-srgb';
  context.configure({ device, format: 'rgba8unorm', viewFormats: [format] });
  const module = device.createShaderModule({ code: `const FOG_GROUP = 0;${MATERIAL}${FLOORS}${SHELLS}${planeOf(color)}` });
  const pipeline = device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment: { module, targets: [{ format }] } });
  const image = (format, bytes) => {
    const texture = device.createTexture({ size: [SIDE, SIDE], format, usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST });
    if (bytes) device.queue.writeTexture({ texture }, bytes, { bytesPerRow: 2 * SIDE }, [SIDE, SIDE]);
    return texture.createView();
  };
  const buffer = device.createBuffer({ size: 128, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  const sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
  const resources = [{ buffer }, image('rg8unorm', previous), image('rg8unorm', current), sampler, ...['rgba16uint', 'rgba8unorm', 'rgba8unorm'].map((it) => image(it))];
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: resources.map((resource, binding) => ({ binding, resource })) });

  return (settings, drift) => {
    const tints = ['unexplored', 'fog', 'sight'].flatMap((state) => [...new Color(settings[`${state}Color`]).toArray(), settings[`${state}Strength`]]);
    const look = new Float32Array(32);
    look.set([...tints, 0, 0, SIDE, SIDE, SIDE, SIDE, 1, blend, drift, 1.2 * Math.sqrt(SIDE), 0, 0, 0, 0, 0, 1]);
    new Uint32Array(look.buffer)[22] = LOOKS.indexOf(settings.look);
    device.queue.writeBuffer(buffer, 0, look);
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView({ format });
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
    return pixelsOf(context.canvas);
  };
}
