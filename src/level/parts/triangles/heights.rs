//! How low and how high a level's objects reach, kept exact through edits.

use crate::level::object::Object;

/// The greatest of some values, and how many are that great. With none left, it is no longer known.
#[derive(Clone, Copy)]
struct Greatest {
    value: f32,
    count: u64,
}

/// The depth below zero, and the height above it.
#[derive(Clone, Copy)]
pub(super) struct Heights([Greatest; 2]);

impl Heights {
    pub const NONE: Self = Self([Greatest { value: f32::MIN, count: 0 }; 2]);

    /// World Y of the lowest corner, and of the highest.
    pub fn range(&self) -> [f32; 2] {
        [-self.0[0].value, self.0[1].value]
    }

    /// False once the last object at either end has gone.
    pub fn is_known(&self) -> bool {
        self.0.iter().all(|end| end.count > 0)
    }

    pub fn add(&mut self, object: &Object) {
        for (end, value) in self.ends_with(object) {
            if value > end.value {
                *end = Greatest { value, count: 0 };
            }
            end.count += u64::from(value == end.value);
        }
    }

    pub fn remove(&mut self, object: &Object) {
        self.ends_with(object).for_each(|(end, value)| end.count -= u64::from(value == end.value));
    }

    fn ends_with(&mut self, object: &Object) -> impl Iterator<Item = (&mut Greatest, f32)> + use<'_> {
        let [low, high] = object.heights();
        self.0.iter_mut().zip([-low, high])
    }
}
