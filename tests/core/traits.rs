//! Traits that programs rely on, and that a type can lose without a word.

use fogline::{Level, Map, Sight, bake::Baker, rules::Game, sight::Observer};
use std::panic::{RefUnwindSafe, UnwindSafe};

const fn crosses_threads_and_panics<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}

const _: () = crosses_threads_and_panics::<(Level, Map, Baker, Sight, Observer, Game)>();
