// A uniform grid over rectangles, as src/level/buckets puts it in a table. It lists those that
// may overlap an area, some more than once:
//
//     var search = begin_search(buckets, low, high);
//     while next_found(table, buckets, &search) { ... search.found ... }

struct Buckets {
    origin: vec2f,
    count: vec2u,
    // The first and the end of the entries that every search finds.
    everywhere: vec2u,
    per_metre: f32,
    // Where the list of each bucket's first entry begins. After each row of buckets comes the end of its entries.
    starts: u32,
}

struct Search {
    // The index of the latest rectangle.
    found: u32,
    // The entries that are left of the present run.
    entry: u32,
    end: u32,
    // The first bucket of the next row, and the end of all on each axis. A row's entries are one run.
    next_row: vec2u,
    end_bucket: vec2u,
}

fn begin_search(buckets: Buckets, low: vec2f, high: vec2f) -> Search {
    let count = vec2f(buckets.count);
    let first = clamp((low - buckets.origin) * buckets.per_metre, vec2f(0.0), count);
    let end = clamp((high - buckets.origin) * buckets.per_metre + 1.0, vec2f(0.0), count);
    return Search(0u, buckets.everywhere.x, buckets.everywhere.y, vec2u(first), vec2u(end));
}

fn next_found(table: texture_2d<u32>, buckets: Buckets, search: ptr<function, Search>) -> bool {
    var now = *search;
    while now.entry >= now.end && now.next_row.y < now.end_bucket.y {
        let row = buckets.starts + now.next_row.y * (buckets.count.x + 1u);
        now.entry = load_words(table, row + now.next_row.x).x;
        now.end = load_words(table, row + now.end_bucket.x).x;
        now.next_row.y++;
    }
    now.found = load_words(table, now.entry).x;
    now.entry++;
    *search = now;
    return now.entry <= now.end;
}
