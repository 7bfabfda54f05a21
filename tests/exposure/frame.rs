//! The host's own depth and colour, and stand-in meshes.

use fogline::exposure::{ExposureInput, Frame, Lights, Measurement, Object};
use fogline::glam::camera::rh::{proj::directx, view};
use fogline::glam::{Mat4, Vec3, vec3};
use fogline::wgpu::{self, util::DeviceExt};

use crate::meshes::Mesh;
use crate::rig::Rig;
use crate::share::from_z;

/// Draws clip-space positions in 18% grey.
const SHADER: &str = "
    @vertex fn vertex(@location(0) clip: vec4f) -> @builtin(position) vec4f { return clip; }
    @fragment fn fragment() -> @location(0) vec4f { return vec4f(0.18); }";

/// Renders `drawn` from `distance` along +Z, then measures `subject` in that picture under white light.
fn photograph(rig: &mut Rig, distance: f32, reversed: bool, drawn: &Mesh, subject: Object) -> Measurement {
    let device = &rig.device;
    let fov = 60.0_f32.to_radians();
    let (projection, depth_compare, far) = match reversed {
        true => (directx::perspective_infinite_reverse(fov, 1.0, 0.1), wgpu::CompareFunction::Greater, 0.0),
        false => (directx::perspective(fov, 1.0, 0.5, 2000.0), wgpu::CompareFunction::Less, 1.0),
    };
    let matrix: Mat4 = projection * view::look_at_mat4(Vec3::Z * distance, Vec3::ZERO, Vec3::Y);
    let formats = [wgpu::TextureFormat::Rgba16Float, wgpu::TextureFormat::Depth32Float];
    let [color, depth] = formats.map(|format| {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 512, height: 512, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    });
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(SHADER.into()),
    });
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: 16,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4],
            })],
        },
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: formats[1],
            depth_write_enabled: Some(true),
            depth_compare: Some(depth_compare),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(formats[0].into())],
        }),
        multiview_mask: None,
        cache: None,
    });
    let clip: Vec<_> = drawn.corners().flatten().map(|corner| matrix * corner.extend(1.0)).collect();
    let vertices = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(&clip),
        usage: wgpu::BufferUsages::VERTEX,
    });
    let mut encoder = rig.encoder();
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &color,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(far), store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_vertex_buffer(0, vertices.slice(..));
    pass.draw(0..clip.len() as u32, 0..1);
    drop(pass);
    rig.finish(encoder);

    let (cameras, objects, lights) = ([from_z(distance)], [subject], Lights::even(Vec3::ONE));
    let mut input = ExposureInput::new(&cameras, &objects, &lights);
    input.frame.insert(Frame::new(&depth, matrix)).color = Some(&color);
    rig.run(&input).unwrap().measurements[0]
}

#[test]
fn what_is_only_in_the_depth_buffer_hides_and_the_picture_gives_lightness() {
    let mut rig = rig!();
    let panel = Mesh::panel(Vec3::ZERO, 2.0, 2.0);
    for reversed in [false, true] {
        let half = panel.clone().and(&Mesh::panel(vec3(0.0, 5.0, 0.05), 10.0, 10.0));
        let seen = photograph(&mut rig, 5.0, reversed, &half, panel.subject(1));
        assert_near!(seen.share, 0.5, 0.01);
        assert_near!(seen.lightness, 49.5, 0.2);
        let whole = panel.clone().and(&Mesh::panel(Vec3::Z, 10.0, 10.0));
        assert_eq!(photograph(&mut rig, 5.0, reversed, &whole, panel.subject(1)).share, 0.0);
    }
}

#[test]
fn an_object_does_not_hide_behind_its_own_pixels() {
    let mut rig = rig!();
    let ring = Mesh::torus(0.4).transformed(Mat4::from_rotation_x(0.35));
    let backdrop = Mesh::panel(Vec3::NEG_Z * 30.0, 900.0, 900.0);
    for reversed in [false, true] {
        for distance in [4.0, 60.0, 400.0] {
            let seen =
                photograph(&mut rig, distance, reversed, &ring.clone().and(&backdrop), ring.subject(1));
            assert_near!(seen.relative_share, 1.0, 0.02, (reversed, distance));
        }
    }
}

#[test]
fn an_object_between_pixels_takes_its_lightness_from_the_lights() {
    let mut rig = rig!();
    let speck = Mesh::cuboid(Vec3::ZERO, Vec3::splat(0.1));
    let drawn = speck.clone().and(&Mesh::panel(Vec3::NEG_Z * 30.0, 900.0, 900.0));
    let seen = photograph(&mut rig, 300.0, true, &drawn, speck.subject(1));
    assert_near!(seen.share, 1.0 / 6.0, 0.002);
    assert_near!(seen.lightness, 100.0, 0.1);
}

#[test]
fn a_simple_mesh_stands_in_for_the_detailed_one_that_is_drawn() {
    let mut rig = rig!();
    let detailed = Mesh::blob(96, |d| 1.0 + 0.003 * (d * 25.0).map(f32::sin).element_sum());
    let simple = Mesh::blob(10, |_| 1.0);
    let drawn = detailed.clone().and(&Mesh::panel(vec3(5.0, 0.0, 2.0), 10.0, 10.0));
    let truth = photograph(&mut rig, 5.0, true, &drawn, detailed.subject(1));
    assert_near!(truth.share, 0.2, 0.02);

    let stand_in = Object::subject(1, &simple.builder().stands_in(0.05).build().unwrap());
    let seen = photograph(&mut rig, 5.0, true, &drawn, stand_in);
    assert_near!(seen.share, truth.share, 0.02);
    assert_near!(seen.lightness, truth.lightness, 1.0);
    let undeclared = photograph(&mut rig, 5.0, true, &drawn, simple.subject(1));
    assert!(undeclared.share < 0.1, "{undeclared:?}");
}
