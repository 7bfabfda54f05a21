//! Small levels of every kind.

use crate::common::{self, point_in};
use fogline::glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use fogline::level::Walls;
use fogline::settings::Method;
use fogline::{BakeOptions, Level, Sight, Viewer};

/// `sight` by each method that has occlusion.
pub fn methods(sight: &Sight) -> [Sight; 3] {
    [Method::Baked, Method::Live, Method::Traced].map(|method| {
        let mut sight = sight.clone();
        sight.set_method(method);
        sight
    })
}

/// Flat terrain with no map.
pub fn plain(origin: Vec2, size: Vec2) -> Sight {
    Sight::live(common::terrain(origin, size, 2.0, |_| 0.0), &BakeOptions::default())
}

pub fn hills() -> Level {
    let height =
        |at: Vec2| 2.5 * (at.x * 0.21).sin() * (at.y * 0.17).cos() + 1.2 * (at.x * 0.37 + at.y * 0.43).sin();
    common::terrain(vec2(-20.0, 10.0), vec2(64.0, 48.0), 0.5, height)
}

fn is_wall(x: u32, z: u32) -> bool {
    (x % 12 == 5 && z % 9 > 2) || (z % 14 == 7 && x % 10 > 3) || (x % 11 == 9 && z % 7 == 3)
}

pub fn maze() -> Level {
    common::grid(48, 40, 1.0, is_wall)
}

/// Walls of three heights on rolling ground.
pub fn walled_hills() -> Level {
    let ground = common::terrain(Vec2::ZERO, vec2(48.0, 40.0), 1.0, |at| {
        1.5 * (at.x * 0.2).sin() * (at.y * 0.25).sin()
    });
    Level::from_terrain(ground.heightfield().unwrap().clone(), mixed_walls()).unwrap()
}

/// Walls under the target's height, under the eye's and over both.
pub fn mixed_walls() -> Walls {
    let height =
        |at: u32| if is_wall(at % 48, at / 48) { [0.6, 1.4, 3.0][(at % 48 / 8 % 3) as usize] } else { 0.0 };
    Walls::new(48, 40, (0..48 * 40).map(height).collect(), Vec3::ZERO, Vec2::ONE).unwrap()
}

/// Houses, a thin wall, a crate and a bridge to see under.
pub fn town() -> Level {
    let solids = [
        (vec3(0.0, -1.0, 0.0), vec3(40.0, 0.0, 32.0)),
        (vec3(5.0, 0.0, 4.0), vec3(11.0, 5.0, 10.0)),
        (vec3(26.0, 0.0, 20.0), vec3(33.0, 4.0, 27.0)),
        (vec3(16.0, 0.0, 6.0), vec3(16.2, 3.0, 18.0)),
        (vec3(22.0, 0.0, 9.0), vec3(23.5, 1.4, 10.5)),
        (vec3(4.0, 3.0, 21.0), vec3(20.0, 3.5, 24.0)),
    ];
    common::boxes(&solids, true)
}

/// A point with ground.
pub fn standing(random: &mut fastrand::Rng, level: &Level) -> Vec2 {
    let (min, max) = (level.bounds().min.xz(), level.bounds().max.xz());
    std::iter::repeat_with(|| point_in(random, min, max))
        .find(|&point| level.ground(point).is_some())
        .unwrap()
}

pub fn of_team(team: u8, position: Vec2, range: f32) -> Viewer {
    let mut viewer = Viewer::new(position, range);
    viewer.team = team;
    viewer
}

/// The share of places at which two lists differ.
pub fn differing<T: PartialEq>(a: &[T], b: &[T]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).filter(|(a, b)| a != b).count() as f32 / a.len() as f32
}
