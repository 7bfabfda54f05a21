//! Shells: the outsides of buildings and trees, which are lit whole when the ground beside them is seen.
//!
//! The level's `parts` give connected `shape`s. Those that touch are `join`ed into a `group`, whose `voxels` tell
//! its outside from its inside. A group is one or more `pieces`, each with `feet` on the ground around it, and
//! the `layer` says which piece lies over each cell. A piece's fog is the greatest at its feet: the CPU's and the
//! GPU's fog each work that out. No rule of the game reads any of it.

mod clip;
mod feet;
mod group;
mod join;
mod layer;
mod parts;
mod pieces;
mod sets;
mod shape;
mod site;
mod sizes;
mod voxels;

#[cfg(feature = "gpu")]
pub(crate) use feet::MOST_FEET;
pub(crate) use pieces::{PIECES_ACROSS, Piece};

use crate::Level;
use crate::level::{self, Blocker, Placed, Raster, Rect};
use crate::persistent::new_stamp;
use crate::sight::GridLayout;
use group::Group;
use join::Member;
use layer::Layer;
use parts::Sources;
use pieces::Pieces;
use shape::Shape;
use site::Site;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// With more changed areas than this, all is found again.
const MOST_AREAS: usize = 256;

/// The cells that one change may visit, which bounds its time and memory. The dearest shapes get no shell.
const BUDGET: f64 = 2.0e7;

/// What a viewpoint takes to be there.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Known<'a> {
    pub level: &'a Level,
    pub blockers: &'a [Blocker],
}

/// The shells of a level and its blockers.
#[derive(Clone)]
pub(crate) struct Shells {
    pub layer: Layer,
    /// Differs between shells whose revisions have nothing to do with each other.
    pub lineage: u64,
    fog: GridLayout,
    level: Level,
    blockers: Vec<Blocker>,
    sources: Sources,
    pieces: Pieces,
    groups: Vec<Arc<Group>>,
    /// A group for each blocker, by its place and size. They move, so they join nothing.
    boxes: BTreeMap<[u32; 6], Arc<Group>>,
}

impl Shells {
    /// For fog whose texels lie as `fog` says.
    pub fn new(known: Known, fog: GridLayout) -> Self {
        let (layer, level) = (Layer::new(known.level.bounds(), fog), known.level.clone());
        let ((blockers, pieces, groups, boxes), sources) =
            (Default::default(), Sources::new(&level, layer.raster));
        let mut shells =
            Self { layer, lineage: new_stamp(), fog, level, blockers, sources, pieces, groups, boxes };
        shells.renew(&[known.level.bounds().rect()], &[], known.blockers);
        shells
    }

    /// A copy that can follow another viewpoint.
    pub fn fork(&self) -> Self {
        Self { lineage: new_stamp(), ..self.clone() }
    }

    /// By their numbers.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces.all
    }

    /// Rises with each change, from 1.
    pub fn revision(&self) -> u32 {
        self.pieces.revision
    }

    /// Catches up with what is known now, at the cost of what differs.
    pub fn follow(&mut self, known: Known, fog: GridLayout) {
        let Known { level, blockers } = known;
        if fog != self.fog || !level.has_geometry_of(&self.level) || !self.layer.reaches(level.bounds()) {
            *self = Self::new(known, fog);
        } else if !level.is_same(&self.level) || blockers != self.blockers {
            let mut edits = if level.has_edits_of(&self.level) {
                Vec::new()
            } else {
                level.geometry_edits_since(&self.level)
            };
            if edits.len() > MOST_AREAS {
                edits = vec![level.bounds().rect()];
            }
            if !edits.is_empty() {
                self.sources.follow(level, &self.level, &mut edits, self.layer.raster);
            }
            // What stands beside a change may have its feet in it.
            let reach = Sources::reach(level) + self.layer.raster.size.x + fog.texel;
            let breaches = differing(level.breaches(), self.level.breaches());
            let mut areas: Vec<_> = breaches.iter().chain(&edits).map(|area| area.grown(reach)).collect();
            if areas.len() > MOST_AREAS {
                areas = vec![level.bounds().rect()];
            }
            self.level = level.clone();
            self.renew(&areas, &breaches, blockers);
        }
    }

    /// Finds the shells in `areas` again, and those of the blockers that have changed. `breaches` have come or gone.
    fn renew(&mut self, areas: &[Rect], breaches: &[Rect], blockers: &[Blocker]) {
        self.pieces.revision += 1;
        let is_changed = |rect: Rect| areas.iter().any(|area| area.overlaps(rect));
        let mut spared = HashSet::new();
        let mut is_redone = |group: &Group| {
            let is_breached = breaches.iter().any(|area| area.overlaps(group.area));
            let is_spared = !is_breached && self.sources.spares(group.area, &group.shapes);
            spared.extend(group.shapes.iter().filter(|_| is_spared).map(|it| it.triangles.as_ptr()));
            !is_spared
        };
        let mut gone: Vec<_> =
            self.groups.extract_if(.., |group| is_changed(group.area) && is_redone(group)).collect();
        let left = gone.iter().flat_map(|group| &group.shapes).filter(|it| !is_changed(it.bounds.rect()));
        let mut shapes: Vec<Shape> = left.cloned().collect();
        if !areas.is_empty() {
            let near = self.sources.shapes_over(&self.level, areas).into_iter();
            shapes.extend(near.filter(|shape| !spared.contains(&shape.triangles.as_ptr())));
        }

        // A shell would lend the ground's fog to every floor over it.
        let storeys = self.level.storeys().cloned();
        let is_under_floors = |area: Rect| storeys.as_ref().is_some_and(|storeys| storeys.lie_over(area));
        shapes.retain(|shape| !is_under_floors(shape.bounds.rect()));

        let is_solid = |it: &&Blocker| {
            it.shape == level::Shape::Box && !is_under_floors(Rect::around(it.center, it.radius()))
        };
        let solid = blockers.iter().filter(is_solid);
        let wanted: BTreeMap<_, _> = solid.map(|blocker| (key_of(blocker), *blocker)).collect();
        let (kept, moved): (_, BTreeMap<_, _>) = std::mem::take(&mut self.boxes)
            .into_iter()
            .partition(|(key, group)| wanted.contains_key(key) && !is_changed(group.area));
        (self.boxes, self.blockers) = (kept, blockers.to_vec());
        gone.extend(moved.into_values());

        let Self { layer, pieces, level, .. } = self;
        for group in gone {
            layer.touch(&group, pieces.revision);
            group.pieces.iter().for_each(|&number| pieces.remove(number));
        }
        let site = Site { level, sources: &self.sources, raster: layer.raster, fog: self.fog };
        let mut make = |members| {
            let group = Group::new(&site, members, pieces);
            layer.touch(&group, pieces.revision);
            Arc::new(group)
        };
        let scans = affordable(shapes, site.raster, |it| it).map(|it| site.scan(it, level.cuts())).collect();
        self.groups.extend(join::groups(scans).into_iter().map(&mut make));
        let new = wanted.into_iter().filter(|(key, _)| !self.boxes.contains_key(key));
        let new = new.filter_map(|(key, blocker)| Some((key, shape_of(blocker, level)?))).collect();
        for (key, shape) in affordable(new, site.raster, |it| &it.1) {
            self.boxes.insert(key, make(vec![Member { scan: site.scan(shape, &[]), stack: 0 }]));
        }
        layer.paint(self.groups.iter().chain(self.boxes.values()).map(|group| &**group), pieces.revision);
    }
}

/// The cheapest of `items`, as far as the budget goes.
fn affordable<T>(items: Vec<T>, raster: Raster, shape: fn(&T) -> &Shape) -> impl Iterator<Item = T> {
    let priced = |item: T| (shape(&item).cost(raster.size.x, raster.len() as f32), item);
    let (mut items, mut left): (Vec<_>, _) = (items.into_iter().map(priced).collect(), BUDGET);
    items.sort_by(|one, other| one.0.total_cmp(&other.0));
    items.into_iter().map_while(move |(cost, item)| {
        left -= f64::from(cost);
        (left >= 0.0).then_some(item)
    })
}

/// The areas that only one of two lists has.
fn differing(one: &[Rect], other: &[Rect]) -> Vec<Rect> {
    let shared = one.iter().zip(other).take_while(|(one, other)| one == other).count();
    let key = |area: &Rect| [area.min.x, area.min.y, area.max.x, area.max.y].map(f32::to_bits);
    let lists = [&one[shared..], &other[shared..]];
    let [first, second] = lists.map(|list| list.iter().map(key).collect::<HashSet<_>>());
    lists
        .concat()
        .into_iter()
        .filter(|area| first.contains(&key(area)) != second.contains(&key(area)))
        .collect()
}

fn key_of(&Blocker { center, size, heading, .. }: &Blocker) -> [u32; 6] {
    [center.x, center.y, size.x, size.y, size.z, heading].map(f32::to_bits)
}

fn shape_of(blocker: Blocker, level: &Level) -> Option<Shape> {
    let Placed { axis, bottom, top, .. } = Placed::new(blocker, level).ok()?;
    let (along, across) = (axis * blocker.size.x / 2.0, axis.perp() * blocker.size.z / 2.0);
    let corners = [along + across, along - across, -along - across, across - along];
    Some(Shape::prism(corners.map(|corner| blocker.center + corner), bottom, top))
}
