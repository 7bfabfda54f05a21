// The readback pass: for every probe, a bit for each team that sees it.

// Samples of the blur's kernel, and the most of them that a ray is sent to.
const TAPS = 256u;
const RAYS = 24u;
// Turns between one tap and the next: the golden angle, which spreads them evenly.
const TAP_TURN = 0.381966;
// No tap is this many of the blur's widths out.
const KERNEL_RADIUS = 4.0;
// The variance that a texel's own width adds to the blur's.
const TEXEL_VARIANCE = 1.0 / 12.0;

@group(2) @binding(0) var probes: texture_2d<u32>;
@group(2) @binding(1) var bits: texture_2d<u32>;
@group(2) @binding(2) var<storage, read_write> answers: array<u32>;

struct Probe {
    // Its target. Y is NONE where it has no ground.
    point: vec3f,
    // Negative if exact sight decides.
    threshold: f32,
    region: u32,
    // Whether it is off its layer's floor.
    is_aloft: bool,
    // That layer, which is the ground unless it has a threshold; one that it fades into on a ramp, and that one's share.
    layers: vec2u,
    apron_weight: f32,
}

fn load_probe(index: u32) -> Probe {
    let place = load_floats(probes, index * 2u);
    let rest = load_words(probes, index * 2u + 1u);
    return Probe(place.xyz, place.w, rest.x, rest.y != 0u, unpack_bytes(rest.z).xz, bitcast<f32>(rest.w));
}

// The teams that could see a probe.
fn teams_for(probe: Probe) -> u32 {
    return select(0u, scene.teams, probe.point.y > NONE);
}

// Metres from which a viewer's map leaves no doubt that all is hidden at an angle. One direction will not do,
// since the cells that it was blended from each have a shadow's edge somewhere else.
fn surely_hidden_from(viewer: Viewer, angle: f32) -> f32 {
    let first_of_four = u32(angle * f32(SECTORS) + f32(SECTORS) - 1.5);
    let bounds = unpack_bounds(textureLoad(profiles, bounds_texel(viewer, first_of_four), 2).r);
    return bounds_in_metres(viewer, bounds).hidden_from + scene.leak;
}

// Whether a probe is in a viewer's range and cone, and the map, if it can be trusted, does not hide it.
fn may_see(viewer: Viewer, probe: Probe) -> bool {
    let along = probe.point.xz - viewer.position;
    let distance = length(along);
    let angle = turns(along);
    let is_covered = distance <= viewer.range && in_cone(viewer, angle, distance);
    // A mesh's map hides too much. Among faces alone a blend can close a doorway, and a ray costs little.
    let is_trusted = viewer.source == BAKED && !STEPPED_GROUND && !ONLY_FACES && !probe.is_aloft;
    return is_covered && (!is_trusted || distance < surely_hidden_from(viewer, angle));
}

// Whether an exact ray confirms that.
fn is_confirmed(viewer: Viewer, probe: Probe) -> bool {
    return viewer.source == DISC || (clear_of_blockers(viewer, viewer.eye, probe.point, 0.0) && level_clear(viewer.eye, probe.point));
}

// The twin of the CPU's `Observer::sees`.
fn team_sees(team: u32, probe: Probe) -> bool {
    let run = run_at(team, texel_at(probe.point.xz));
    var entry = run.first;
    var seen = false;
    while entry < run.end && !seen {
        // Every lane finds a viewer before any traces a ray, so that they diverge less.
        var viewer: Viewer;
        loop {
            viewer = viewer_at(entry);
            entry++;
            seen = may_see(viewer, probe);
            if seen || entry >= run.end {
                break;
            }
        }
        seen = seen && is_confirmed(viewer, probe);
    }
    return seen;
}

@compute @workgroup_size(64)
fn exact(@builtin(global_invocation_id) id: vec3u) {
    let probe = load_probe(min(id.x, scene.probes - 1u));
    if id.x >= scene.probes || probe.threshold >= 0.0 {
        return;
    }
    enter_layer(0u);
    var teams = 0u;
    for (var left = teams_for(probe); left != 0u; left &= left - 1u) {
        let team = firstTrailingBit(left);
        teams |= u32(team_sees(team, probe)) << team;
    }
    answers[id.x] = teams;
}

// A texel under the blur's kernel. The taps spiral outwards so that each stands for an equal weight.
fn tap_texel(probe: Probe, tap: u32) -> vec2u {
    let share_within = (f32(tap) + 0.5) / f32(TAPS);
    let radius = sqrt(-2.0 * log(1.0 - share_within) * (scene.blur * scene.blur + TEXEL_VARIANCE));
    return texel_at(probe.point.xz + radius * scene.texel * direction_of(fract(f32(tap) * TAP_TURN)));
}

fn is_lit(team: u32, texel: vec2u) -> bool {
    return has_bit(textureLoad(bits, of_team(team, scene.blocks * WORDS_IN_BLOCK, word_of(texel)), 0).r, bit_of(texel));
}

fn has_blocker_under_kernel(probe: Probe) -> bool {
    let radius = KERNEL_RADIUS * (scene.blur + 1.0) * scene.texel;
    var search = search_blockers(probe.point.xz, radius);
    while next_blocker(&search) {
        let blocker = load_blocker(search.found);
        if distance(blocker.center, probe.point.xz) < blocker_radius(blocker) + radius {
            return true;
        }
    }
    return false;
}

// Whether nothing seals a probe off from a texel with ground. Regions know nothing of a door that shuts
// a room, so they decide only if there is none near.
fn is_joined(probe: Probe, texel: vec2u, survey: Survey, has_blockers: bool) -> bool {
    let same_region = has_bit(survey.in_region, bit_of(texel)) && survey.region == probe.region;
    var end = target_at(texel);
    if !same_region {
        // The lit top of a room's wall is in plain view from inside, and must not count.
        end.y = min(end.y, probe.point.y + HIGHEST_STEP);
    }
    end.y = select(end.y + scene.eye_height - scene.target_height, probe.point.y, probe.is_aloft);
    return (same_region && !has_blockers && !HAS_UNMAPPED && !HAS_UNMAPPED_FACES) || (blockers_clear(probe.point, end) && level_clear(end, probe.point));
}

// A team's blurred sight at a probe, on the layer that was entered. The void beside an upper floor does not count.
fn blurred_sight(team: u32, probe: Probe) -> f32 {
    var lit = 0u;
    var covered = 0u;
    for (var tap = 0u; tap < TAPS; tap++) {
        let texel = tap_texel(probe, tap);
        lit += u32(is_lit(team, texel));
        covered += u32(!is_upper() || has_bit(load_survey(word_of(texel)).ground, bit_of(texel)));
    }
    return f32(lit) / f32(max(covered, 1u));
}

// Whether that reaches the probe's threshold, without having come through walls alone.
fn team_sees_through_blur(team: u32, asked: Probe) -> bool {
    var probe = asked;
    var shares = vec2f(0.0);
    if HAS_STOREYS && probe.apron_weight > 0.0 {
        enter_layer(probe.layers.y);
        shares.y = blurred_sight(team, probe) * probe.apron_weight;
    }
    enter_layer(probe.layers.x);
    shares.x = blurred_sight(team, probe) * (1.0 - probe.apron_weight);
    if shares.x + shares.y == 0.0 || shares.x + shares.y < probe.threshold {
        return false;
    }
    if shares.y > shares.x {
        enter_layer(probe.layers.y);
        probe.region = NO_REGION;
    }
    let has_blockers = has_blocker_under_kernel(probe);
    var joined = false;
    var rays = 0u;
    for (var tap = 0u; tap < TAPS && rays < RAYS && !joined; tap++) {
        let texel = tap_texel(probe, tap);
        let survey = load_survey(word_of(texel));
        // Drawn sight may spill a little way down the inner side of a cliff.
        let footing = survey.ground & ~select(survey.on_barrier, 0u, probe.region == NO_REGION);
        if is_lit(team, texel) && has_bit(footing, bit_of(texel)) {
            joined = is_joined(probe, texel, survey, has_blockers);
            rays++;
        }
    }
    return joined;
}

// For the probes that `exact` passes over.
@compute @workgroup_size(64)
fn by_threshold(@builtin(global_invocation_id) id: vec3u) {
    let probe = load_probe(min(id.x, scene.probes - 1u));
    if id.x >= scene.probes || probe.threshold < 0.0 {
        return;
    }
    var teams = 0u;
    for (var left = teams_for(probe); left != 0u; left &= left - 1u) {
        let team = firstTrailingBit(left);
        teams |= u32(team_sees_through_blur(team, probe)) << team;
    }
    answers[id.x] = teams;
}
