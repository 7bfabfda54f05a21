//! Which of a Tiled map's tiles and objects block sight, by how their author marked them.

use super::document::{Document, Layer, Object, Shape, Tile};
use super::heights::Heights;
use crate::import::flat::names::{Name, Properties};
use crate::level::LineKind;
use std::collections::BTreeMap;

/// What a layer is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// All on it is wall, unless it says otherwise.
    Walls,
    /// What is marked on it is wall.
    Mixed,
    /// Other layers were chosen as the walls. Its doors and windows still count.
    Unchosen,
    /// Nothing on it blocks.
    Drawn,
}

/// By its property, its class or its name, or else by the nearest group that says.
pub(super) fn role(layer: &Layer) -> Role {
    let names: Vec<Name> = layer.path().into_iter().chain([&*layer.class]).rev().map(Name::new).collect();
    let by_name = |name: &Name| if name.is_only_drawn() { Some(false) } else { name.says_wall() };
    // Object layers are named for what they hold, and not for when they are drawn.
    let says = |name: &Name| if layer.chunks.is_empty() { name.says_wall() } else { by_name(name) };
    match layer.properties.blocks().or_else(|| names.iter().find_map(says)) {
        Some(true) => Role::Walls,
        Some(false) => Role::Drawn,
        None => Role::Mixed,
    }
}

/// The collision shapes of a tile that block.
pub(super) fn shapes(tile: &Tile) -> impl Iterator<Item = &Object> {
    tile.shapes.iter().filter(|shape| {
        let is_passed = || [&shape.class, &shape.name].iter().any(|name| is_passable(&Name::new(name)));
        has_extent(shape) && shape.properties.blocks().unwrap_or_else(|| !is_passed())
    })
}

/// A stray click in the editor leaves an object with no size.
pub(super) fn has_extent(object: &Object) -> bool {
    match object.shape {
        Some(Shape::Label) => false,
        Some(Shape::Polygon(_) | Shape::Polyline(_) | Shape::Tile(_)) => true,
        _ => object.size() != glam::Vec2::ZERO,
    }
}

fn is_passable(name: &Name) -> bool {
    name.says_wall().map_or_else(|| name.is_only_a_marker() || name.has("ladder"), |is_wall| !is_wall)
}

/// What a tile says of itself.
#[derive(Clone, Copy, Default)]
struct TileMarks {
    by_property: Option<bool>,
    by_class: bool,
    has_shapes: bool,
    is_door: bool,
}

impl TileMarks {
    fn of(tile: &Tile) -> Self {
        let class = Name::new(&tile.class);
        Self {
            by_property: tile.properties.blocks(),
            by_class: class.says_wall() == Some(true),
            has_shapes: shapes(tile).next().is_some() && !is_passable(&class),
            is_door: class.kind() == Some(LineKind::Door) || tile.properties.flag("door") == Some(true),
        }
    }
}

/// The tiles of a layer that block, each as a wall or a door. `counts` has how often each number is painted.
pub(super) fn tiles(
    document: &Document,
    counts: &BTreeMap<u32, u64>,
    role: Role,
    is_full: bool,
    heights: &Heights,
) -> BTreeMap<u32, LineKind> {
    let marks_of =
        |number| document.sprite(number).and_then(|it| it.tile).map(TileMarks::of).unwrap_or_default();
    let marks: Vec<(u32, TileMarks)> = counts.keys().map(|&number| (number, marks_of(number))).collect();
    let any = |holds: fn(&TileMarks) -> bool| marks.iter().any(|(_, marks)| holds(marks));
    // An author who marks some tiles of a wall layer means those. So does one whose layer has the floor too.
    let marks_decide =
        any(|it| it.by_property == Some(true)) || (is_full && any(|it| it.has_shapes || it.by_class));
    let all_block = role == Role::Walls && !marks_decide;
    let all_deny = !any(|it| it.by_property != Some(false));
    let has_marks = any(|it| it.by_property == Some(true) || it.has_shapes || it.by_class);

    let kind = |&(number, marks): &(u32, TileMarks)| {
        let height = heights.of_tile(number);
        let is_marked = marks.has_shapes || marks.by_class || (has_marks && height.is_some());
        let blocks = match marks.by_property {
            Some(false) => all_block && all_deny,
            Some(true) => true,
            None => all_block || is_marked,
        };
        match role {
            Role::Drawn => None,
            _ if marks.is_door && height.is_none() => Some((number, LineKind::Door)),
            Role::Unchosen => None,
            _ => blocks.then_some((number, LineKind::Wall)),
        }
    };
    marks.iter().filter_map(kind).collect()
}

/// The kind that `kind = "door"` or `door = true` gives.
fn kind_by_property(properties: &Properties) -> Option<LineKind> {
    let flags = [LineKind::Door, LineKind::Window, LineKind::OneWay];
    let by_flag =
        || flags.into_iter().find(|kind| properties.flag(&kind.name().to_lowercase()) == Some(true));
    properties.get("kind type").and_then(|kind| kind.parse().ok()).or_else(by_flag)
}

/// How an object blocks, if it does. A tile object has taken on its tile's class and properties.
pub(super) fn object(object: &Object, tile: Option<&Tile>, layer: &Layer, role: Role) -> Option<LineKind> {
    if role == Role::Drawn || !has_extent(object) {
        return None;
    }
    let [class, name, layer_name] = [&object.class, &object.name, &layer.name].map(|name| Name::new(name));
    let by_property = object.properties.blocks();
    let kind = kind_by_property(&object.properties).or_else(|| {
        let is_line = matches!(object.shape, Some(Shape::Polyline(_)));
        // A layer called "Terrain" is the ground, and a picture called "window" hangs on a wall.
        let of_layer =
            layer_name.kind().filter(|&kind| kind != LineKind::Terrain || layer_name.says_wall().is_some());
        class.kind().or(name.kind()).or(of_layer).filter(|&kind| match kind {
            _ if role == Role::Walls => true,
            LineKind::Door => {
                !object.properties.leads_away() && !is_passable(&layer_name) && !is_passable(&class)
            }
            LineKind::Terrain => is_line || class.kind() == Some(kind),
            _ => tile.is_none(),
        })
    });
    match (kind, by_property) {
        (Some(LineKind::Door), _) => return kind,
        (_, Some(false)) => return None,
        (Some(kind), _) if kind != LineKind::Wall => return Some(kind),
        _ => {}
    }
    let by_name = [&class, &name]
        .into_iter()
        .find_map(|name| if is_passable(name) { Some(false) } else { name.says_wall() });
    let has_shapes = tile.is_some_and(|tile| shapes(tile).next().is_some()) && !is_passable(&layer_name);
    let blocks = kind.is_some() || by_property.or(by_name).unwrap_or(role == Role::Walls || has_shapes);
    (blocks && role != Role::Unchosen).then_some(LineKind::Wall)
}

/// Whether a layer is of bare shapes, which are of no use to a game but as walls.
pub(super) fn is_of_bare_shapes(layer: &Layer) -> bool {
    let is_bare = |object: &Object| {
        let is_shape = !matches!(object.shape, Some(Shape::Tile(_) | Shape::Label));
        is_shape && object.name.is_empty() && object.class.is_empty() && object.properties.is_empty()
    };
    let name = Name::new(&layer.name);
    let is_for_rules = name.is_marker() || name.is_open() || name.has("zone area region room bound");
    layer.objects.iter().any(has_extent)
        && layer.objects.iter().all(is_bare)
        && !is_for_rules
        && name.kind().is_none()
}
