//! The fog on screen: projection, looks and the fade.

use crate::rig::Rig;
use crate::scenes::{of_team, plain};
use fogline::fog::ProjectInput;
use fogline::glam::{Mat4, Vec2, Vec3, Vec3Swizzles, camera::rh, vec2, vec3};
use fogline::settings::{Color, Look};
use fogline::{Viewer, wgpu};
use std::sync::{Arc, OnceLock};

const SIDE: u32 = 64;
pub const GROUND: [u8; 4] = [200, 100, 50, 255];

/// A picture of endless flat ground in one colour.
pub struct Stage {
    color: wgpu::Texture,
    depth: wgpu::Texture,
    target: wgpu::Texture,
    far_depth: f32,
    scissor: Option<[u32; 4]>,
}

pub fn overhead(center: Vec2, half: f32) -> Mat4 {
    let center = vec3(center.x, 0.0, center.y);
    rh::proj::directx::orthographic(-half, half, -half, half, 1.0, 100.0)
        * rh::view::look_at_mat4(center + Vec3::Y * 50.0, center, Vec3::NEG_Z)
}

/// A pixel's points on the near and the far plane.
fn ray_of(camera: Mat4, pixel: u32) -> [Vec3; 2] {
    let clip = (vec2((pixel % SIDE) as f32, (pixel / SIDE) as f32) + 0.5) / SIDE as f32 * vec2(2.0, -2.0)
        + vec2(-1.0, 1.0);
    [0.0, 1.0].map(|depth| camera.inverse().project_point3(clip.extend(depth)))
}

/// The ground under a pixel, unless it shows the sky.
fn ground_at(camera: Mat4, pixel: u32) -> Option<Vec3> {
    let [a, b] = ray_of(camera, pixel);
    Some(a.y / (a.y - b.y)).filter(|share| (0.0..1.0).contains(share)).map(|share| a.lerp(b, share))
}

impl Stage {
    pub fn new(rig: &Rig) -> Self {
        let texture = |format, usage| {
            rig.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage,
                view_formats: &[],
                texture_binding_view_dimension: None,
            })
        };
        let read = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        Self {
            color: texture(wgpu::TextureFormat::Rgba8Unorm, read),
            depth: texture(wgpu::TextureFormat::R32Float, read),
            target: texture(
                wgpu::TextureFormat::Rgba8Unorm,
                wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            ),
            far_depth: 1.0,
            scissor: None,
        }
    }

    pub async fn project(&self, rig: &mut Rig, camera: Mat4) -> Vec<[u8; 4]> {
        self.project_surfaces(rig, camera, |pixel| ground_at(camera, pixel)).await
    }

    /// A picture of `level` in place of the flat ground.
    pub async fn project_level(&self, rig: &mut Rig, camera: Mat4, level: &fogline::Level) -> Vec<[u8; 4]> {
        let surface = |pixel| {
            let [near, far] = ray_of(camera, pixel);
            let ahead = (far - near).normalize();
            level.raycast(near, ahead, near.distance(far)).map(|metres| near + ahead * metres)
        };
        self.project_surfaces(rig, camera, surface).await
    }

    async fn project_surfaces(
        &self,
        rig: &mut Rig,
        camera: Mat4,
        surface: impl Fn(u32) -> Option<Vec3>,
    ) -> Vec<[u8; 4]> {
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(SIDE * 4), rows_per_image: None };
        let depth = |pixel| surface(pixel).map_or(self.far_depth, |at| camera.project_point3(at).z);
        let depths: Vec<u8> = (0..SIDE * SIDE).flat_map(|pixel| depth(pixel).to_le_bytes()).collect();
        rig.queue.write_texture(self.depth.as_image_copy(), &depths, layout, self.depth.size());
        rig.queue.write_texture(
            self.color.as_image_copy(),
            &GROUND.repeat(depths.len() / 4),
            layout,
            self.color.size(),
        );
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = rig.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: depths.len() as u64,
            usage,
            mapped_at_creation: false,
        });
        rig.submit(|rig, encoder| {
            let [color, depth, target] = [&self.color, &self.depth, &self.target]
                .map(|texture| texture.create_view(&Default::default()));
            let mut input = ProjectInput::new(&color, &depth, &target, camera.inverse());
            (input.far_depth, input.scissor) = (self.far_depth, self.scissor);
            rig.fog.project(&rig.device, &rig.queue, encoder, &input);
            encoder.copy_texture_to_buffer(
                self.target.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                self.target.size(),
            );
        });
        let mapped = Arc::new(OnceLock::new());
        let report = mapped.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| report.set(outcome).unwrap());
        while mapped.get().is_none() {
            rig.wait().await;
        }
        buffer.get_mapped_range(..).unwrap().as_chunks().0.to_vec()
    }
}

const MIDDLE: Vec2 = Vec2::splat(32.0);

fn field() -> fogline::Sight {
    plain(Vec2::ZERO, Vec2::splat(64.0))
}

/// The pixel at (x, z) under `overhead(MIDDLE, 32.0)`.
fn at(pixels: &[[u8; 4]], x: u32, z: u32) -> [u8; 4] {
    pixels[(z * SIDE + x) as usize]
}

gpu_tests! {
    async fn the_sky_has_no_fog_and_every_camera_finds_the_grounds_fog_in_one_place(rig) {
        (rig.settings.unexplored_strength, rig.settings.unexplored_color) = (1.0, Color([0; 3]));
        rig.show(&field(), &[Viewer::new(vec2(25.0, 36.0), 12.0)]);
        let view = rh::view::look_at_mat4(vec3(40.0, 14.0, 66.0), vec3(28.0, 0.0, 30.0), Vec3::Y);
        let perspective = |near, far| rh::proj::directx::perspective(1.1, 1.0, near, far) * view;
        let slanted = rh::proj::directx::orthographic(-25.0, 25.0, -12.0, 25.0, 1.0, 80.0) * view;
        let mut stage = Stage::new(rig);
        for (camera, far_depth) in [(perspective(1.0, 200.0), 1.0), (perspective(200.0, 1.0), 0.0), (slanted, 1.0)] {
            stage.far_depth = far_depth;
            let mut counts = [0; 3];
            for (pixel, color) in (0..).zip(stage.project(rig, camera).await) {
                let (kind, expected) = match ground_at(camera, pixel).map(|at| at.xz().distance(vec2(25.0, 36.0))) {
                    None => (0, GROUND),
                    Some(..11.7) => (1, GROUND),
                    Some(12.3..) => (2, [0, 0, 0, 255]),
                    Some(_) => continue,
                };
                assert_eq!(color, expected, "pixel {pixel}");
                counts[kind] += 1;
            }
            assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
        }
    }

    async fn each_state_has_its_colour_and_a_scissor_keeps_the_rest(rig) {
        let (sight, settings) = (field(), &mut rig.settings);
        (settings.unexplored_color, settings.fog_color, settings.sight_color) = (Color([255, 0, 0]), Color([0, 255, 0]), Color([0, 0, 255]));
        (settings.unexplored_strength, settings.fog_strength, settings.sight_strength) = (1.0, 0.2, 0.6);
        rig.show(&sight, &[Viewer::new(vec2(10.0, 10.0), 8.0)]);
        rig.show(&sight, &[Viewer::new(vec2(50.0, 10.0), 8.0)]);
        let mut stage = Stage::new(rig);
        let pixels = stage.project(rig, overhead(MIDDLE, 32.0)).await;
        let in_sight = [80, 40, 173, 255];
        assert_eq!([at(&pixels, 10, 50), at(&pixels, 10, 10), at(&pixels, 50, 10)], [[255, 0, 0, 255], [160, 131, 40, 255], in_sight]);
        (rig.settings.reveal_all, stage.scissor) = (true, Some([0, 32, 1000, 1000]));
        rig.show(&sight, &[]);
        let revealed = stage.project(rig, overhead(MIDDLE, 32.0)).await;
        assert_eq!([at(&revealed, 10, 50), at(&revealed, 10, 10)], [in_sight, at(&pixels, 10, 10)]);
        assert_eq!(rig.sample(&[vec2(10.0, 50.0)]).await[0].explored, 0.0);
    }

    async fn each_look_does_what_it_says_and_leaves_what_is_in_sight_alone(rig) {
        let (sight, stage, camera) = (field(), Stage::new(rig), overhead(MIDDLE, 32.0));
        (rig.settings.memory, rig.settings.sigma, rig.settings.resolution) = (false, 2.0, 64);
        let mut pictures = Vec::new();
        for look in [Look::Darken, Look::Desaturate, Look::Cloud, Look::Outline] {
            rig.settings.look = look;
            rig.show(&sight, &[Viewer::new(MIDDLE, 16.0)]);
            let first = stage.project(rig, camera).await;
            assert_eq!(at(&first, 32, 32), GROUND, "{look:?}");
            rig.advance(5.0);
            assert_eq!(first != stage.project(rig, camera).await, look == Look::Cloud, "only clouds drift");
            pictures.push(first);
        }
        let [darkened, drained] = [0, 1].map(|look| at(&pictures[look], 2, 2));
        assert!(darkened[0] < 50 && darkened[0] > darkened[2] * 2 && drained[0].abs_diff(drained[2]) < 8);
        let shades = |look: usize| (32..64).map(|x| at(&pictures[look], x, 32)).collect::<std::collections::BTreeSet<_>>();
        assert!(shades(0).len() > 8 && shades(3).len() <= 4 && shades(3).iter().any(|shade| shade[1] > GROUND[1]));
    }

    async fn the_fade_looks_the_same_at_any_frame_and_update_rate(rig) {
        let (stage, camera) = (Stage::new(rig), overhead(MIDDLE, 32.0));
        (rig.settings.unexplored_strength, rig.settings.unexplored_color) = (1.0, Color([0; 3]));
        (rig.settings.fog_strength, rig.settings.fog_color, rig.settings.fade) = (1.0, Color([0; 3]), 1.0);
        for (frames, updates, sigma) in [(1, false, 0.0), (30, false, 1.0), (3, true, 0.0), (30, true, 1.0)] {
            let sight = field();
            rig.settings.sigma = sigma;
            rig.show(&sight, &[Viewer::new(vec2(10.0, 10.0), 8.0)]);
            let mut viewers = [Viewer::new(vec2(50.0, 10.0), 8.0), Viewer::new(vec2(30.0, 55.0), 3.0)];
            rig.show(&sight, &viewers);
            assert!(!rig.fog.is_settled());
            for (seconds, expected) in [(0.0, [200, 0]), (0.25, [74, 126]), (0.25, [27, 173]), (1.5, [0, 200])] {
                for _ in 0..frames {
                    rig.advance(seconds / frames as f32);
                    viewers[1].position.x += 0.1;
                    if updates {
                        rig.show(&sight, &viewers);
                    }
                }
                let pixels = stage.project(rig, camera).await;
                let reds = [at(&pixels, 10, 10)[0], at(&pixels, 50, 10)[0]];
                assert!(reds.iter().zip(expected).all(|(red, expected)| red.abs_diff(expected) <= 2), "{reds:?} at {frames} frames");
            }
            // Another team's view comes at once, with nothing of the last in it.
            rig.view = 2;
            rig.show(&sight, &[viewers[0], of_team(1, vec2(10.0, 50.0), 8.0)]);
            let pixels = stage.project(rig, camera).await;
            assert_eq!([at(&pixels, 50, 10)[0], at(&pixels, 10, 50)[0]], [0, 200]);
            rig.view = 1;
        }
    }
}
