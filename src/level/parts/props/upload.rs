//! Props as `shaders/parts/props.wgsl` reads them.

use crate::bvh::{Row, row};
use crate::level::breaches::Breaches;
use crate::level::buckets::Buckets;
use crate::level::objects::Objects;
use crate::level::upload::{Texture, Upload, snippet};
use std::collections::HashMap;

pub(super) fn upload(objects: &Objects, breaches: &Breaches) -> Upload {
    let (all, mut trees, mut table) = (objects.all(), Vec::<Row>::new(), Vec::<Row>::new());
    let mut tree_of = HashMap::new();
    for instance in &all {
        let object = &instance.object;
        let [begin, end] = *tree_of.entry(object.model_id()).or_insert_with(|| {
            let begin = trees.len();
            trees.extend(object.shared.tracer().flatten());
            [begin, trees.len()].map(|row| row as u32)
        });
        table.extend([row(instance.bounds.min, begin), row(instance.bounds.max, end)]);
        table.extend(
            [0, 1, 2].map(|axis| row(object.placing.axes.col(axis), object.placing.origin[axis].to_bits())),
        );
        table.extend([0, 1, 2].map(|axis| row(instance.inverse_axes().col(axis), 0)));
    }
    let buckets = Buckets::new(all.iter().map(|it| it.bounds.rect())).upload(&mut table);
    let (cut_buckets, cuts) = breaches.upload();
    let textures = vec![Texture::Table(table), Texture::Table(trees), cuts];
    Upload::new(snippet!("props", "bvh", "parts/cuts"), [buckets, cut_buckets], textures)
}
