//! Props as `shaders/parts/props.wgsl` reads them.

use crate::level::breaches::Breaches;
use crate::level::objects::{Differences, InstanceTables, Objects};
use crate::level::upload::{Ledger, Upload, snippet};

/// Only what differs is there if the device has the objects `before`, of which a ledger tells.
pub(super) fn upload(objects: &Objects, breaches: &Breaches, before: Option<(&Objects, Ledger)>) -> Upload {
    let mut tables = match before.map(|(before, ledger)| (before, ledger.downcast::<InstanceTables>())) {
        Some((before, Ok(mut tables))) => {
            let Differences { gone, new } = objects.differences(before);
            tables.replace(&gone, &new, Vec::new);
            *tables
        }
        _ => {
            let mut all = Vec::new();
            objects.for_each(|instance| all.push(instance.clone()));
            InstanceTables::new(all, Vec::new())
        }
    };
    let ((buckets, [instances, trees]), (cut_buckets, cuts)) = (tables.send(), breaches.upload());
    let snippet = snippet!("props", "bvh", "parts/cuts", "parts/instances");
    Upload::new(snippet, [buckets, cut_buckets], vec![instances, trees, cuts]).with_ledger(tables)
}
