// A word of one team's raw sight, and the sets of its texels that reveal works with. Each is a `u32`.

const ALL_TEXELS = 0xffffffffu;

@group(2) @binding(3) var bits: texture_storage_2d<r32uint, read_write>;

// A word or a block of one team.
struct Place {
    at: vec2u,
    team: u32,
}

// The column and the row take 12 bits each. src/fog/sight/dirty.rs packs blocks in the same way.
fn pack_place(place: Place) -> u32 {
    return place.at.x | (place.at.y << 12u) | (place.team << 24u);
}

fn unpack_place(packed: u32) -> Place {
    return Place(vec2u(packed, packed >> 12u) & vec2u(0xfffu), packed >> 24u);
}

struct Word {
    place: Place,
    // The centre of its first texel.
    corner: vec2f,
    survey: Survey,
    // What the last update lit.
    before: u32,
}

fn bits_texel(place: Place) -> vec2u {
    return of_team(place.team, scene.blocks * WORDS_IN_BLOCK, place.at);
}

fn load_word(place: Place) -> Word {
    return Word(place, center_of(place.at * WORD), load_survey(place.at), textureLoad(bits, bits_texel(place)).r);
}

fn store_word(word: Word, lit: u32) {
    if word.before != lit {
        textureStore(bits, bits_texel(word.place), vec4u(lit));
        add_damage(word.place, word.before ^ lit);
    }
}

// The texels that can be lit at all.
fn lightable(word: Word) -> u32 {
    return word.survey.ground | select(0u, word.survey.rim, HAS_FACES);
}

// Those that a viewer, or any after it in a run, may light. One that is not dirty lights nothing new.
fn lightable_by(word: Word, viewer: Viewer) -> u32 {
    return lightable(word) & select(word.before, ALL_TEXELS, viewer.is_dirty);
}

// The texels within `metres` of a viewer; none if that is negative.
fn texels_within(word: Word, viewer: Viewer, metres: f32) -> u32 {
    // In texels, with a component for each of the word's rows.
    let center = (viewer.position - word.corner) / scene.texel;
    let radius = max(metres, -1.0) / scene.texel;
    let across = vec4f(0.0, 1.0, 2.0, 3.0) - center.y;
    let half_chord_squared = radius * abs(radius) - across * across;
    let half_chord = sqrt(max(half_chord_squared, vec4f(0.0)));
    let first = vec4u(clamp(ceil(center.x - half_chord), vec4f(0.0), vec4f(f32(WORD.x))));
    let end = vec4u(clamp(floor(center.x + half_chord) + 1.0, vec4f(0.0), vec4f(f32(WORD.x))));
    let rows = ((vec4u(1u) << end) - 1u) & ~((vec4u(1u) << first) - 1u);
    return pack_bytes(select(rows, vec4u(0u), half_chord_squared < vec4f(0.0)));
}

// The ground that no barrier seals off from a region. Where obstacles are thick, their own slopes
// are ground like any other, and only the regions that they enclose need rays.
fn joined_to_region(survey: Survey, region: u32) -> u32 {
    let slopes = select(0u, survey.on_barrier, chart().is_thick != 0u);
    return slopes | select(0u, survey.in_region, survey.region == region);
}

// The same for a viewer. Nothing is sealed off from a disc.
fn joined_to(word: Word, viewer: Viewer) -> u32 {
    return select(joined_to_region(word.survey, viewer.region), word.survey.ground, viewer.source == DISC);
}
