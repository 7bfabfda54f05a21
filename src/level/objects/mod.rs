//! A level's objects, found by name or by place. Clones share them, and a change costs what it touches.

mod instance;
mod places;
#[cfg(feature = "gpu")]
mod upload;

pub(crate) use instance::Instance;
pub(crate) use places::Places;
#[cfg(feature = "gpu")]
pub(super) use upload::InstanceTables;

use super::bounds::Rect;
use super::object::Object;
use crate::persistent::PersistentList;
use crate::{Result, limits};
use places::List;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

/// Lists that names are hashed into.
const NAME_LISTS: usize = 1 << 15;

/// The objects that only one of two versions has.
#[derive(Default)]
pub(crate) struct Differences {
    pub gone: Vec<Arc<Instance>>,
    pub new: Vec<Arc<Instance>>,
}

#[derive(Clone)]
pub(crate) struct Objects {
    by_name: PersistentList<List>,
    /// The names of the objects that have been part of each named node.
    children: Arc<HashMap<Arc<str>, BTreeSet<Box<str>>>>,
    pub places: Places,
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
        Self {
            by_name: PersistentList::new(NAME_LISTS),
            children: Arc::default(),
            places: Places::new(area),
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
        (self.next_serial, self.top) = (self.next_serial + 1, self.top.max(object.bounds().max.y));
        let instance = Arc::new(Instance::new(object, self.next_serial - 1, self.places.raster));
        self.places.insert(&instance);
        Arc::make_mut(self.by_name.entry(list_of(instance.object.name())).get_or_insert_default())
            .push(instance);
    }

    fn remove(&mut self, gone: &[Object]) {
        let (mut wanted, mut removed) = (HashMap::<_, Vec<&Object>>::new(), Vec::new());
        gone.iter().for_each(|object| wanted.entry(key_of(object)).or_default().push(object));
        for list in wanted.keys().map(|key| key.0).collect::<BTreeSet<_>>() {
            let Some(list) = self.by_name.entry(list) else { continue };
            let is_gone = |it: &mut Arc<Instance>| {
                wanted.get(&key_of(&it.object)).is_some_and(|objects| objects.contains(&&it.object))
            };
            removed.extend(Arc::make_mut(list).extract_if(.., is_gone));
        }
        self.count -= removed.len() as u64;
        self.triangles -= removed.iter().map(|it| triangles_in(&it.object)).sum::<u64>();
        self.places.remove(&removed);
    }

    /// Visits all of them, in no order.
    pub fn for_each<'a>(&'a self, mut visit: impl FnMut(&'a Arc<Instance>)) {
        self.by_name.for_each(|_, list| list.iter().for_each(&mut visit));
    }

    /// All of them, in the order in which they were added.
    pub fn all(&self) -> Vec<&Instance> {
        let mut all = Vec::new();
        self.for_each(|it| all.push(&**it));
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

    /// Visits each one whose box overlaps `area`, once.
    #[inline]
    pub fn over<'a>(&'a self, area: Rect, visit: impl FnMut(&'a Instance)) {
        self.places.over(area, visit);
    }

    /// What has gone and come since another version. An object that went and came back is in both lists.
    pub fn differences(&self, before: &Self) -> Differences {
        let mut found = Differences::default();
        self.by_name.compare(&before.by_name, |_, lists| {
            if matches!(lists, [Some(one), Some(other)] if Arc::ptr_eq(one, other)) {
                return;
            }
            let [now, then] = lists.map(|list| list.map_or(&[][..], |list| list));
            for (one, other, out) in [(now, then, &mut found.new), (then, now, &mut found.gone)] {
                let is_shared = |it: &Arc<Instance>| {
                    let place = other.binary_search_by_key(&it.serial, |other| other.serial);
                    place.is_ok_and(|place| Arc::ptr_eq(&other[place], it))
                };
                out.extend(one.iter().filter(|it| !is_shared(it)).cloned());
            }
        });
        found
    }

    /// Adds the ground under each object that only one of this and another version of it has.
    pub fn changes_since(&self, before: &Self, areas: &mut Vec<Rect>) {
        let Differences { gone, new } = self.differences(before);
        for (one, other) in [(&new, &gone), (&gone, &new)] {
            let mut others = HashMap::<_, Vec<&Object>>::new();
            other.iter().for_each(|it| others.entry(key_of(&it.object)).or_default().push(&it.object));
            let is_back =
                |object: &Object| others.get(&key_of(object)).is_some_and(|it| it.contains(&object));
            areas.extend(one.iter().filter(|it| !is_back(&it.object)).map(|it| it.bounds.rect()));
        }
    }
}

/// Objects of one name are told apart by their places, so that many of them take no longer each.
fn key_of(object: &Object) -> (usize, [u32; 3]) {
    (list_of(object.name()), object.placing.origin.to_array().map(f32::to_bits))
}

fn triangles_in(object: &Object) -> u64 {
    object.model().triangles.len() as u64
}

fn list_of(name: &str) -> usize {
    crc32fast::hash(name.as_bytes()) as usize % NAME_LISTS
}
