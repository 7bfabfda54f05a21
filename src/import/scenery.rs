//! Leaves out the parts of a mesh file that a player would see past: glass, sky, and what is never drawn.

use super::notes::{LISTED, Notes, listed};
use super::objects::Piece;
use super::options::{LevelOptions, items};
use super::patterns::Patterns;
use crate::{Result, limits};
use glam::{Vec3, Vec3Swizzles};
use std::collections::{BTreeMap, BTreeSet};

/// A material that covers less than this share of what lies behind it is seen through.
pub(super) const OPAQUE_FROM: f64 = 0.5;
/// Unreal's prefixes for collision shapes.
const COLLISION_PREFIXES: [&str; 4] = ["ucx_", "ubx_", "usp_", "ucp_"];
/// Godot's suffixes for nodes that it imports without their mesh.
const UNDRAWN_SUFFIXES: [&str; 5] = ["colonly", "convcolonly", "navmesh", "occonly", "noimp"];
const SKIES: [&str; 3] = ["skybox", "skydome", "skysphere"];
/// A sky box with no telling name keeps this share of its own size clear of the level, on every side.
const SKY_CLEARANCE: f32 = 0.1;
/// What floats inside a shell is a level only if it is this many metres wide; else it is a lamp in a room.
const SMALLEST_LEVEL: f32 = 8.0;

/// Why a part blocks no sight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    Hidden,
    Undrawn,
    SeeThrough,
    Skinned,
    Sky,
}

impl Reason {
    fn words(self) -> &'static str {
        match self {
            Self::Hidden => "hidden",
            Self::Undrawn => "never drawn, like a collision shape",
            Self::SeeThrough => "see-through",
            Self::Skinned => "skinned, like a character",
            Self::Sky => "sky",
        }
    }

    /// What a name says, by the conventions of engines.
    fn in_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        // Editors number their copies: `Limit-colonly.001`.
        let stem = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
        let suffix = stem.rsplit(['-', '_', '$']).next().unwrap_or_default();
        let letters: String = name.chars().filter(|letter| letter.is_alphabetic()).collect();
        if COLLISION_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || UNDRAWN_SUFFIXES.contains(&suffix)
        {
            Some(Self::Undrawn)
        } else {
            (letters == "sky" || SKIES.iter().any(|sky| letters.ends_with(sky))).then_some(Self::Sky)
        }
    }
}

/// What a node passes on to its children and its triangles.
#[derive(Clone, Default)]
pub(super) struct Standing {
    /// The name of the node that gave the reason, or else the nearest name.
    name: String,
    reason: Option<Reason>,
    kept: bool,
}

impl Standing {
    pub fn because(mut self, reason: Reason, holds: bool) -> Self {
        self.reason = self.reason.or(holds.then_some(reason));
        self
    }
}

/// Judges nodes as a reader meets them, and then sifts the triangles that it has read.
pub(super) struct Sieve {
    ignore: Patterns,
    keep: Patterns,
    parts: Vec<(Standing, Piece)>,
    /// In all of those, after instancing.
    triangles: u64,
}

impl Sieve {
    pub fn new(options: &LevelOptions) -> Self {
        let (ignore, keep) = (Patterns::new("ignore", &options.ignore), Patterns::new("keep", &options.keep));
        Self { ignore, keep, parts: Vec::new(), triangles: 0 }
    }

    /// The standing of a node inside `parent`; `None` if it is to be ignored.
    pub fn enter(&mut self, parent: &Standing, name: Option<&str>) -> Option<Standing> {
        if name.is_some_and(|name| self.ignore.matches(name)) {
            return None;
        }
        let mut standing = self.with_name(parent, name);
        if let Some(name) = name.filter(|_| parent.reason.is_none()) {
            (standing.name, standing.reason) = (name.into(), Reason::in_name(name));
        }
        Some(standing)
    }

    /// The same for a node's mesh, whose own name is seldom the one that its author knows it by.
    pub fn enter_mesh(&mut self, node: &Standing, name: Option<&str>) -> Option<Standing> {
        let mesh = self.enter(node, name)?;
        Some(if node.name.is_empty() { mesh } else { Standing { name: node.name.clone(), ..mesh } })
    }

    /// `standing`, kept if `keep` matches this further name, such as a material's.
    pub fn with_name(&mut self, standing: &Standing, name: Option<&str>) -> Standing {
        Standing { kept: standing.kept || self.keep.matches(name.unwrap_or_default()), ..standing.clone() }
    }

    /// Takes a piece that has this standing.
    pub fn add(&mut self, standing: Standing, piece: Piece) -> Result<()> {
        let triangles = piece.shape.triangles.len() as u64 * piece.node.places.len() as u64;
        self.triangles += triangles;
        self.parts.extend((triangles > 0).then_some((standing, piece)));
        limits::check("triangles", self.triangles, limits::TRIANGLES)
    }

    /// How many pieces it holds.
    pub fn len(&self) -> usize {
        self.parts.len()
    }

    /// The pieces that block sight. If none does and the mesh `is_alone` in its level, the others stay.
    pub fn sift(mut self, is_alone: bool, options: &LevelOptions, notes: &mut Notes) -> Vec<Piece> {
        self.ignore.report("left out", notes);
        self.keep.report("kept", notes);
        self.parts.iter_mut().filter(|(part, _)| part.kept).for_each(|(part, _)| part.reason = None);
        if let Some(index) = self.unnamed_sky(options.scale) {
            self.parts[index].0.reason = Some(Reason::Sky);
        }
        if is_alone && self.parts.iter().all(|(part, _)| part.reason.is_some()) {
            let only_sky = self.parts.iter().all(|(part, _)| part.reason == Some(Reason::Sky));
            for (part, _) in &mut self.parts {
                part.reason = part.reason.filter(|&reason| reason == Reason::Sky && !only_sky);
            }
        }
        self.report(options, notes);
        self.parts.into_iter().filter(|(part, _)| part.reason.is_none()).map(|(_, piece)| piece).collect()
    }

    /// The largest part, if it is a shell in which all the rest floats, with ground of its own.
    fn unnamed_sky(&self, scale: f32) -> Option<usize> {
        let corners = |index: usize| self.parts[index].1.corners();
        let solid = || (0..self.parts.len()).filter(|&index| self.parts[index].0.reason.is_none());
        let boxes = solid().map(|index| (index, bounds(corners(index).flatten())));
        let (shell, (low, high)) = boxes.max_by_key(|(_, (low, high))| low.distance(*high).to_bits())?;
        let rest = || solid().filter(|&index| index != shell).flat_map(corners);
        let (min, max) = bounds(rest().flatten());
        let clearance = (high - low) * SKY_CLEARANCE;
        let is_inside = (min - clearance).cmpgt(low).all() && (max + clearance).cmplt(high).all();
        let footprint = (max - min).xz();
        if !is_inside || footprint.min_element() * scale < SMALLEST_LEVEL || self.parts[shell].0.kept {
            return None;
        }
        let ground: f32 = rest().map(|[a, b, c]| (b - a).cross(c - a).y.abs() / 2.0).sum();
        let is_clear =
            corners(shell).map(bounds).all(|(from, to)| from.cmpgt(max).any() || to.cmplt(min).any());
        (is_clear && ground >= footprint.element_product() / 2.0).then_some(shell)
    }

    fn report(&self, options: &LevelOptions, notes: &mut Notes) {
        let mut left_out = BTreeMap::<Reason, BTreeSet<&str>>::new();
        for (Standing { name, reason, .. }, _) in &self.parts {
            reason.iter().for_each(|&reason| _ = left_out.entry(reason).or_default().insert(name));
        }
        for (reason, names) in left_out {
            let list = listed(&Vec::from_iter(names.iter().copied()));
            let can_be_named = names.len() <= LISTED && names.iter().all(|name| items(name).count() == 1);
            let patterns: Vec<&str> =
                if can_be_named { items(&options.keep).chain(names).collect() } else { vec!["*"] };
            let text = format!("Left out as {}: {list}. --keep brings nodes back by name.", reason.words());
            notes.tell(Some("keep"), text).cured_by(patterns.join(","));
        }
    }
}

fn bounds(points: impl IntoIterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.into_iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)))
}
