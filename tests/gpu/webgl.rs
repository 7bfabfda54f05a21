//! The passes that run without compute, on a device with WebGL2's limits.

use crate::common::baked;
use crate::rig::Rig;
use crate::scenes;
use fogline::fog::{Fog, FogOptions};
use fogline::glam::vec2;
use fogline::{Viewer, wgpu};

gpu_tests! {
    async fn uploaded_sight_is_remembered_and_blurred_as_computed_sight_is(rig) {
        let mut plain = Rig::new(wgpu::Limits::downlevel_webgl2_defaults(), false).await.unwrap();
        let sight = baked(&scenes::maze(), 1.0, 15.0);
        (rig.settings.sigma, rig.settings.fade, rig.settings.offset, rig.settings.resolution) = (0.6, 0.2, 0.5, 203);
        plain.settings = rig.settings.clone();
        let mut grid = sight.grid(fogline::sight::GridLayout::new(sight.level().bounds(), 203));
        for position in [vec2(3.0, 3.0), vec2(20.3, 19.1), vec2(22.0, 19.0)] {
            let viewers = [Viewer::new(position, 15.0)];
            grid.reveal(&sight, &viewers, 0.5);
            plain.fog.upload_sight(0, grid.bytes());
            plain.show(&sight, &[]);
            rig.show(&sight, &viewers);
        }
        let (uploaded, computed) = (plain.texels().await, rig.texels().await);
        assert!(uploaded.iter().zip(grid.bytes()).all(|((_, fog), &byte)| fog.sight == f32::from(byte) / 255.0));
        let gaps = uploaded.iter().zip(&computed).map(|((_, a), (_, b))| (a.blurred - b.blurred).abs() + (a.explored - b.explored).abs());
        assert!(gaps.sum::<f32>() < 0.01 * uploaded.len() as f32);
        crate::projection::Stage::new(&plain).project(&mut plain, crate::projection::overhead(vec2(24.0, 20.0), 20.0)).await;

        plain.fog.upload_sight(0, &[0; 7]);
        assert!(plain.update(&sight, &[], &[], 0.0).unwrap_err().to_string().contains("7 texels"));
        plain.fog.upload_sight(0, &[]);
        plain.show(&sight, &[]);
        assert!(plain.texels().await.iter().all(|(_, fog)| fog.sight == 0.0));
        if cfg!(not(target_arch = "wasm32")) {
            let refusal = Fog::new(&plain.device, &plain.queue, FogOptions::default()).unwrap_err();
            assert!(refusal.to_string().contains("compute"));
        }
    }
}
