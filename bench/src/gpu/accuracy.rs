//! What the GPU draws for the pairs of a truth file.

use super::rig::Gpu;
use super::setup::{RANGE, RESOLUTION, decoded, sight_alone};
use crate::Outcome;
use fogline::fog::{Fog, FogInput, FogOptions};
use fogline::glam::Vec2;
use fogline::settings::Method;
use fogline::sight::GridLayout;
use fogline::{Sight, Viewer};

pub const COLUMNS: &[&str] = &["Level", "GPU baked", "GPU live", "GPU traced"];

type Pair = (Vec2, Vec2, bool);

/// Texels by which a viewer's cone reaches to either side of its target texel's centre.
const CONE_MARGIN: f32 = 0.05;

/// A viewer whose cone just holds the centre of its target's texel. Wider cones only cost time: on
/// a mesh, most of their texels take a ray.
fn looking(&(from, to, _): &Pair, layout: GridLayout) -> Viewer {
    let center = layout.texel_at(to).map_or(to, |at| layout.center(at.x, at.y));
    let (distance, margin) = (from.distance(center), CONE_MARGIN * layout.texel);
    let mut viewer = Viewer::new(from, (from.distance(to) + layout.texel).min(RANGE));
    viewer.heading = (center - from).to_angle().to_degrees();
    viewer.angle = if distance > margin { 2.0 * (margin / distance).asin().to_degrees() } else { 360.0 };
    viewer
}

/// Whether that viewer may light the texel of `point`. Its cone keeps within three texels of the line
/// to its target, and a texel's centre within one of any of its points.
fn covers(&(from, to, _): &Pair, point: Vec2, texel: f32) -> bool {
    let along = to - from;
    let share = ((point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    point.distance(from + along * share) < 4.0 * texel
}

/// For each method, whether the target's texel is lit, with no offset.
pub fn drawn(sight: &Sight, methods: &[Method], pairs: &[Pair]) -> Outcome<Vec<Vec<bool>>> {
    let layout @ GridLayout { texel, .. } = GridLayout::new(sight.level().bounds(), RESOLUTION);
    // Pairs share an update where no viewer looks at another's target.
    let mut batches: Vec<Vec<usize>> = Vec::new();
    for (index, pair) in pairs.iter().enumerate() {
        let clashes =
            |&other: &usize| covers(&pairs[other], pair.1, texel) || covers(pair, pairs[other].1, texel);
        match batches.iter_mut().find(|batch| !batch.iter().any(clashes)) {
            Some(batch) => batch.push(index),
            None => batches.push(vec![index]),
        }
    }
    let (gpu, mut settings, mut sight) = (Gpu::new()?, sight_alone(), sight.clone());
    settings.offset = 0.0;
    let mut fog = Fog::new(&gpu.device, &gpu.queue, FogOptions::default())?;
    let mut answers = vec![vec![false; pairs.len()]; methods.len()];
    for (&method, answers) in methods.iter().zip(&mut answers) {
        sight.set_method(method);
        for batch in &batches {
            let (viewers, targets): (Vec<_>, Vec<_>) =
                batch.iter().map(|&index| (looking(&pairs[index], layout), pairs[index].1)).unzip();
            let samples = gpu.run(|encoder| {
                fog.update(&gpu.device, &gpu.queue, encoder, &FogInput::new(&sight, &settings, &viewers))
                    .map(|()| fog.sample(&gpu.device, &gpu.queue, encoder, &targets))
            })?;
            for (&index, sample) in batch.iter().zip(pollster::block_on(samples)?) {
                answers[index] = sample.sight > 0.5;
            }
        }
    }
    Ok(answers)
}

/// The table of what is drawn. A texel stands for all of its ground, which adds a little error of its own.
pub fn table() -> Outcome {
    use crate::levels::{BERLIN, HILLS, NAV_TEST, REAL, STRIDE, TEMPLE};
    for source in [HILLS, STRIDE, REAL, BERLIN, TEMPLE, NAV_TEST] {
        let pairs = &source.truth()?;
        print!("| {} |", source.name());
        for answers in drawn(
            &decoded(source.load_with_defaults()?)?,
            &[Method::Baked, Method::Live, Method::Traced],
            pairs,
        )? {
            let wrong = answers.iter().zip(pairs).filter(|&(&answer, pair)| answer != pair.2).count();
            print!(" {:.2} |", wrong as f64 * 100.0 / pairs.len() as f64);
        }
        println!();
    }
    Ok(())
}
