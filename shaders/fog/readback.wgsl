// Answers for every probe in one dispatch: a bit for each team that sees it.

// Samples of the blur's kernel, and the most of them that a ray is sent to.
const TAPS = 256u;
const RAYS = 24u;

// Two texels a probe: its target's x, y and z with its threshold (negative for none), then its
// region and the metres around it that are free of walls.
@group(2) @binding(0) var probes: texture_2d<f32>;
@group(2) @binding(1) var bits: texture_2d<u32>;
@group(2) @binding(2) var<storage, read_write> answers: array<u32>;

struct Probe {
    point: vec3f,
    threshold: f32,
    region: u32,
    room: f32,
}

fn load_probe(index: u32) -> Probe {
    let place = textureLoad(probes, table_at(index * 2u), 0);
    let around = textureLoad(probes, table_at(index * 2u + 1u), 0);
    return Probe(place.xyz, place.w, u32(around.x), around.y);
}

fn texel_under(at: vec2f) -> vec2u {
    let last = max(ceil((scene.high.xz - scene.origin) / scene.texel - 1e-3) - 1.0, vec2f(0.0));
    return vec2u(clamp(at, vec2f(0.0), min(last, vec2f(scene.blocks * BLOCK - 1u))));
}

// The rule of the CPU's `Observer::sees`, with no offset.
fn team_sees(team: u32, probe: Probe) -> bool {
    let run = entries_at(team, texel_under((probe.point.xz - scene.origin) / scene.texel));
    var entry = run.x;
    var seen = false;
    while entry < run.y && !seen {
        var viewer: Viewer;
        var distance: f32;
        loop {
            viewer = viewer_at(entry);
            entry++;
            let along = probe.point.xz - viewer.position;
            distance = length(along);
            let angle = turns(along);
            let reading = read_profile(viewer, angle, distance, true);
            let unblocked = viewer.source != BAKED || reading.seen;
            seen = distance <= viewer.range && in_cone(viewer, angle, distance) && unblocked;
            if seen || entry >= run.y {
                break;
            }
        }
        if seen && viewer.source != DISC && scene.blockers > 0u {
            seen = clear_of_blockers(viewer, eye_of(viewer), probe.point, 0.0);
        }
        let apart = viewer.region == 0u || viewer.region != probe.region;
        let doubted = WALLS || viewer.source != BAKED || apart || probe.room < leak_at(distance);
        if seen && viewer.source != DISC && doubted {
            seen = clear_of_level(eye_of(viewer), probe.point);
        }
    }
    return seen;
}

@compute @workgroup_size(64)
fn exact(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= scene.probes {
        return;
    }
    let probe = load_probe(id.x);
    var teams = 0u;
    for (var left = select(0u, scene.teams, probe.point.y > -FAR && probe.threshold < 0.0); left != 0u; left &= left - 1u) {
        let team = firstTrailingBit(left);
        teams |= u32(team_sees(team, probe)) << team;
    }
    answers[id.x] = teams;
}

// A texel under the blur's kernel. The taps spiral outwards so that each stands for an equal weight.
fn tap_texel(probe: Probe, tap: u32) -> vec2u {
    let radius = sqrt(-2.0 * log(1.0 - (f32(tap) + 0.5) / f32(TAPS)) * (scene.blur * scene.blur + 1.0 / 12.0));
    let angle = (fract(f32(tap) * 0.381966) - 0.5) * TAU;
    return texel_under((probe.point.xz - scene.origin) / scene.texel + radius * vec2f(cos(angle), sin(angle)));
}

fn is_lit(team: u32, texel: vec2u) -> bool {
    return ((textureLoad(bits, of_team(team, scene.blocks * TILES_IN_BLOCK, tile_of(texel)), 0).r >> bit_of(texel)) & 1u) == 1u;
}

// Whether nothing seals a probe off from a texel with ground.
fn is_joined(probe: Probe, texel: vec2u, facts: vec4u) -> bool {
    let same_region = ((facts.z >> bit_of(texel)) & 1u) == 1u && (facts.w & 0xffffu) == probe.region;
    var end = target_at(texel);
    // The lit top of a room's wall is in plain view from inside, and must not count.
    end.y = select(min(end.y, probe.point.y + 0.5), end.y, same_region) + scene.eye_height - scene.target_height;
    var near_blocker = false;
    var index = 0u;
    for (; index < scene.blockers; index++) {
        let blocker = load_blocker(index);
        near_blocker |= distance(blocker.center, probe.point.xz) < radius_of(blocker) + 4.0 * (scene.blur + 1.0) * scene.texel;
        if blocks(blocker, probe.point, end, 0.0) {
            break;
        }
    }
    // Regions know nothing of a door that shuts a room.
    return index == scene.blockers && ((same_region && !near_blocker) || clear_of_level(probe.point, end));
}

// Whether a team's blurred sight at a probe reaches its threshold, without having come through walls alone.
fn team_glimpses(team: u32, probe: Probe) -> bool {
    var lit = 0u;
    for (var tap = 0u; tap < TAPS; tap++) {
        lit += u32(is_lit(team, tap_texel(probe, tap)));
    }
    var joined = false;
    var rays = select(0u, RAYS, lit > 0u && f32(lit) >= probe.threshold * f32(TAPS));
    for (var tap = 0u; tap < TAPS && rays > 0u && !joined; tap++) {
        let texel = tap_texel(probe, tap);
        let facts = textureLoad(survey, tile_of(texel), 0);
        // Drawn sight may spill a little way down the inner side of a cliff.
        let footing = facts.x & ~select(facts.y, 0u, probe.region == 0u);
        if is_lit(team, texel) && ((footing >> bit_of(texel)) & 1u) == 1u {
            joined = is_joined(probe, texel, facts);
            rays--;
        }
    }
    return joined;
}

// Runs after `exact`, and writes over its answers for the probes that have a threshold.
@compute @workgroup_size(64)
fn by_threshold(@builtin(global_invocation_id) id: vec3u) {
    let probe = load_probe(min(id.x, scene.probes - 1u));
    if id.x >= scene.probes || probe.threshold < 0.0 {
        return;
    }
    var teams = 0u;
    for (var left = select(0u, scene.teams, probe.point.y > -FAR); left != 0u; left &= left - 1u) {
        let team = firstTrailingBit(left);
        teams |= u32(team_glimpses(team, probe)) << team;
    }
    answers[id.x] = teams;
}
