//! What edits have made of a level, as a record. It holds the result and not the steps, so a save does not grow with
//! the length of a match.

use super::format::PackedList;
use super::{Lines, Props, Terrain, Triangles};
use crate::level::objects::{Differences, Objects};
use crate::level::part::Part;
use crate::level::records::PatchRecord;
use crate::records::convert;
use crate::{Error, Level, Result};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The difference between two versions of one level, without their breaches.
#[derive(Serialize, Deserialize)]
pub(crate) struct Difference {
    /// The objects that went, by their places among the earlier version's, and those that came.
    objects: Option<(Vec<u32>, PackedList)>,
    /// The lowest and the highest that the terrain has ever been, and its heights where they differ.
    terrain: Option<([f32; 2], Vec<PatchRecord>)>,
    /// All lines, if they were replaced.
    lines: Option<PackedList>,
    /// Otherwise the doors that were opened or shut, and whether each is open.
    doors: Vec<(String, bool)>,
}

impl Level {
    /// What makes this of `before`, which is an earlier version of it.
    pub(crate) fn difference_from(&self, before: &Self) -> Difference {
        let terrain = self.part::<Terrain>().zip(before.part()).and_then(|(now, then): (_, &Terrain)| {
            let patches = now.patches_since(then);
            (!patches.is_empty() || now.bounds() != then.bounds())
                .then(|| ([now.bounds().min.y, now.bounds().max.y], convert(patches)))
        });
        let has_new_lines = self.part::<Lines>().is_some_and(|now| !now.has_plan_of(before.part()));
        let moved = self.doors().into_iter().filter(|door| before.is_door_open(&door.id) != Some(door.open));
        Difference {
            objects: self.objects_since(before),
            terrain,
            lines: has_new_lines.then(|| PackedList::of_lines(&self.lines())),
            doors: moved.filter(|_| !has_new_lines).map(|door| (door.id, door.open)).collect(),
        }
    }

    fn objects_since(&self, before: &Self) -> Option<(Vec<u32>, PackedList)> {
        let (now, none) = (self.all_objects()?, Objects::new(self.bounds().rect()));
        let then = before.all_objects().unwrap_or(&none);
        let Differences { gone, mut new } = now.differences(then);
        // An object that came and went leaves its mark: the level has a set of objects from then on.
        if gone.is_empty() && new.is_empty() && self.object_sets().count() == before.object_sets().count() {
            return None;
        }
        let earlier = then.all();
        let place_of = |serial| earlier.partition_point(|it| it.serial < serial) as u32;
        let mut places: Vec<u32> = gone.iter().map(|it| place_of(it.serial)).collect();
        places.sort_unstable();
        new.sort_unstable_by_key(|it| it.serial);
        Some((places, PackedList::of_objects(&new.iter().map(|it| &it.object).collect::<Vec<_>>())))
    }

    /// Its objects, which a level that was given as one mesh has too.
    pub(super) fn all_objects(&self) -> Option<&Objects> {
        let of_ground = self.part::<Triangles>().map(|ground| &ground.geometry().objects);
        of_ground.or(self.part::<Props>().map(|props| &props.objects))
    }

    /// Makes it the later version. Its floors stay as they were found.
    pub(crate) fn apply(&mut self, Difference { objects, terrain, lines, doors }: Difference) -> Result<()> {
        if let Some((range, patches)) = terrain {
            let widened = self.terrain()?.reaching(range)?;
            self.edit::<Terrain>(|_| widened.clone());
            patches.into_iter().try_for_each(|patch| self.set_terrain(&patch.into()).map(drop))?;
        }
        if let Some((places, new)) = objects {
            let all = self.all_objects().map_or(Vec::new(), Objects::all);
            let gone = places.iter().map(|&place| Some(all.get(place as usize)?.object.clone()));
            let gone: Option<Vec<_>> = gone.collect();
            let gone = gone.ok_or_else(|| Error::invalid("it removes an object that the level lacks"))?;
            self.replace_objects(&gone, &new.objects()?)?;
        }
        if let Some(lines) = lines {
            self.set_lines(lines.lines()?)?;
            // Lines that were drawn and erased again leave their part behind.
            if self.part::<Lines>().is_none() {
                self.add_part(Arc::new(Lines::new(Vec::new(), self.ground_part().clone(), false)?));
            }
        }
        self.set_doors(&doors.iter().map(|(id, open)| (&**id, *open)).collect::<Vec<_>>())
    }
}
