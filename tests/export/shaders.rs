//! Runs each language's lookup against the test points. glslang compiles the GLSL and HLSL to SPIR-V.

use crate::common::skip;
use crate::*;
use fogline::wgpu::{self, TextureFormat, util::DeviceExt};
use std::process::Command;

// Each entry point answers one point. Its buffer holds 16 floats a point: a row of the table, then the
// distance and visibility found. MAP stands for the map's numbers.
const WGSL: &str = "
@group(0) @binding(0) var layers: texture_2d_array<f32>;
@group(0) @binding(1) var<storage, read_write> rows: array<vec4f>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
    let map = FovMap(vec2f(MAP);
    let a = rows[id.x * 4]; let b = rows[id.x * 4 + 1]; let c = rows[id.x * 4 + 2];
    let seen = fov_visible(layers, map, FovViewer(a.xy, b.xy, c.x, b.w, c.y), a.zw);
    rows[id.x * 4 + 3] = vec4f(fov_distance(layers, map, a.xy, normalize(a.zw - a.xy)), f32(seen), 0, 0);
}";
const GLSL_HEAD: &str = "#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform texture2DArray layers;
#define FOV_FETCH(at) texelFetch(layers, at, 0)
#define FOV_SIZE textureSize(layers, 0)
";
const GLSL: &str = "
layout(binding = 1) buffer Rows { vec4 rows[]; };
void main() {
    FovMap map = FovMap(vec2(MAP);
    uint at = gl_GlobalInvocationID.x * 4;
    vec4 a = rows[at], b = rows[at + 1], c = rows[at + 2];
    bool seen = fov_visible(map, FovViewer(a.xy, b.xy, c.x, b.w, c.y), a.zw);
    rows[at + 3] = vec4(fov_distance(map, a.xy, normalize(a.zw - a.xy)), float(seen), 0, 0);
}";
const HLSL: &str = "
[[vk::binding(0)]] Texture2DArray<float4> fov_layers;
[[vk::binding(1)]] RWStructuredBuffer<float4> rows;
[numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
    FovMap map = { float2(MAP };
    float4 a = rows[id.x * 4], b = rows[id.x * 4 + 1], c = rows[id.x * 4 + 2];
    FovViewer viewer = { a.xy, b.xy, c.x, b.w, c.y };
    float seen = fov_visible(fov_layers, map, viewer, a.zw) ? 1.0 : 0.0;
    rows[id.x * 4 + 3] = float4(fov_distance(fov_layers, map, a.xy, normalize(a.zw - a.xy)), seen, 0, 0);
}";

static GPU: LazyLock<Option<(wgpu::Device, wgpu::Queue)>> = LazyLock::new(|| {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).ok()?;
    let takes_spirv = adapter.get_info().backend == wgpu::Backend::Vulkan;
    let required_features =
        if takes_spirv { wgpu::Features::PASSTHROUGH_SHADERS } else { wgpu::Features::empty() };
    pollster::block_on(
        adapter.request_device(&wgpu::DeviceDescriptor { required_features, ..Default::default() }),
    )
    .ok()
});

/// Compiles `source` as the file `name`, and returns the SPIR-V if the flags ask for it.
fn glslang(name: &str, source: &str, flags: &[&str]) -> Option<Vec<u32>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), source).unwrap();
    let output = Command::new("glslangValidator").args(flags).arg(name).current_dir(folder.path()).output();
    let output = output.ok().or_else(|| skip::unless_in_ci("glslangValidator is not installed"))?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    let bytes = std::fs::read(folder.path().join("comp.spv")).unwrap_or_default();
    Some(bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect())
}

fn module(device: &wgpu::Device, bundle: &Bundle, language: &str) -> Option<wgpu::ShaderModule> {
    let [x, y, cell, range, directions] = ["origin/0", "origin/1", "cellSize", "range", "directions"]
        .map(|key| bundle.number(&format!("/map/{key}")));
    let numbers = format!("{x:?}, {y:?}), {cell:?}, {range:?}, {directions}, 0.0");
    let source =
        |main: &str| bundle.text(&format!("fovmap.{language}")).to_owned() + &main.replace("MAP", &numbers);
    let spirv = match language {
        "glsl" => glslang("a.comp", &(GLSL_HEAD.to_owned() + &source(GLSL)), &["-V"])?,
        "hlsl" => glslang("a.comp", &source(HLSL), &["-V", "-D", "-e", "main"])?,
        _ => {
            let source = wgpu::ShaderSource::Wgsl(source(WGSL).into());
            return Some(device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }));
        }
    };
    if !device.features().contains(wgpu::Features::PASSTHROUGH_SHADERS) {
        return skip::unless_in_ci("the adapter does not run SPIR-V");
    }
    let entry_points =
        vec![wgpu::PassthroughShaderEntryPoint { name: "main".into(), workgroup_size: (1, 1, 1) }].into();
    let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
        spirv: Some(spirv.into()),
        entry_points,
        ..Default::default()
    };
    // SAFETY: glslang has just made this module from sources whose bindings match the layout in `failures`.
    Some(unsafe { device.create_shader_module_passthrough(descriptor) })
}

/// How many test points get the wrong visibility, and how many the wrong distance.
fn failures(bundle: &Bundle, language: &str, format: TextureFormat) -> Option<[usize; 2]> {
    let (device, queue) = GPU.as_ref().or_else(|| skip::unless_in_ci("there is no GPU adapter"))?;
    let module = module(device, bundle, language)?;
    let [width, height, depth_or_array_layers] = bundle.size().map(|side| side as u32);
    let texture = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let texture =
        device.create_texture_with_data(queue, &texture, Default::default(), &bundle.files["fovmap.rgba"]);
    let rows: Vec<f32> =
        bundle.points().iter().flat_map(|point| point.iter().copied().chain([-1.0; 4])).collect();
    let buffer = |usage| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&rows),
            usage,
        })
    };
    let storage = buffer(wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
    let readback = buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);

    let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty,
        count: None,
    };
    let (sample_type, view_dimension) = (Default::default(), wgpu::TextureViewDimension::D2Array);
    let ty = wgpu::BufferBindingType::Storage { read_only: false };
    let entries = &[
        entry(0, wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }),
        entry(1, wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }),
    ];
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let layouts =
        wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&layout)], ..Default::default() };
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&layouts)),
        module: &module,
        entry_point: Some("main"),
        compilation_options: Default::default(),
        cache: None,
    });
    let view = texture.create_view(&Default::default());
    let entries = &[
        wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
        wgpu::BindGroupEntry { binding: 1, resource: storage.as_entire_binding() },
    ];
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(
        0,
        &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries }),
        &[],
    );
    pass.dispatch_workgroups(rows.len() as u32 / 16, 1, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&storage, 0, &readback, 0, None);
    queue.submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    readback.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();

    let rows: Vec<[f32; 16]> = bytemuck::pod_collect_to_vec(&readback.get_mapped_range(..).unwrap());
    assert_eq!(rows.len(), 256);
    let count = |fails: fn(&&[f32; 16]) -> bool| rows.iter().filter(fails).count();
    Some([
        count(|row| row[13] != row[11]),
        count(|row| row[12].is_nan() || (row[12] - row[10]).abs() > 0.002 * row[8]),
    ])
}

#[test]
fn every_language_passes_the_test_points() {
    let hills = common::terrain([-30.0, 7.0].into(), [40.0, 25.0].into(), 1.0, |at| {
        4.0 * (at.x * 0.3).sin() * (at.y * 0.2).cos()
    });
    let hills = common::baked(&hills, 1.0, 30.0).map().unwrap().clone();
    for (map, engine) in [(&*F_MAP, Engine::Unity), (&*F_MAP, Engine::Unreal), (&hills, Engine::Gltf)] {
        let bundle = Bundle::new(map, engine, 8192);
        for language in ["wgsl", "glsl", "hlsl"] {
            let Some(failures) = failures(&bundle, language, TextureFormat::Rgba8Unorm) else { continue };
            assert_eq!(failures, [0, 0], "{language} for {engine:?}");
        }
    }
}

#[test]
fn the_test_points_catch_data_read_as_srgb() {
    let bundle = Bundle::new(&F_MAP, Engine::Gltf, 8192);
    let Some([visibility, distance]) = failures(&bundle, "wgsl", TextureFormat::Rgba8UnormSrgb) else {
        return;
    };
    assert!(visibility > 100 && distance > 250, "only {visibility} and {distance} of 256 fail");
}

#[test]
fn the_glsl_compiles_as_it_is_for_webgl2_and_desktop_gl() {
    let lookup = include_str!("../../shaders/export/fovmap.glsl");
    let main = "uniform FovMap map; uniform FovViewer viewer; out vec4 color;
        void main() { color = vec4(fov_visible(map, viewer, gl_FragCoord.xy)); }";
    for version in ["300 es\nprecision highp float;", "330"] {
        glslang("a.frag", &format!("#version {version}\n{lookup}{main}"), &[]);
    }
}
