//! Reads the fog's textures at a list of points, for tools and tests.

use crate::fog::{FogTextures, shaders::Shader, tools::Tools};
use crate::gpu::{Binder, Blend, Download, Draw, Gpu, Recorder, Resource, Slot};
use crate::{Error, Result, limits};
use glam::Vec2;
use std::pin::Pin;
use std::task::{Context, Poll};
use wgpu::{TextureFormat, TextureUsages};

/// Points in a row of the picture that answers them, and the most rows.
const ROW: usize = 2048;

/// The fog of the teams shown at one point, each part from 0 to 1. All are 0 outside the level.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub struct FogSample {
    /// Sight before the blur.
    pub sight: f32,
    /// Sight after the blur, without the fade.
    pub blurred: f32,
    /// Explored state before the blur.
    pub explored: f32,
}

/// The answer of [`Fog::sample`](crate::fog::Fog::sample), on its way. It comes after the encoder is
/// submitted and, outside WebGPU, the device is polled.
#[must_use]
pub struct Samples {
    download: Result<Download>,
    count: usize,
}

impl Samples {
    /// The samples in the order of their points, if they have come. They can be taken once.
    pub fn try_take(&mut self) -> Option<Result<Vec<FogSample>>> {
        let sample = |pixel: &[u8]| {
            let [sight, blurred, explored] = [0, 1, 2].map(|channel| f32::from(pixel[channel]) / 255.0);
            FogSample { sight, blurred, explored }
        };
        match &mut self.download {
            Ok(download) => download.take(|bytes| bytes.chunks(4).take(self.count).map(sample).collect()),
            Err(error) => Some(Err(error.clone())),
        }
    }
}

impl Future for Samples {
    type Output = Result<Vec<FogSample>>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        if let Ok(download) = &self.download {
            download.notify(context.waker());
        }
        self.try_take().map_or(Poll::Pending, Poll::Ready)
    }
}

pub(in crate::fog) fn record_samples(
    gpu: Gpu,
    recorder: &mut Recorder,
    tools: &mut Tools,
    textures: Option<FogTextures>,
    points: &[Vec2],
) -> Samples {
    let mut start = || {
        limits::check("points to sample", points.len() as u64, (ROW * ROW) as u64)?;
        let textures =
            textures.ok_or_else(|| Error::invalid("there is no fog to sample before the first update"))?;
        let (layout, size) =
            (textures.layout, [points.len().clamp(1, ROW), points.len().div_ceil(ROW).max(1)]);
        let place = |&point: &Vec2| match layout.texel_at(point) {
            Some(texel) => {
                let uv = (point - layout.origin) / textures.blurred_size;
                [texel.x as f32, texel.y as f32, uv.x, uv.y]
            }
            None => [-1.0; 4],
        };
        let mut places: Vec<[f32; 4]> = points.iter().map(place).collect();
        places.resize(size[0] * size[1], [-1.0; 4]);
        let size = size.map(|side| side as u32);
        let places = gpu.filled("fog.sample.points", size, TextureFormat::Rgba32Float, &places);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let answers = gpu.image("fog.sample.answers", size, TextureFormat::Rgba8Unorm, usage);

        const SLOTS: &[Slot] = &[Slot::Floats, Slot::Filtered, Slot::Filtered, Slot::Sampler];
        let mut binder = Binder::new(gpu, "fog.sample", wgpu::ShaderStages::FRAGMENT, SLOTS, 1);
        let [raw, blurred] = [textures.raw, textures.blurred].map(|view| Resource::View(view.clone()));
        let draw = Draw::to(&answers, Shader::Sample, "read", Blend::Replace);
        let mut pass = recorder.render("sample", &answers.view);
        pass.set_pipeline(&tools.pipelines.render(gpu, draw, &[&binder]));
        pass.set_bind_group(
            0,
            &binder.bind(gpu, &[(&places).into(), raw, blurred, (&tools.sampler).into()]),
            &[],
        );
        pass.draw(0..3, 0..1);
        drop(pass);
        let mut download = Download::for_image(gpu, "fog.sample", &answers);
        download.start_image(recorder.encoder, &answers);
        Ok(download)
    };
    Samples { download: start(), count: points.len() }
}
