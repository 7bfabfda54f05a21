//! What an entity can be to the fog. Lengths are metres, and angles are degrees.

use bevy::prelude::*;
use bevy::render::extract_component::ExtractComponent;

/// Draws the fog over all that this 3D camera shows, but for the sky.
#[derive(Component, ExtractComponent, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct FogCamera;

/// The team of a [`FogViewer`] or a [`FogHidden`], from 0 to 15. It is 0 unless given.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct FogTeam(pub u8);

/// Its team sees what it sees. It faces along its transform's `forward`, which is −Z. Where a field is `None`,
/// the level's settings decide.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(FogTeam, Transform)]
pub struct FogViewer {
    /// How far it sees.
    pub range: Option<f32>,
    /// The width of its cone.
    pub angle: Option<f32>,
    /// How far it sees all round, beside its cone.
    pub near: Option<f32>,
    /// Its eye above its feet. One that differs from the bake's costs more.
    pub eye_height: Option<f32>,
    /// How far it finds cloaked units.
    pub detect: f32,
    /// How far it finds unseen enemies as contacts, through any obstacle.
    pub radar: f32,
    /// How far it sees with no light, in darkness.
    pub darkvision: f32,
}

impl FogViewer {
    /// One that sees this far.
    pub fn with_range(range: f32) -> Self {
        Self { range: Some(range), ..default() }
    }
}

/// It and its descendants are not drawn for other teams until they spot it.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(FogTeam, Transform, Visibility)]
pub struct FogHidden {
    /// Above 0, it also shows when one of six points this far from its centre is seen.
    pub radius: f32,
    /// The height above its feet at which it is looked for, so that low cover hides it while it crouches.
    pub target_height: Option<f32>,
    /// The blurred sight, from 0 to 1, at which it shows, in place of exact sight.
    pub threshold: Option<f32>,
    /// Whether it shows only to teams that see it and also [detect](FogViewer::detect) it.
    pub cloaked: bool,
    /// How far it keeps its team's units and their allies off radar.
    pub jammer: f32,
}

/// Blocks sight. It stays upright, and follows its transform's place, yaw and scale. On a unit it is that unit's
/// body: it does not block the unit's own sight, and the unit is seen when any side of it is.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
#[non_exhaustive]
pub enum FogBlocker {
    /// A box of this size along the entity's own axes.
    Box(Vec3),
    /// A column of smoke.
    Smoke {
        /// Half its width.
        radius: f32,
        /// From its foot to its top.
        height: f32,
    },
}

/// The transform's Y is the height of this unit's or blocker's foot, on any floor or in the air. Without it, Y is
/// passed over and the entity stands on the level's ground.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct FogElevated;

/// The id by which the rules know this unit or blocker, for saves and networks, where ids must outlast entities.
/// Without it, that is [`Entity::to_bits`].
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[reflect(Component)]
pub struct FogId(pub u64);
