//! The iterated separable Gaussian, at the lowest resolution that its width allows.

use super::brush::Brush;
use crate::Settings;
use crate::fog::canvas::{BLOCK, Canvas};
use crate::fog::shaders::Shader;
use crate::gpu::{Blend, Draw, Gpu, Image, Recorder};
use glam::UVec2;

/// The blur's whole width spans at least this many of its own texels, so that they do not show.
const LEAST_WIDTH: f32 = 1.5;
/// Blocks beyond which tracking a change costs more than blurring everything.
const MOST_REACH: u32 = 4;

/// One iteration's weights.
#[derive(Clone, PartialEq, Default)]
pub(super) struct Kernel {
    /// 0 for no blur.
    pub iterations: u32,
    /// Fog texels on the side of a blurred texel.
    pub shrink: u32,
    pub center: f32,
    /// Offset and weight of each bilinear tap on one side, which stands for two texels.
    pub taps: Vec<[f32; 2]>,
}

impl Kernel {
    pub fn new(settings: &Settings, texel: f32) -> Self {
        let width = (settings.sigma * (settings.iterations as f32).sqrt() / texel).min(4096.0);
        if width < 0.05 {
            return Self { shrink: 1, ..Self::default() };
        }
        let shrink = 1_u32 << ((width / LEAST_WIDTH) as u32).max(1).ilog2();
        // Averaging down and interpolating up widen it by a quarter of a squared texel.
        let resampling = if shrink > 1 { 0.25 } else { 0.0 };
        let variance = ((width / shrink as f32).powi(2) - resampling) / settings.iterations as f32;
        let pairs = (variance.sqrt() * 1.5).ceil() as usize;
        let weights = weights(variance, pairs * 2);
        let tap = |pair: usize| {
            let (near, far) = (weights[2 * pair + 1], weights[2 * pair + 2]);
            [(2 * pair + 1) as f32 + far / (near + far).max(1e-20), near + far]
        };
        Self {
            iterations: settings.iterations,
            shrink,
            center: weights[0],
            taps: (0..pairs).map(tap).collect(),
        }
    }

    /// Blocks that a change is carried over; `None` if it is too far to track.
    pub fn reach(&self) -> Option<u32> {
        let texels = self.iterations * 2 * self.taps.len() as u32 * self.shrink;
        Some(texels.div_ceil(BLOCK)).filter(|&blocks| blocks <= MOST_REACH)
    }
}

/// Gaussian weights at 0 to `radius` texels whose variance is `variance`. Sampling narrows a thin
/// Gaussian and cutting its tails narrows any, so its parameter is found by bisection.
fn weights(variance: f32, radius: usize) -> Vec<f32> {
    let sampled = |sigma: f32| {
        let curve: Vec<f32> = (0..=radius).map(|at| (-0.5 * (at as f32 / sigma).powi(2)).exp()).collect();
        let sum = 2.0 * curve.iter().sum::<f32>() - 1.0;
        curve.into_iter().map(|weight| weight / sum).collect::<Vec<_>>()
    };
    let (mut low, mut high) = (0.01, 8.0);
    for _ in 0..20 {
        let sigma = (low + high) / 2.0;
        let found: f32 =
            sampled(sigma).iter().enumerate().map(|(at, weight)| 2.0 * weight * (at * at) as f32).sum();
        *(if found < variance { &mut low } else { &mut high }) = sigma;
    }
    sampled(high)
}

/// The blur's textures, for one size of blurred texel.
pub(super) struct Blur {
    pub result: Image,
    scratch: [Image; 2],
    /// On a level with storeys, the atlas's coverage after the same blur. The result is divided by it, so that a narrow
    /// floor is not dimmed by the void beside it.
    covered: Option<Image>,
}

impl Blur {
    pub fn size(canvas: &Canvas, kernel: &Kernel) -> UVec2 {
        (canvas.size() + (kernel.shrink - 1)) / kernel.shrink
    }

    pub fn new(gpu: Gpu, canvas: &Canvas, kernel: &Kernel) -> Self {
        let (size, usage) = (Self::size(canvas, kernel), wgpu::TextureUsages::RENDER_ATTACHMENT);
        let image = |label| gpu.image(label, size.into(), wgpu::TextureFormat::Rg8Unorm, usage);
        Self {
            result: image("fog.blur.result"),
            scratch: [image("fog.blur.ping"), image("fog.blur.pong")],
            covered: canvas.floors.as_ref().map(|_| image("fog.blur.covered")),
        }
    }

    /// Blurs the atlas's `coverage`, in an update that redraws everything.
    pub fn cover(&self, brush: &mut Brush, recorder: &mut Recorder, kernel: &Kernel, coverage: &Image) {
        if let Some(covered) = &self.covered {
            self.blur(brush, recorder, kernel, [coverage, covered], None);
        }
    }

    /// Blurs the raw fog around the blocks that changed.
    pub fn record(&self, brush: &mut Brush, recorder: &mut Recorder, kernel: &Kernel) {
        self.blur(brush, recorder, kernel, [&brush.canvas.raw, &self.result], self.covered.as_ref());
    }

    fn blur(
        &self,
        brush: &mut Brush,
        recorder: &mut Recorder,
        kernel: &Kernel,
        [mut source, result]: [&Image; 2],
        divisor: Option<&Image>,
    ) {
        let canvas = brush.canvas;
        let mut step = |fragment, source: &Image, target: &Image, kind: u32| {
            let mut pass = recorder.render("blur", &target.view);
            let draw = Draw::to(target, Shader::Blur, fragment, Blend::Replace);
            brush.prepare(&mut pass, draw, &canvas.spread, [Some(source), divisor]);
            pass.draw(canvas.vertices(), kind..kind + 1);
        };
        let [across, down] = &self.scratch;
        if kernel.shrink > 1 {
            step("shrink", source, down, 0);
            source = down;
        }
        for iteration in 1..=kernel.iterations {
            step("blur", source, across, 0);
            if iteration < kernel.iterations {
                step("blur", across, down, 1);
            } else {
                step(if divisor.is_some() { "blur_and_normalise" } else { "blur" }, across, result, 3);
            }
            source = down;
        }
    }
}
