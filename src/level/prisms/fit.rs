//! Fits prisms around pieces of surface: first layer by layer, and then outline by outline.

use super::hull::{Hull, Piece, cut_all, span_of};
use glam::{Vec2, Vec3Swizzles};

/// Metres that an outline may be away from the surface. A gap of twice this is closed.
const TOLERANCE: f32 = 0.12;
/// Metres in a layer of sloping surfaces, at most, unless there would be more than this many.
pub(super) const LAYER: f32 = 0.4;
/// The share of that in a layer with a ramp: a surface of this many square metres that rises by less than this slope.
/// Lines of sight run along such a surface, and a thick layer would catch those that pass it.
const RAMP_SHARE: f32 = 0.35;
const RAMP_AREA: f32 = 1.0;
const RAMP_SLOPE: f32 = 0.5;
const MOST_LAYERS: f32 = 64.0;
/// Heights within this many metres are one.
const LEVEL: f32 = 0.002;
/// Metres of level edges at one height from which a layer had better end there.
const LEAST_LEDGE: f32 = 1.0;
/// Metres inside a ring to which a surface still counts as its wall.
const RIM: f32 = 0.35;
/// Metres across an outline that is too small to be worth dividing.
const SMALLEST: f32 = 0.4;
/// Up to this many pieces are joined pair by pair, which follows walls better than cuts do.
const FEW: usize = 40;

/// An upright convex prism.
#[derive(Clone)]
pub(in crate::level) struct Prism {
    pub outline: Hull,
    pub bottom: f32,
    pub top: f32,
    /// Whether it is only its sides, as the walls of a room are.
    pub is_ring: bool,
    /// A circle that holds its outline.
    pub center: Vec2,
    pub radius: f32,
}

pub(super) fn prisms_around(pieces: Vec<Piece>) -> Vec<Prism> {
    let ([min, max], mut prisms) = (span_of(&pieces), Vec::new());
    let (thickest, mut left) = (LAYER.max((max.y - min.y) / MOST_LAYERS), vec![pieces]);
    while let Some(layer) = left.pop() {
        match divide(layer, thickest) {
            Ok(layers) => left.extend(layers.into_iter().filter(|layer| !layer.is_empty())),
            Err(layer) => fit(layer.into_iter().map(|piece| (piece.hull(), piece)).collect(), &mut prisms),
        }
    }
    // Where a layer's outline goes on in the next, they are one prism.
    prisms.sort_by(|a, b| {
        let key = |it: &Prism| (it.center.to_array().map(f32::to_bits), it.radius.to_bits(), it.is_ring);
        key(a).cmp(&key(b)).then(a.bottom.total_cmp(&b.bottom))
    });
    prisms.dedup_by(|upper, lower| {
        let goes_on = (&upper.outline, upper.is_ring) == (&lower.outline, lower.is_ring)
            && upper.bottom <= lower.top + LEVEL;
        lower.top = if goes_on { lower.top.max(upper.top) } else { lower.top };
        goes_on
    });
    prisms
}

/// Cuts a layer into what is below, at and above some height, unless one outline can stand for all of it.
fn divide(pieces: Vec<Piece>, thickest: f32) -> Result<[Vec<Piece>; 3], Vec<Piece>> {
    let [bottom, top] = span_of(&pieces).map(|corner| corner.y);
    let is_level = |piece: &Piece| piece.max.y - piece.min.y < LEVEL;
    let is_at = |piece: &Piece, y: f32| is_level(piece) && (piece.min.y - y).abs() < LEVEL;
    let is_wall = |piece: &Piece| {
        piece.min.y < bottom + LEVEL && piece.max.y > top - LEVEL && piece.hull().0.len() <= 2
    };
    if top - bottom < 2.0 * LEVEL {
        return Err(pieces);
    }
    let is_ramp = |piece: &Piece| {
        let area = piece.area();
        !is_level(piece) && area.y.abs() >= RAMP_AREA && area.xz().length() < RAMP_SLOPE * area.y.abs()
    };
    let thickest = if pieces.iter().any(is_ramp) { thickest * RAMP_SHARE } else { thickest };
    // A floor or a ceiling is a layer of its own, or it would fill the room.
    let lid =
        [bottom, top].into_iter().find(|&y| top - bottom > TOLERANCE && pieces.iter().any(|it| is_at(it, y)));
    let at = match lid {
        Some(y) => y,
        None if top - bottom <= thickest || pieces.iter().all(is_wall) => return Err(pieces),
        None => ledge_among(&pieces, bottom + thickest / 8.0, top - thickest / 8.0)
            .unwrap_or((bottom + top) / 2.0),
    };
    let (level, rest) = pieces.into_iter().partition(|piece| is_at(piece, at));
    let [below, above] = cut_all(rest, 1, at);
    Ok([below, level, above])
}

/// The height between two others at which most level edges run, if that is many.
fn ledge_among(pieces: &[Piece], low: f32, high: f32) -> Option<f32> {
    let edges = pieces.iter().flat_map(|it| it.corners.iter().zip(it.corners.iter().cycle().skip(1)));
    let level = edges.filter(|(from, to)| (from.y - to.y).abs() < LEVEL && (low..high).contains(&from.y));
    let mut lengths: Vec<_> = level.map(|(from, to)| (from.y, from.distance(*to))).collect();
    lengths.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ledges = lengths
        .chunk_by(|a, b| b.0 - a.0 < LEVEL / 2.0)
        .map(|run| (run[0].0, run.iter().map(|it| it.1).sum::<f32>()));
    ledges.filter(|ledge| ledge.1 >= LEAST_LEDGE).max_by(|a, b| a.1.total_cmp(&b.1)).map(|ledge| ledge.0)
}

/// Pieces, each with its outline.
type Group = Vec<(Hull, Piece)>;

fn hull_of(group: &[(Hull, Piece)]) -> Hull {
    Hull::of(group.iter().flat_map(|(hull, _)| hull.0.iter().copied()))
}

fn covers(group: &[(Hull, Piece)], mut points: impl Iterator<Item = Vec2>) -> bool {
    let is_near = |(hull, piece): &(Hull, Piece), point: Vec2| {
        (piece.min.xz() - point).max(point - piece.max.xz()).max_element() <= TOLERANCE
            && hull.signed_distance(point) <= TOLERANCE
    };
    points.all(|point| group.iter().any(|it| is_near(it, point)))
}

/// Whether a line that meets the outline meets one of the pieces too, and the other way round.
fn is_closed(group: &[(Hull, Piece)], outline: &Hull) -> bool {
    covers(group, outline.outline(TOLERANCE))
}

fn is_filled(group: &[(Hull, Piece)], outline: &Hull) -> bool {
    let middle = outline.middle();
    let inside = outline
        .outline(4.0 * TOLERANCE)
        .flat_map(|at| [0.35, 0.7].map(|share| middle + (at - middle) * share));
    covers(group, std::iter::once(middle).chain(inside))
}

fn fit(group: Group, prisms: &mut Vec<Prism>) {
    let mut left = vec![group];
    while let Some(group) = left.pop() {
        if group.is_empty() {
            continue;
        }
        let outline = hull_of(&group);
        let [min, max] = outline.span();
        let is_small = group.len() == 1 || (max - min).max_element() <= SMALLEST;
        let is_closed = is_small || is_closed(&group, &outline);
        if is_small || is_closed && is_filled(&group, &outline) {
            prisms.push(Prism::around(&group, outline, false));
            continue;
        }
        let is_on_rim = |(hull, _): &(Hull, Piece)| {
            hull.0.iter().copied().chain([hull.middle()]).all(|at| outline.signed_distance(at) > -RIM)
        };
        if is_closed && group.iter().any(is_on_rim) {
            let (rim, inside): (Group, Group) = group.iter().cloned().partition(is_on_rim);
            if self::is_closed(&rim, &outline) {
                prisms.push(Prism::around(&rim, waist(&rim, outline), true));
                left.push(inside);
                continue;
            }
        }
        if group.len() <= FEW {
            prisms.extend(joined(group).iter().map(|group| Prism::around(group, hull_of(group), false)));
            continue;
        }
        let axis = if max.x - min.x > max.y - min.y { 0 } else { 1 };
        let halves =
            cut_all(group.into_iter().map(|it| it.1).collect(), 2 * axis, (min[axis] + max[axis]) / 2.0);
        left.extend(halves.map(|half| half.into_iter().map(|piece| (piece.hull(), piece)).collect()));
    }
}

/// A ring's outline at half its height, where it leans a little. One around all of it would be too wide.
fn waist(rim: &[(Hull, Piece)], outline: Hull) -> Hull {
    let pieces: Vec<_> = rim.iter().map(|it| it.1.clone()).collect();
    let middle = span_of(&pieces).map(|corner| corner.y).into_iter().sum::<f32>() / 2.0;
    let [_, upper] = cut_all(pieces, 1, middle);
    let section = upper.iter().flat_map(|piece| &piece.corners).filter(|corner| corner.y == middle);
    let waist = Hull::of(section.map(|corner| corner.xz()));
    let is_near = waist.0.len() > 2 && outline.0.iter().all(|&corner| waist.signed_distance(corner) < RIM);
    if is_near { waist } else { outline }
}

/// Puts each piece with the first others whose outline, with it, they fill.
fn joined(pieces: Group) -> Vec<Group> {
    let mut groups = Vec::<Group>::new();
    for piece in pieces {
        let mut own = vec![piece];
        while let Some((place, both)) = groups.iter().enumerate().find_map(|(place, other)| {
            let both = [&own[..], other].concat();
            let outline = hull_of(&both);
            (is_filled(&both, &outline) && is_closed(&both, &outline)).then_some((place, both))
        }) {
            groups.swap_remove(place);
            own = both;
        }
        groups.push(own);
    }
    groups
}

impl Prism {
    fn around(group: &[(Hull, Piece)], outline: Hull, is_ring: bool) -> Self {
        let (bottom, top) = group
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), (_, it)| (low.min(it.min.y), high.max(it.max.y)));
        let center = outline.span().into_iter().sum::<Vec2>() / 2.0;
        let radius = outline.0.iter().map(|corner| corner.distance(center)).fold(0.0, f32::max);
        // A slender one is a wall, whose faces say best where its shadow begins.
        let is_ring = is_ring
            || outline.signed_distance(outline.middle()) > -2.0 * TOLERANCE && top - bottom > TOLERANCE;
        Self { outline, bottom, top, is_ring, center, radius }
    }
}
