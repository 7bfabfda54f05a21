//! Sight on the CPU, against rays and shadowcasting.

use crate::{Outcome, levels, rays::Rays, report};
use coord_2d::{ICoord, UCoord};
use doryen_fov::FovAlgorithm;
use fogline::{
    Sight, Viewer,
    glam::{IVec2, Vec2, Vec3},
    settings::Method,
    sight::GridLayout,
};
use std::hint::black_box;

pub fn can_see() -> Outcome {
    // Times faster than a ray. Where the map does not pay, a target takes the ray and little else.
    let (mapped, traced) = (3.0, 1.0 / 1.2);
    for (source, target) in [
        (levels::HILLS, mapped),
        (levels::TEMPLE, mapped),
        (levels::REAL, traced),
        (levels::NAV_TEST, traced),
    ] {
        let (level, options) = source.load_with_defaults()?;
        let (sight, rays) = (Sight::new(fogline::bake::bake(&level, &options)?), Rays::new(&level));
        let mut random = fastrand::Rng::with_seed(1);
        let lift = |at: Vec2, height: f32| Vec3::new(at.x, level.ground(at).unwrap_or(0.0) + height, at.y);
        // The rays get their end points for nothing.
        let scene = |_| {
            let from = levels::on_ground(&level, &mut random, None);
            let targets =
                (0..100).map(|_| lift(levels::on_ground(&level, &mut random, Some((from, 50.0))), 1.0));
            (lift(from, 1.8), targets.collect::<Vec<_>>())
        };
        let scenes: Vec<_> = (0..2000).map(scene).collect();
        let ask = |method: Method| {
            for (eye, targets) in &scenes {
                let observer = sight.observer_by(&Viewer::new(Vec2::new(eye.x, eye.z), 50.0), method);
                black_box(targets.iter().filter(|to| observer.sees(Vec2::new(to.x, to.z))).count());
            }
        };
        let mut theirs = || {
            for (eye, targets) in &scenes {
                black_box(targets.iter().filter(|&&to| rays.clear(*eye, to)).count());
            }
        };
        let [ours, exact, theirs] =
            report::medians(9, [&mut || ask(Method::Baked), &mut || ask(Method::Traced), &mut theirs])
                .map(|seconds| seconds / 200_000.0);
        let work = format!("CPU `can_see`, 100 targets a viewer, {}", source.name());
        let baseline = if target == mapped { ("an occlusion ray", theirs) } else { ("`exact`", exact) };
        report::faster(&work, ours, baseline, Some(target));
    }
    Ok(())
}

const SIDE: usize = 512;
const RADIUS: i32 = 32;

/// Which tiles are open, row by row.
struct Open(Vec<bool>);

impl shadowcast::InputGrid for Open {
    type Grid = ();
    type Opacity = u8;

    fn size(&self, (): &()) -> UCoord {
        UCoord::new(SIDE as u32, SIDE as u32)
    }

    fn get_opacity(&self, (): &(), at: ICoord) -> u8 {
        u8::from(!self.0[at.y as usize * SIDE + at.x as usize])
    }
}

pub fn team_grid() -> Outcome {
    let (level, options) = levels::TEMPLE.load()?;
    let sight = Sight::new(fogline::bake::bake(&level, &options)?);
    let mut random = fastrand::Rng::with_seed(1);
    // Shadowcasting knows only whole tiles, so everybody stands at a tile's centre.
    let tiles: Vec<IVec2> =
        (0..1000).map(|_| levels::on_ground(&level, &mut random, None).as_ivec2()).collect();
    let viewers: Vec<_> = tiles.iter().map(|tile| Viewer::new(tile.as_vec2() + 0.5, RADIUS as f32)).collect();
    let open = Open(
        (0..SIDE * SIDE)
            .map(|at| {
                level.ground(IVec2::new((at % SIDE) as i32, (at / SIDE) as i32).as_vec2() + 0.5).is_some()
            })
            .collect(),
    );

    let mut grid = sight.grid(GridLayout::new(level.bounds(), SIDE as u32));
    let mut ours = || grid.reveal(&sight, &viewers, 0.0);
    let mut context = shadowcast::Context::default();
    let mut recursive = || {
        let (mut seen, disc) =
            (vec![0_u8; SIDE * SIDE], shadowcast::vision_distance::Circle::new(RADIUS as u32));
        for tile in &tiles {
            context.for_each_visible(ICoord::new(tile.x, tile.y), &open, &(), disc, 1_u8, |at, _, _| {
                seen[at.y as usize * SIDE + at.x as usize] = 255;
            });
        }
        black_box(seen);
    };
    let mut map = doryen_fov::MapData::new(SIDE, SIDE);
    map.transparent.clone_from(&open.0);
    let mut doryen = || {
        map.clear_fov();
        let mut caster = doryen_fov::FovRecursiveShadowCasting::new();
        tiles.iter().for_each(|tile| {
            caster.compute_fov(&mut map, tile.x as usize, tile.y as usize, RADIUS as usize, false)
        });
    };
    let mut symmetric = || {
        let mut seen = vec![0_u8; SIDE * SIDE];
        for tile in &tiles {
            let index = |(x, z): (isize, isize)| {
                let near = IVec2::new(x as i32, z as i32).distance_squared(*tile) <= RADIUS * RADIUS;
                (near && (x as usize) < SIDE && (z as usize) < SIDE).then(|| z as usize * SIDE + x as usize)
            };
            let mut blocks = |at| index(at).is_none_or(|at| !open.0[at]);
            let mut mark = |at| index(at).into_iter().for_each(|at| seen[at] = 255);
            symmetric_shadowcasting::compute_fov((tile.x as isize, tile.y as isize), &mut blocks, &mut mark);
        }
        black_box(seen);
    };
    let [ours, theirs @ ..] = report::medians(15, [&mut ours, &mut recursive, &mut doryen, &mut symmetric]);
    let names = ["shadowcast", "doryen-fov", "symmetric-shadowcasting"];
    let fastest = names.into_iter().zip(theirs).min_by(|a, b| a.1.total_cmp(&b.1)).ok_or("no baseline")?;
    report::faster("CPU team grid, 1,000 viewers of radius 32, wc3_losttemple_512", ours, fastest, Some(3.0));
    Ok(())
}
