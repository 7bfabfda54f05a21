// Breaches as they cut a mesh. A table has two rows for each: its rectangle, and the height above which
// everything is gone.

fn is_cut_away(table: texture_2d<u32>, buckets: Buckets, point: vec3f) -> bool {
    var search = begin_search(buckets, point.xz, point.xz);
    while next_found(table, buckets, &search) {
        let rect = load_floats(table, search.found * 2u);
        let ceiling = load_floats(table, search.found * 2u + 1u).x;
        if point.y > ceiling && all(point.xz >= rect.xy) && all(point.xz <= rect.zw) {
            return true;
        }
    }
    return false;
}
