//! Props as `shaders/parts/props.wgsl` reads them.

use crate::bvh::{Row, row};
use crate::level::breaches::Breaches;
use crate::level::buckets::Buckets;
use crate::level::objects::{Instance, Objects};
use crate::level::tracer::Tracer;
use crate::level::upload::{Texture, Upload, snippet};
use std::collections::BTreeMap;

/// The models of some objects, by their ids.
fn models_of<'a>(all: &[&'a Instance]) -> BTreeMap<usize, &'a Tracer> {
    all.iter().map(|it| (it.object.model_id(), it.object.shared.tracer())).collect()
}

/// The models' trees are left out if the device has the same ones, from the objects `before`.
pub(super) fn upload(objects: &Objects, breaches: &Breaches, before: Option<&Objects>) -> Upload {
    let (all, mut table, mut rows) = (objects.all(), Vec::<Row>::new(), 0);
    let models = models_of(&all);
    let trees = if before.is_some_and(|before| models_of(&before.all()).keys().eq(models.keys())) {
        Texture::Changes(Vec::new())
    } else {
        Texture::Table(models.values().flat_map(|tracer| tracer.flatten()).collect())
    };
    let next_rows = |(&id, tracer): (&usize, &&Tracer)| {
        let begin = rows;
        rows += tracer.rows() as u32;
        (id, [begin, rows])
    };
    let rows_of: BTreeMap<_, _> = models.iter().map(next_rows).collect();
    for instance in &all {
        let (object, [begin, end]) = (&instance.object, rows_of[&instance.object.model_id()]);
        table.extend([row(instance.bounds.min, begin), row(instance.bounds.max, end)]);
        table.extend(
            [0, 1, 2].map(|axis| row(object.placing.axes.col(axis), object.placing.origin[axis].to_bits())),
        );
        table.extend([0, 1, 2].map(|axis| row(instance.inverse_axes().col(axis), 0)));
    }
    let buckets = Buckets::new(all.iter().map(|it| it.bounds.rect())).upload(&mut table);
    let (cut_buckets, cuts) = breaches.upload();
    let textures = vec![Texture::Table(table), trees, cuts];
    Upload::new(snippet!("props", "bvh", "parts/cuts"), [buckets, cut_buckets], textures)
}
