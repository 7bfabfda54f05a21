use crate::stage::*;
use fogline::glam::{IVec2, Vec3, vec2};
use fogline::level::Blocker;

#[test]
fn a_unit_in_a_room_sees_the_rooms_tiles() {
    let game = game(&[unit(1, 0, IN_ROOM.x, IN_ROOM.y)]);
    let floor: Vec<_> = (37..43).flat_map(|z| (11..17).map(move |x| IVec2::new(x, z))).collect();
    assert_eq!(game.visible_tiles(1, 1.0).unwrap(), floor);
    assert_eq!(game.visible_tiles(1, 0.5).unwrap().len(), 4 * floor.len());
    assert!(game.visible_tiles(2, 1.0).is_err() && game.visible_tiles(1, 0.0).is_err());
    assert!(game.visible_tiles(1, 0.001).unwrap_err().to_string().contains("over the limit"));
}

#[test]
fn cover_is_the_share_of_a_target_that_is_hidden() {
    let mut game = game(&[unit(1, 0, 5.0, 10.0), unit(2, 1, 25.0, 10.0), unit(3, 1, 50.0, 10.0)]);
    assert_eq!([2, 3].map(|target| game.cover(1, target).unwrap()), [0.0, 1.0]);
    // A wall half the target's height, just in front of it; then a tall one that ends at its middle.
    for (z, height) in [(10.0, 0.9), (12.0, 3.0)] {
        game.set_blocker(Blocker::new(1, vec2(24.7, z), Vec3::new(0.1, height, 4.0))).unwrap();
        assert_eq!(game.cover(1, 2).unwrap(), 0.5);
    }
    assert!(game.cover(1, 9).is_err());
}
