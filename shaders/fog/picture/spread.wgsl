// For each block, the latest change among the teams shown: in it (r), within the blur's reach (g),
// and within twice that (b), which is what the blur reads to redraw its reach. Then the damage
// that this update did in it to any of them (a).

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return corner_of(index, 1u, true, true);
}

@fragment
fn spread(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let block = vec2i(position.xy);
    let reach = i32(canvas.reach);
    let low = max(block - 2 * reach, vec2i(0));
    let high = min(block + 2 * reach, vec2i(canvas.blocks) - 1);
    var latest = vec3u(canvas.everything);
    var damage = vec4u(BLOCK, BLOCK, 0u, 0u);
    for (var team = 0u; (canvas.view >> team) != 0u; team++) {
        if !has_bit(canvas.view, team) {
            continue;
        }
        let own = textureLoad(stamps, of_team(team, canvas.blocks, vec2u(block)), 0);
        if own.r == canvas.stamp {
            let rect = unpack_bytes(own.g);
            damage = vec4u(min(damage.xy, rect.xy), max(damage.zw, rect.zw));
        }
        for (var y = low.y; y <= high.y; y++) {
            for (var x = low.x; x <= high.x; x++) {
                let stamp = textureLoad(stamps, of_team(team, canvas.blocks, vec2u(vec2i(x, y))), 0).r;
                let away = max(abs(x - block.x), abs(y - block.y));
                latest = max(latest, select(vec3u(0u), vec3u(stamp), vec3i(away) <= vec3i(0, reach, 2 * reach)));
            }
        }
    }
    return vec4u(latest, pack_bytes(damage));
}
