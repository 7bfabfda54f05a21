//! The game: a level, a camera, and 500 soldiers who walk.

use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::common_conditions::input_just_pressed;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_fogline::*;

const SQUAD: u16 = 25;
/// Where each army's squads start, in hundredths of the level's width and of its depth.
const CAMPS: [[[u8; 2]; 10]; 2] = [
    [[10, 50], [10, 60], [20, 55], [20, 70], [30, 50], [30, 60], [40, 55], [15, 85], [35, 80], [25, 30]],
    [[85, 50], [85, 70], [75, 30], [70, 60], [70, 80], [65, 45], [60, 60], [60, 15], [90, 20], [55, 35]],
];
const COLORS: [Color; 2] = [Color::srgb(0.1, 0.4, 1.0), Color::srgb(1.0, 0.05, 0.05)];
const GRASS: [f32; 4] = [0.25, 0.45, 0.12, 1.0];
const PROP: [f32; 4] = [0.6, 0.5, 0.35, 1.0];
/// The share of the level's width that an army advances by, and the seconds until it is back.
const ADVANCE: f32 = 0.2;
const ROUND_TRIP: f32 = 40.0;
/// In metres.
const SOLDIER_HEIGHT: f32 = 2.0;
const SPACING: f32 = 1.4;
/// Radians between one soldier of a squad and the next: the golden angle spreads them evenly.
const SPIRAL: f32 = 2.4;

pub fn plugin(app: &mut App) {
    app.add_plugins(FoglinePlugin)
        .add_systems(Startup, load)
        .add_systems(Update, (draw_level, muster).run_if(resource_added::<FogGame>))
        .add_systems(Update, march.after(muster))
        .add_systems(Update, change_sides.run_if(input_just_pressed(KeyCode::Tab)));
}

#[derive(Component)]
pub struct Soldier {
    home: Vec2,
    advance: Vec2,
    /// Seconds that it has walked for.
    age: f32,
}

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(FogLevel(assets.load("level.zip")));
    let sun = DirectionalLight { illuminance: 3000.0, ..default() };
    commands.spawn((sun, Transform::default().looking_to(vec3(0.4, -1.0, -0.5), Vec3::Y)));
}

/// A game would spawn its own art here. This draws the triangles that the zip holds.
fn draw_level(
    mut commands: Commands,
    game: Res<FogGame>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let level = game.sight().level();
    let (bounds, shape) = (level.bounds(), level.to_mesh());
    let corners: Vec<[f32; 3]> =
        shape.triangles.as_flattened().iter().map(|&at| shape.positions[at as usize].into()).collect();
    let colors = corners.chunks(3).flat_map(|triangle| {
        let is_ground = triangle
            .iter()
            .all(|&[x, y, z]| level.ground([x, z].into()).is_some_and(|ground| (y - ground).abs() < 0.1));
        [if is_ground { GRASS } else { PROP }; 3]
    });
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors.collect::<Vec<[f32; 4]>>())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
        .with_computed_flat_normals();
    let matte =
        StandardMaterial { perceptual_roughness: 1.0, double_sided: true, cull_mode: None, ..default() };
    commands.spawn((Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(matte))));

    let [min, max] = [bounds.min, bounds.max].map(|corner| Vec3::from(corner.to_array()));
    let (middle, span) = (min.midpoint(max), (max - min).max_element());
    let view = Transform::from_translation(middle + span * vec3(0.0, 0.8, 0.62))
        .looking_at(middle + span * 0.08 * Vec3::Z, Vec3::Y);
    // The default tone mapping needs a feature of Bevy that this crate does not ask for.
    commands.spawn((Camera3d::default(), FogCamera, Tonemapping::None, view));
}

fn muster(
    mut commands: Commands,
    game: Res<FogGame>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let bounds = game.sight().level().bounds();
    let (corner, size) = (vec2(bounds.min.x, bounds.min.z), Vec2::from(bounds.extent().to_array()));
    let body = Mesh3d(meshes.add(Cuboid::new(0.9, SOLDIER_HEIGHT, 0.9)));
    for (team, (camps, color)) in (0..).zip(CAMPS.into_iter().zip(COLORS)) {
        let uniform = MeshMaterial3d(materials.add(color));
        let advance = Vec2::X * size * if team == 0 { ADVANCE } else { -ADVANCE };
        for camp in camps.map(|camp| corner + size * Vec2::from(camp.map(f32::from)) / 100.0) {
            for rank in (0..SQUAD).map(f32::from) {
                let home = camp + Vec2::from_angle(rank * SPIRAL) * rank.sqrt() * SPACING;
                let fog = (FogTeam(team), FogViewer::default(), FogHidden::default());
                commands.spawn((Soldier { home, advance, age: 0.0 }, body.clone(), uniform.clone(), fog));
            }
        }
    }
}

fn march(time: Res<Time>, game: If<Res<FogGame>>, mut soldiers: Query<(&mut Soldier, &mut Transform)>) {
    for (mut soldier, mut transform) in &mut soldiers {
        soldier.age += time.delta_secs();
        let there_and_back = 1.0 - (2.0 * (soldier.age / ROUND_TRIP).fract() - 1.0).abs();
        let at = soldier.home + soldier.advance * there_and_back;
        let ground = game.sight().level().surface(at.to_array().into());
        transform.translation = vec3(at.x, ground.unwrap_or_default() + SOLDIER_HEIGHT / 2.0, at.y);
    }
}

fn change_sides(mut viewpoint: ResMut<FogViewpoint>) {
    *viewpoint = FogViewpoint::team(u8::from(*viewpoint == FogViewpoint::team(0)));
}
