//! A level's objects, found by name or by place. Clones share them, and a change costs what it touches.

use super::bounds::{Bounds, Rect};
use super::object::Object;
use super::prisms::PlacedStacks;
use super::raster::{Raster, Squares};
use super::voxels::TriangleVisitor;
use crate::persistent::PersistentList;
use crate::{Result, limits, math};
use glam::{Mat3, UVec2, Vec2, Vec3};
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

/// Lists that names are hashed into.
const NAME_LISTS: usize = 1 << 15;
/// Buckets on the longer side, unless they would be narrower or wider than these metres.
const BUCKETS_ACROSS: f32 = 64.0;
const NARROWEST_BUCKET: f32 = 2.0;
const WIDEST_BUCKET: f32 = 16.0;
const MOST_BUCKETS_ACROSS: f32 = 1024.0;
/// An object over more buckets than this is tried by every query, which bounds the index's size.
const MOST_BUCKETS: u32 = 256;
/// Metres by which boxes are grown, so that rounding loses no object.
const SLACK: f32 = 0.01;

/// An object in a level.
pub(crate) struct Instance {
    pub object: Object,
    /// Holds it, with a little slack.
    pub bounds: Bounds,
    inverse_axes: Mat3,
    /// The buckets that list it.
    buckets: Squares,
    /// Objects that were added later have higher ones.
    serial: u64,
    stacks: OnceLock<PlacedStacks>,
}

impl Instance {
    /// A point of the world in its model's space.
    #[inline]
    pub fn to_model(&self, point: Vec3) -> Vec3 {
        self.inverse_axes * (point - self.object.placing.origin)
    }

    /// Visits at least those of its triangles that reach into `bounds`, as [`Object::to_mesh`] has them.
    pub fn triangles_in(&self, bounds: Bounds, visit: &mut TriangleVisitor) {
        let (min, max) = (bounds.min.max(self.bounds.min), bounds.max.min(self.bounds.max));
        if min.cmpgt(max).any() {
            return;
        }
        let Object { shared, placing, .. } = &self.object;
        let (middle, half) =
            (self.to_model((min + max) / 2.0), self.inverse_axes.abs() * ((max - min) / 2.0 + SLACK));
        let is_mirrored = placing.axes.determinant() < 0.0;
        shared.tracer().within(Bounds { min: middle - half, max: middle + half }, |[a, b, c]| {
            visit(if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| placing.apply(corner)));
        });
    }

    #[cfg(feature = "gpu")]
    pub fn inverse_axes(&self) -> Mat3 {
        self.inverse_axes
    }

    /// Its prisms, which are found when its shadow is first drawn.
    #[inline]
    pub(super) fn stacks(&self) -> &PlacedStacks {
        let Object { shared, placing, .. } = &self.object;
        self.stacks.get_or_init(|| shared.stacks.placed(&shared.mesh, placing.axes))
    }
}

type List = Arc<Vec<Arc<Instance>>>;

#[derive(Clone)]
pub(crate) struct Objects {
    by_name: PersistentList<List>,
    /// The names of the objects that have been part of each named node.
    children: Arc<HashMap<Arc<str>, BTreeSet<Box<str>>>>,
    raster: Raster,
    /// One for each square of `raster`, and a last one for the large objects.
    buckets: PersistentList<List>,
    next_serial: u64,
    pub count: u64,
    /// After instancing.
    pub triangles: u64,
    /// World Y that no object has ever been above.
    pub top: f32,
}

impl Objects {
    /// None yet. Those that lie over `area` are the quickest to find.
    pub fn new(area: Rect) -> Self {
        let extent = area.max - area.min;
        let side = (extent.max_element() / BUCKETS_ACROSS)
            .clamp(NARROWEST_BUCKET, WIDEST_BUCKET)
            .max(extent.max_element() / MOST_BUCKETS_ACROSS);
        let count = (extent / side).as_uvec2() + 1;
        let raster = Raster { origin: area.min, size: Vec2::splat(side), count };
        Self {
            by_name: PersistentList::new(NAME_LISTS),
            children: Arc::default(),
            raster,
            buckets: PersistentList::new(raster.len() + 1),
            next_serial: 0,
            count: 0,
            triangles: 0,
            top: f32::MIN,
        }
    }

    /// A copy without those that equal one of `gone`, and with `new`.
    pub fn replaced(&self, gone: &[Object], new: &[Object]) -> Result<Self> {
        let mut objects = self.clone();
        objects.remove(gone);
        objects.count += new.len() as u64;
        objects.triangles += new.iter().map(triangles_in).sum::<u64>();
        limits::check("objects", objects.count, limits::OBJECTS)?;
        limits::check("triangles", objects.triangles, limits::TRIANGLES)?;
        new.iter().for_each(|object| objects.insert(object.clone()));
        Ok(objects)
    }

    fn insert(&mut self, object: Object) {
        for parent in object.parents() {
            if !self.children.get(parent).is_some_and(|names| names.contains(object.name())) {
                Arc::make_mut(&mut self.children)
                    .entry(parent.clone())
                    .or_default()
                    .insert(object.name().into());
            }
        }
        let Bounds { min, max } = object.bounds();
        let slack = SLACK + f32::EPSILON * 4.0 * min.abs().max(max.abs()).max_element();
        let bounds = Bounds { min: min - slack, max: max + slack };
        let instance = Arc::new(Instance {
            inverse_axes: object.placing.axes.as_dmat3().inverse().as_mat3(),
            buckets: self.raster.under(bounds.rect()),
            serial: self.next_serial,
            stacks: OnceLock::new(),
            bounds,
            object,
        });
        (self.next_serial, self.top) = (self.next_serial + 1, self.top.max(max.y));
        let add =
            |list: &mut Option<List>| Arc::make_mut(list.get_or_insert_default()).push(instance.clone());
        add(self.by_name.entry(list_of(instance.object.name())));
        buckets_of(&instance, self.raster).for_each(|bucket| add(self.buckets.entry(bucket)));
    }

    fn remove(&mut self, gone: &[Object]) {
        // Objects of one name are told apart by their places, so that many of them take no longer each.
        let key =
            |object: &Object| (list_of(object.name()), object.placing.origin.to_array().map(f32::to_bits));
        let mut wanted = HashMap::<_, Vec<&Object>>::new();
        gone.iter().for_each(|object| wanted.entry(key(object)).or_default().push(object));
        let (mut serials, mut buckets) = (BTreeSet::new(), BTreeSet::new());
        for list in wanted.keys().map(|key| key.0).collect::<BTreeSet<_>>() {
            let Some(list) = self.by_name.entry(list) else { continue };
            let is_gone = |it: &mut Arc<Instance>| {
                wanted.get(&key(&it.object)).is_some_and(|objects| objects.contains(&&it.object))
            };
            for instance in Arc::make_mut(list).extract_if(.., is_gone) {
                (self.count, self.triangles) =
                    (self.count - 1, self.triangles - triangles_in(&instance.object));
                serials.insert(instance.serial);
                buckets.extend(buckets_of(&instance, self.raster));
            }
        }
        for bucket in buckets {
            let entry = self.buckets.entry(bucket);
            entry.iter_mut().for_each(|list| Arc::make_mut(list).retain(|it| !serials.contains(&it.serial)));
            entry.take_if(|list| list.is_empty());
        }
    }

    /// All of them, in the order in which they were added.
    pub fn all(&self) -> Vec<&Instance> {
        let mut all = Vec::new();
        self.by_name.for_each(|_, list| all.extend(list.iter().map(|it| &**it)));
        all.sort_unstable_by_key(|it| it.serial);
        all
    }

    /// Those that are called `name`, or are part of a node that is, in the same order.
    pub fn named(&self, name: &str) -> Vec<&Instance> {
        let names = self.children.get(name).into_iter().flatten().map(|name| &**name).chain([name]);
        let lists: BTreeSet<usize> = names.map(list_of).collect();
        let listed = lists.into_iter().filter_map(|list| self.by_name.get(list)).flat_map(|list| list.iter());
        let is_named = |it: &&Instance| {
            it.object.name() == name || it.object.parents().iter().any(|parent| **parent == *name)
        };
        let mut named: Vec<_> = listed.map(|it| &**it).filter(is_named).collect();
        named.sort_unstable_by_key(|it| it.serial);
        named
    }

    #[inline]
    fn bucket(&self, index: usize) -> &[Arc<Instance>] {
        self.buckets.get(index).map_or(&[], |list| list)
    }

    /// Visits each one whose box overlaps `area`, once.
    #[inline]
    pub fn over<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Instance)) {
        let squares = self.raster.under(area);
        let listed = squares.iter().flat_map(|square| {
            let list = self.bucket(self.raster.index(square)).iter();
            list.filter(move |it| it.buckets.first.max(squares.first) == square)
        });
        let all = listed.chain(self.bucket(self.raster.len()));
        all.filter(|it| it.bounds.rect().overlaps(area)).for_each(|it| visit(it));
    }

    /// Whether `test` holds for one whose bucket the segment crosses. None is tried twice.
    #[inline]
    pub fn any_along(&self, from: Vec2, to: Vec2, mut test: impl FnMut(&Instance) -> bool) -> bool {
        let Raster { origin, size, count } = self.raster;
        let [from, to] = [from, to].map(|point| (point - origin) / size);
        let mut before = UVec2::MAX;
        let visit = |square: UVec2, _, _| {
            let before = std::mem::replace(&mut before, square);
            let was_tried =
                |it: &Instance| before.cmpge(it.buckets.first).all() && before.cmplt(it.buckets.end).all();
            self.bucket(self.raster.index(square)).iter().any(|it| !was_tried(it) && test(it)).then_some(())
        };
        math::walk(from, to, count, visit).is_some()
            || self.bucket(self.raster.len()).iter().any(|it| test(it))
    }

    /// Adds the ground under each object that only one of this and another version of it has.
    pub fn changes_since(&self, before: &Self, areas: &mut Vec<Rect>) {
        self.by_name.compare(&before.by_name, |_, lists| {
            if matches!(lists, [Some(one), Some(other)] if Arc::ptr_eq(one, other)) {
                return;
            }
            let [now, then] = lists.map(|list| list.map_or(&[][..], |list| list));
            for (one, other) in [(now, then), (then, now)] {
                let is_shared = |it: &Instance| {
                    let place = other.binary_search_by_key(&it.serial, |other| other.serial);
                    place.is_ok_and(|place| other[place].object == it.object)
                };
                areas.extend(one.iter().filter(|it| !is_shared(it)).map(|it| it.bounds.rect()));
            }
        });
    }
}

fn triangles_in(object: &Object) -> u64 {
    object.model().triangles.len() as u64
}

fn list_of(name: &str) -> usize {
    crc32fast::hash(name.as_bytes()) as usize % NAME_LISTS
}

/// The buckets that list an object.
fn buckets_of(instance: &Instance, raster: Raster) -> impl Iterator<Item = usize> + use<> {
    let Squares { first, end } = instance.buckets;
    let is_large = (end - first).element_product() > MOST_BUCKETS;
    let own = instance.buckets.iter().take_while(move |_| !is_large).map(move |square| raster.index(square));
    own.chain(is_large.then_some(raster.len()))
}
