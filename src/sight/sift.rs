//! Settles the easy texels of one viewer in bulk: those far from every boundary of its cells.

use super::{GridLayout, Observer, Source};
use crate::math;
use glam::{U16Vec2, Vec2};

/// Texels that are measured together, in a loop that the compiler vectorises.
const BATCH: usize = 16;

/// What the map alone says of a texel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Seen,
    /// Hidden, and farther than the offset from anything seen.
    Hidden,
    /// It takes [`Observer::sees`] to tell.
    Unsure,
}

/// Where a batch of texels lies from the viewer. Whole numbers are kept in floats, which every
/// SIMD set can compute.
#[derive(Default)]
struct Polar {
    direction: [f32; BATCH],
    distance: [f32; BATCH],
    column: [[f32; BATCH]; 2],
}

impl Observer<'_> {
    /// Gives each texel's verdict to `judge`. `Seen` and `Hidden` agree with [`sees`](Self::sees).
    #[inline(always)]
    pub(super) fn sift(
        &self,
        layout: GridLayout,
        texels: &[U16Vec2],
        offset: f32,
        mut judge: impl FnMut(U16Vec2, Verdict),
    ) {
        if self.source != Source::Baked {
            return texels.iter().for_each(|&texel| judge(texel, Verdict::Unsure));
        }
        let (sight, columns, count) = (self.sight, self.columns, self.sight.directions.len());
        let (mut planes, mut cells) = ([&[][..]; 4], 0);
        for blend in self.cells.iter().flatten().filter(|blend| !blend.cell.planes().is_empty()) {
            (planes[cells], cells) = (blend.cell.planes(), cells + 1);
        }
        let planes = &planes[..cells];
        // Beyond its first boundary, a ray is hidden for good only if it has no other.
        let ends =
            cells == self.cells.iter().flatten().count() && planes.iter().all(|planes| planes.len() == count);
        let walled = sight.level().walls().is_some();
        let trusted = self.region != 0 && self.blockers.is_empty() && (self.surrounded || !walled);
        let bounds = sight.level().bounds();
        let inside = bounds.contains(layout.center(0, 0)).then(|| {
            let last = (Vec2::new(bounds.max.x, bounds.max.z) - layout.origin) / layout.texel - 0.51;
            last.as_u16vec2()
        });

        let (mut polar, position) = (Polar::default(), self.viewer.position);
        for batch in texels.chunks(BATCH) {
            let mut flat = [[0.0; BATCH]; 2];
            for (at, texel) in batch.iter().enumerate() {
                (flat[0][at], flat[1][at]) = texel.as_vec2().into();
            }
            for (at, (x, z)) in flat[0].into_iter().zip(flat[1]).enumerate() {
                let point = layout.origin + (Vec2::new(x, z) + 0.5) * layout.texel;
                let (along, column) = (point - position, (point - columns.origin) / columns.size);
                (polar.direction[at], polar.distance[at]) =
                    (math::turns(along) * count as f32, along.length());
                (polar.column[0][at], polar.column[1][at]) = column.into();
            }
            for (at, &texel) in batch.iter().enumerate() {
                let (first, distance) =
                    ((polar.direction[at] as i32 as usize).min(count - 1), polar.distance[at]);
                let second = if first + 1 == count { 0 } else { first + 1 };
                let (least, most) = planes.iter().fold((u8::MAX, 0), |(least, most), planes| {
                    let (a, b) = (planes[first], planes[second]);
                    (least.min(a.min(b)), most.max(a.max(b)))
                });
                let steps = |metres: f32| metres * sight.per_step;
                let covered = || match self.cone {
                    None => distance <= self.viewer.range,
                    Some(_) => self.covers(layout.center(texel.x.into(), texel.y.into())),
                };
                let open = || {
                    let [x, z] = polar.column.each_ref().map(|column| column[at] as i32 as u32);
                    let column = columns.index((x.min(columns.width - 1), z.min(columns.depth - 1)).into());
                    columns.region[column] == self.region
                        && (walled || columns.room(column) >= self.leak(distance))
                };
                let verdict =
                    if ends && f32::from(most) + 1.0 <= steps(distance - self.drift - offset) || !covered() {
                        Verdict::Hidden
                    } else if f32::from(least) - 1.0 > steps(distance + self.drift).min(253.0)
                        && trusted
                        && inside.is_some_and(|last| texel.cmple(last).all())
                        && open()
                    {
                        Verdict::Seen
                    } else {
                        Verdict::Unsure
                    };
                judge(texel, verdict);
            }
        }
    }
}
