// Tests single texels against a viewer's profile, and sends those that leave doubt on to rays.

// What a profile says of some of a word's texels.
struct Readings {
    lit: u32,
    // Those that an approximate profile hides, and a ray may yet reach.
    contested: u32,
    // Those that sight cannot have leaked into.
    safe: u32,
    // Metres up to which nothing is hidden on the way to any of the others.
    clear_for: f32,
}

// Whether a reading lights a texel, before any ray. `gap` is the metres between directions there.
fn lights(viewer: Viewer, coverage: Coverage, reading: Reading, is_on_rim: bool, gap: f32) -> bool {
    if viewer.source == DISC {
        return true;
    }
    if HAS_UNMAPPED_FACES && !is_on_rim && reading.greatest > -gap {
        // An edge or the inside of a corner may lie between the two directions, and a ray is left to decide.
        return true;
    }
    if is_on_rim || !has_only_faces() {
        return reading.lit;
    }
    // Every boundary is a face, so the offset lights no ground. Live directions are exact, so where
    // two disagree beside a wall, a ray is left to decide.
    return reading.seen || (coverage.may_leak && viewer.source == LIVE && reading.greatest > 0.0);
}

fn read_texels(word: Word, viewer: Viewer, coverage: Coverage, texels: u32) -> Readings {
    var readings = Readings(0u, 0u, 0u, FAR);
    for (var left = texels; left != 0u; left &= left - 1u) {
        let bit = firstTrailingBit(left);
        let along = word.corner - viewer.position + vec2f(texel_of(bit)) * scene.texel;
        let distance = length(along);
        let angle = turns(along);
        let reading = read_profile(viewer, angle, distance, scene.interpolate != 0u);
        let is_on_rim = HAS_FACES && has_bit(word.survey.rim, bit);
        let is_lit = lights(viewer, coverage, reading, is_on_rim, direction_gap(distance));
        let is_covered = in_cone(viewer, angle, distance);
        readings.lit |= u32(is_lit && is_covered) << bit;
        let is_doubted = viewer.is_approximate && reading.greatest > -doubted_depth(viewer);
        readings.contested |= u32(!is_lit && is_covered && is_doubted) << bit;
        if !coverage.may_leak || reading.least > coverage.margin {
            readings.safe |= 1u << bit;
        } else {
            readings.clear_for = min(readings.clear_for, reading.clear_for);
        }
    }
    return readings;
}

// Those of `texels` that a viewer with a profile, or a disc, lights.
fn test_texels(word: Word, viewer: Viewer, coverage: Coverage, texels: u32) -> u32 {
    let readings = read_texels(word, viewer, coverage, texels);
    let joined = joined_to(word, viewer);
    var lit = readings.lit;
    var doubted = lit & word.survey.ground & ~(readings.safe & joined);
    if viewer.source == DISC {
        doubted = lit & word.survey.rim;
    }
    if HAS_FACES && !HAS_UNMAPPED && !HAS_UNMAPPED_FACES {
        // Within a region of thick obstacles, faces are all that sight can leak through.
        let by_faces = select(0u, doubted & joined, chart().is_thick != 0u);
        lit = (lit & ~by_faces) | confirm_by_faces(word, viewer, by_faces, readings.clear_for);
        doubted &= ~by_faces;
    }
    let contested = readings.contested & word.survey.ground;
    let unconfirmed = select(doubted, lit, coverage.has_blockers) | contested;
    lit &= ~unconfirmed;
    if unconfirmed != 0u {
        lit |= confirm(word, viewer, unconfirmed, doubted | contested, contested, coverage.has_blockers);
    }
    return lit;
}
