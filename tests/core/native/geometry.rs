//! Exact geometry, against answers that share no code with it.

use crate::common::{baked, boxes, grid, point_in, terrain};
use fogline::{
    Level, Viewer,
    glam::{Vec2, Vec3, vec2, vec3},
    level::{Floor, Heightfield, Mesh, Walls},
    sight::accuracy,
};

fn bumps() -> Level {
    terrain(vec2(-5.0, 7.0), vec2(40.0, 30.0), 1.0, |at| {
        2.0 * (at.x * 0.5).sin() + 1.5 * (at.y * 0.4 + at.x * 0.2).cos()
    })
}

#[test]
fn rays_agree_with_a_dense_march() {
    let mut random = fastrand::Rng::with_seed(5);
    let walls = (0..40 * 30).map(|_| [0.0, 1.0, 4.0][random.usize(..40).saturating_sub(37)]).collect();
    let walls = Walls::new(40, 30, walls, vec3(-5.0, 0.0, 7.0), Vec2::ONE).unwrap();
    let town = Level::from_terrain(bumps().heightfield().unwrap().clone(), walls).unwrap();
    let mesh =
        Level::from_mesh(grid(40, 40, 1.0, |x, z| (x * 5 + z * 11) % 31 == 0).to_mesh(), Floor::default())
            .unwrap();
    for level in [bumps(), town.clone(), mesh] {
        let mut wrong = 0;
        for _ in 0..150 {
            let [from, to] = [1.8, 1.0].map(|height| {
                let at = point_in(&mut random, vec2(0.0, 7.0), vec2(35.0, 37.0));
                vec3(at.x, level.surface(at).unwrap() + height, at.y)
            });
            let under = |point: &Vec3| point.y < level.surface(vec2(point.x, point.z)).unwrap();
            let first = (0..1500).map(|step| from.lerp(to, step as f32 / 1500.0)).find(under);
            let cast = level.raycast(from, (to - from).normalize(), from.distance(to));
            assert_eq!(cast.is_none(), level.clear(from, to));
            let close =
                first.zip(cast).is_some_and(|(first, cast)| (first.distance(from) - cast).abs() < 0.1);
            wrong += usize::from(!close && (first.is_some() || cast.is_some()));
        }
        assert!(wrong <= 2, "{wrong} of 150 differ");
    }
    assert!(accuracy::measure(&baked(&town, 0.5, 20.0), 4000, 1).wrong_share < 0.02);
}

#[test]
fn sight_passes_under_a_bridge_and_through_a_doorway() {
    let parts = [
        (vec3(0.0, -1.0, 0.0), vec3(40.0, 0.0, 12.0)),
        (vec3(10.0, 3.0, 0.0), vec3(14.0, 3.5, 12.0)),
        (vec3(25.0, 0.0, 0.0), vec3(25.1, 5.0, 5.0)),
        (vec3(25.0, 2.2, 5.0), vec3(25.1, 5.0, 7.0)),
        (vec3(25.0, 0.0, 7.0), vec3(25.1, 5.0, 12.0)),
    ];
    let (sight, viewer) = (baked(&boxes(&parts, true), 0.5, 40.0), Viewer::new(vec2(3.0, 6.0), 40.0));
    let targets = [vec2(12.0, 6.0), vec2(20.0, 2.0), vec2(35.0, 6.0), vec2(26.0, 3.0), vec2(35.0, 10.0)];
    assert_eq!(targets.map(|to| sight.can_see(&viewer, to)), [true, true, true, false, false]);
    assert_eq!(sight.level().floors(vec2(12.0, 6.0)), [0.0, 3.5]);
    assert_eq!(boxes(&parts, false).ground(vec2(12.0, 6.0)), Some(3.5));
}

#[test]
fn the_lowest_floor_is_outside_solids_and_has_headroom() {
    let slab = (vec3(0.0, -3.0, 0.0), vec3(12.0, 0.0, 3.0));
    let (standing, sunk) =
        ((vec3(1.0, 0.0, 0.0), vec3(2.0, 4.0, 3.0)), (vec3(4.0, -1.0, 0.0), vec3(5.0, 5.0, 3.0)));
    let level = boxes(&[slab, standing, sunk, (vec3(7.0, 1.0, 0.0), vec3(8.0, 1.2, 3.0))], true);
    let grounds = |level: &Level| [1.5, 4.5, 7.5, 10.0].map(|x| level.ground(vec2(x, 1.5)));
    assert_eq!(grounds(&level), [4.0, 5.0, 1.2, 0.0].map(Some));
    let mut floor = level.floor();
    floor.below = Some(2.0);
    assert_eq!(
        grounds(&Level::from_mesh(level.mesh().unwrap().clone(), floor).unwrap()),
        [None, None, Some(1.2), Some(0.0)]
    );
}

#[test]
fn missing_samples_have_no_ground_and_hide_nothing() {
    let level =
        terrain(
            Vec2::ZERO,
            vec2(30.0, 10.0),
            1.0,
            |at| if at.x < 3.0 || at.x == 15.0 { f32::NAN } else { 2.0 },
        );
    assert_eq!(level.bounds().min, vec3(3.0, 2.0, 0.0));
    let (sight, viewer) = (baked(&level, 1.0, 30.0), Viewer::new(vec2(8.0, 5.0), 30.0));
    assert_eq!([1.0, 15.2, 20.0].map(|x| sight.can_see(&viewer, vec2(x, 5.0))), [false, false, true]);
}

#[test]
fn nonsense_geometry_is_refused_with_its_cause() {
    let field = |width, heights: Vec<f32>, spacing| {
        Heightfield::new(width, 2, heights, Vec2::ZERO, Vec2::splat(spacing)).map(drop)
    };
    for (result, cause) in [
        (field(1, vec![0.0; 2], 1.0), "too small"),
        (field(2, vec![0.0; 3], 1.0), "3 heights"),
        (field(2, vec![f32::NAN; 4], 1.0), "no ground"),
        (field(2, vec![f32::INFINITY; 4], 1.0), "limit"),
        (field(2, vec![0.0; 4], 0.0), "spacing"),
        (Walls::new(1, 1, vec![-1.0], Vec3::ZERO, Vec2::ONE).map(drop), "-1 m high"),
        (Mesh::new(vec![Vec3::ZERO], vec![[0, 0, 4]]).map(drop), "vertex 4"),
        (Mesh::new(vec![Vec3::NAN], vec![[0, 0, 0]]).map(drop), "not a position"),
        (Mesh::new(Vec::new(), Vec::new()).map(drop), "no triangles"),
    ] {
        assert!(result.clone().unwrap_err().to_string().contains(cause), "{result:?}");
    }
}

#[test]
fn a_mesh_with_no_area_bakes_and_nothing_is_seen() {
    for corners in [[Vec3::ZERO, Vec3::X, Vec3::Y], [Vec3::ONE; 3]] {
        let level = Level::from_mesh(Mesh::new(corners.to_vec(), vec![[0, 1, 2]]).unwrap(), Floor::default())
            .unwrap();
        let sight = fogline::Sight::new(fogline::bake::bake(&level, &Default::default()).unwrap());
        assert_eq!(accuracy::measure(&sight, 100, 1).pairs, 0);
    }
}
