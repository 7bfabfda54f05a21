// Whether exact rays light a texel: the twin of src/sight/offset.rs.

// A texel that is asked about.
struct Question {
    viewer: Viewer,
    // Its target, as `target_at` gives it.
    point: vec3f,
    is_on_rim: bool,
    // Whether the offset may light it.
    has_offset: bool,
    // Whether a blocker may be on the way. The line from the eye to `point` has passed them already.
    has_blockers: bool,
}

// Whether nothing lies between two points near the line of sight. `offset` is as for `blocker_blocks`.
fn is_clear(question: Question, start: vec3f, end: vec3f, offset: f32) -> bool {
    return level_clear(start, end) && (!question.has_blockers || clear_of_blockers(question.viewer, start, end, offset));
}

// Whether the offset carries sight to the texel from the one that is `metres` nearer to the viewer.
fn is_lit_from_before(question: Question, metres: f32) -> bool {
    let viewer = question.viewer;
    let point = question.point;
    let toward = viewer.position - point.xz;
    let texel = texel_at(point.xz + toward * min(metres / max(length(toward), 1e-6), 1.0));
    let before = target_at(texel);
    if !has_bit(load_survey(word_of(texel)).ground, bit_of(texel)) {
        return false;
    }
    if viewer.source == DISC {
        return true;
    }
    if !question.is_on_rim {
        // Sight must neither spill down behind a wall's top, nor pass through a thin wall.
        let above = vec3f(before.x, max(before.y, point.y), before.z);
        if before.y > point.y + HIGHEST_STEP || !is_clear(question, above, point, scene.offset) {
            return false;
        }
    }
    return is_clear(question, viewer.eye, before, 0.0);
}

// A texel is lit if it is seen, or if one that is the offset or half of it nearer is.
fn is_lit_exactly(question: Question) -> bool {
    var lit = question.viewer.source != DISC && level_clear(question.viewer.eye, question.point);
    // Where faces are all that hides, the offset lights no ground.
    let uses_offset = question.has_offset && scene.offset > 0.0 && (question.is_on_rim || !has_only_faces());
    for (var share = 1.0; share >= 0.5 && uses_offset && !lit; share -= 0.5) {
        lit = is_lit_from_before(question, scene.offset * share);
    }
    return lit;
}

// Those of a word's `texels` that are lit once blockers are tested, and for those in `doubted` the level too.
// The offset lights none of `strict`.
fn confirm(word: Word, viewer: Viewer, texels: u32, doubted: u32, strict: u32, has_blockers: bool) -> u32 {
    var lit = 0u;
    for (var left = texels; left != 0u; left &= left - 1u) {
        let bit = firstTrailingBit(left);
        let point = target_at(word.place.at * WORD + texel_of(bit));
        var is_lit = !has_blockers || clear_of_blockers(viewer, viewer.eye, point, scene.offset);
        if is_lit && has_bit(doubted, bit) {
            is_lit = is_lit_exactly(Question(viewer, point, HAS_FACES && has_bit(word.survey.rim, bit), !has_bit(strict, bit), has_blockers));
        }
        lit |= u32(is_lit) << bit;
    }
    return lit;
}

// Those of `texels` that no face hides from a viewer whose profile is clear for `clear_for` metres.
fn confirm_by_faces(word: Word, viewer: Viewer, texels: u32, clear_for: f32) -> u32 {
    // A corner can jut out between two directions, ahead of where they meet the wall.
    let skipped = max(clear_for - scene.column_diagonal, 0.0);
    var lit = 0u;
    for (var left = texels; left != 0u; left &= left - 1u) {
        let bit = firstTrailingBit(left);
        let point = target_at(word.place.at * WORD + texel_of(bit));
        let start = mix(viewer.eye, point, min(skipped / max(distance(viewer.position, point.xz), 1e-6), 1.0));
        lit |= u32(faces_clear(start, point)) << bit;
    }
    return lit;
}
