//! What the GPU draws for the pairs of a truth file.

use super::rig::Gpu;
use crate::Outcome;
use fogline::fog::{Fog, FogInput, FogOptions};
use fogline::glam::Vec2;
use fogline::settings::Method;
use fogline::{Sight, Viewer};

/// The first pairs of each truth file that are drawn.
const PAIRS: usize = 2000;

type Pair = (Vec2, Vec2, bool);

/// A viewer with a narrow cone that just holds its target.
fn looking(&(from, to, _): &Pair) -> Viewer {
    let mut viewer = Viewer::new(from, (from.distance(to) + 0.5).min(50.0));
    (viewer.heading, viewer.angle, viewer.near) = ((to - from).to_angle().to_degrees(), 4.0, 3.0);
    viewer
}

/// Whether that viewer may light the texel of `point`.
fn covers(&(from, to, _): &Pair, point: Vec2) -> bool {
    let (along, distance) = (point - from, point.distance(from));
    distance < 3.5 || (distance < from.distance(to) + 1.0 && along.angle_to(to - from).abs() < 0.09)
}

/// For each method, whether the target's texel is lit, in a fog of 2048 texels with no offset.
pub fn drawn(sight: &Sight, methods: &[Method], pairs: &[Pair]) -> Outcome<Vec<Vec<bool>>> {
    // Pairs share an update where no viewer looks at another's target.
    let mut batches: Vec<Vec<usize>> = Vec::new();
    for (index, pair) in pairs.iter().enumerate() {
        let clashes = |&other: &usize| covers(&pairs[other], pair.1) || covers(pair, pairs[other].1);
        match batches.iter_mut().find(|batch| !batch.iter().any(clashes)) {
            Some(batch) => batch.push(index),
            None => batches.push(vec![index]),
        }
    }
    let (gpu, mut settings, mut sight) = (Gpu::new()?, super::sight_alone(), sight.clone());
    (settings.resolution, settings.offset) = (2048, 0.0);
    let mut fog = Fog::new(&gpu.device, &gpu.queue, FogOptions::default())?;
    let mut answers = vec![vec![false; pairs.len()]; methods.len()];
    for (&method, answers) in methods.iter().zip(&mut answers) {
        sight.set_method(method);
        for batch in &batches {
            let (viewers, targets): (Vec<_>, Vec<_>) =
                batch.iter().map(|&index| (looking(&pairs[index]), pairs[index].1)).unzip();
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
    println!("| Level | Cell | baked | live | traced |\n|---|---|---|---|---|");
    for source in [HILLS, STRIDE, REAL, BERLIN, TEMPLE, NAV_TEST] {
        let pairs = &source.truth()?[..PAIRS];
        print!("| {} | {} m |", source.name(), source.cell_size);
        for answers in drawn(&super::load(source)?, &[Method::Baked, Method::Live, Method::Traced], pairs)? {
            let wrong = answers.iter().zip(pairs).filter(|&(&answer, pair)| answer != pair.2).count();
            print!(" {:.2} |", wrong as f64 * 100.0 / pairs.len() as f64);
        }
        println!();
    }
    Ok(())
}
