//! Reads the fog's textures at a list of points, for tools and tests.

use crate::atlas::Sheet;
use crate::fog::{picture::Picture, shaders::Shader, tools::Tools};
use crate::gpu::{Binder, Blend, Download, Draw, Gpu, Recorder, Resource, Slot};
use crate::level::Position;
use crate::{Error, Result, limits};
use glam::Vec2;
use std::pin::Pin;
use std::task::{Context, Poll};
use wgpu::{TextureFormat, TextureUsages};

/// Points in a row of the picture that answers them, and the most rows.
const ROW: usize = 2048;
/// The place of a point that is not on the level.
const OUTSIDE: [f32; 4] = [-1.0; 4];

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

/// A point's texels of `points` and `aprons` in `sample.wgsl`, for blurred fog that covers `covered` metres.
fn locate(sheet: &Sheet, covered: Vec2, point: Position) -> Option<[[f32; 4]; 2]> {
    let (texel, floor, ground) = (sheet.texel_at(point)?.as_vec2(), sheet.floor_of(point), sheet.ground);
    let within =
        (point.xz - ground.origin).min(ground.center(ground.width - 1, ground.height - 1) - ground.origin);
    let [own, apron] = [floor.own, floor.apron].map(|shift| (within + shift) / covered);
    Some([[texel.x, texel.y, own.x, own.y], [apron.x, apron.y, floor.weight, 0.0]])
}

pub(in crate::fog) fn record_samples(
    gpu: Gpu,
    recorder: &mut Recorder,
    tools: &mut Tools,
    picture: Option<&Picture>,
    points: &[Position],
) -> Samples {
    let mut start = || {
        limits::check("points to sample", points.len() as u64, (ROW * ROW) as u64)?;
        let picture =
            picture.ok_or_else(|| Error::invalid("there is no fog to sample before the first update"))?;
        let (textures, sheet) = (picture.textures(), &picture.canvas.atlas.sheet);
        let size = [points.len().clamp(1, ROW), points.len().div_ceil(ROW).max(1)];
        let mut rows: Vec<_> =
            points.iter().map(|&point| locate(sheet, textures.blurred_size, point)).collect();
        rows.resize(size[0] * size[1], None);
        let size = size.map(|side| side as u32);
        let [places, aprons] = [0, 1].map(|index| {
            let texels: Vec<_> = rows.iter().map(|row| row.map_or(OUTSIDE, |row| row[index])).collect();
            gpu.filled("fog.sample.points", size, TextureFormat::Rgba32Float, &texels)
        });
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let answers = gpu.image("fog.sample.answers", size, TextureFormat::Rgba8Unorm, usage);

        const SLOTS: &[Slot] = &[Slot::Floats, Slot::Filtered, Slot::Filtered, Slot::Sampler, Slot::Floats];
        let mut binder = Binder::new(gpu, "fog.sample", wgpu::ShaderStages::FRAGMENT, SLOTS, 1);
        let [raw, blurred] = [textures.raw, textures.blurred].map(|view| Resource::View(view.clone()));
        let draw = Draw::to(&answers, Shader::Sample, "read", Blend::Replace);
        let mut pass = recorder.render("sample", &answers.view);
        pass.set_pipeline(&tools.pipelines.render(gpu, draw, &[&binder]));
        pass.set_bind_group(
            0,
            &binder.bind(gpu, &[(&places).into(), raw, blurred, (&tools.sampler).into(), (&aprons).into()]),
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
