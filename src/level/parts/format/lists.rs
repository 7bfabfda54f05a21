//! Objects, lines, zones and lights in a saved match, packed as a level file packs them.

use super::tables::{Head, Writer};
use super::{lines, objects, senses};
use crate::level::light::Light;
use crate::level::line::Line;
use crate::level::object::Object;
use crate::level::zone::Zone;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// A list of one of those kinds.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedList(Vec<u8>);

impl PackedList {
    pub fn of_objects(objects: &[&Object]) -> Self {
        Self::write(|out| objects::write(objects, out))
    }

    pub fn of_lines(lines: &[Line]) -> Self {
        Self::write(|out| lines::write(lines, out))
    }

    pub fn of_zones(zones: &[Zone]) -> Self {
        Self::write(|out| senses::write_zones(zones, out))
    }

    pub fn of_lights(lights: &[Light]) -> Self {
        Self::write(|out| senses::write_lights(lights, out))
    }

    pub fn objects(&self) -> Result<Vec<Object>> {
        self.read("objects", objects::read)
    }

    pub fn lines(&self) -> Result<Vec<Line>> {
        self.read("lines", lines::read)
    }

    pub fn zones(&self) -> Result<Vec<Zone>> {
        self.read("zones", senses::read_zones)
    }

    pub fn lights(&self) -> Result<Vec<Light>> {
        self.read("lights", senses::read_lights)
    }

    fn write(write: impl FnOnce(&mut Writer)) -> Self {
        let mut out = Writer::default();
        write(&mut out);
        Self(out.finish())
    }

    fn read<T>(&self, what: &str, read: impl FnOnce(Head) -> Result<T>) -> Result<T> {
        read(Head(&self.0)).map_err(|_| Error::invalid(format!("its {what} cannot be read")))
    }
}
