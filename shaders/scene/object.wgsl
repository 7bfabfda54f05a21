// A level's objects: two-sided, flat-shaded, and coloured as stonework, a house, a part of one or a tree.

const STONE = 0.0;
const HOUSE = 1.0;
const ASHLAR = 2.0;
const PLASTER = 3.0;
const TIMBER = 4.0;
const CONIFER = 5.0;
const BROADLEAF = 6.0;

// Metres between a house's windows, and between its floors.
const BAY = 2.4;
const STOREY = 2.7;
// A face whose normal rises by less than the first is a wall, and by more than the second, level.
const UPRIGHT = 0.3;
const LEVEL = 0.97;
// Metres across a floorboard, and along it.
const BOARD = vec2f(0.3, 3.6);
const BEAM_COLOR = vec3f(0.1, 0.05, 0.025);
// A tree's trunk lies within this share of its radius.
const TRUNK_SHARE = 0.22;

struct Look {
    // The object's middle, at the height where it meets the ground. w: its radius.
    @location(1) foot: vec4f,
    // One of the styles above, and a seed from 0 to 1.
    @location(2) style: vec2f,
}

struct Rows {
    @location(3) x: vec4f,
    @location(4) y: vec4f,
    @location(5) z: vec4f,
}

struct ObjectPoint {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    // From the object's foot. w: its radius.
    @location(1) offset: vec4f,
    @location(2) style: vec2f,
}

fn object_point(world: vec3f, look: Look) -> ObjectPoint {
    let offset = vec4f(world - look.foot.xyz, look.foot.w);
    return ObjectPoint(camera.view_projection * vec4f(world, 1.0), world, offset, look.style);
}

@vertex
fn place_object(@location(0) world: vec3f, look: Look) -> ObjectPoint {
    return object_point(world, look);
}

@vertex
fn place_instance(@location(0) position: vec3f, look: Look, rows: Rows) -> ObjectPoint {
    let point = vec4f(position, 1.0);
    return object_point(vec3f(dot(rows.x, point), dot(rows.y, point), dot(rows.z, point)), look);
}

fn masonry(pattern: vec4f) -> vec3f {
    return vec3f(0.44, 0.41, 0.35) * (0.3 + 1.4 * pattern.g);
}

fn plaster(pattern: vec4f, seed: f32) -> vec3f {
    return mix(vec3f(0.83, 0.75, 0.58), vec3f(0.78, 0.58, 0.38), seed) * (0.7 + 0.6 * pattern.r);
}

// Plaster on a stone base, with beams and windows. `at` is in metres along the wall and above the ground.
fn house_wall(at: vec2f, pattern: vec4f, seed: f32) -> vec3f {
    let across = abs(at.x - round(at.x / BAY) * BAY);
    let up = at.y - floor(at.y / STOREY) * STOREY;
    let window = max(across - 0.32, abs(up - 1.6) - 0.4);
    if at.y < 0.7 {
        return masonry(pattern);
    }
    if window < 0.0 {
        return vec3f(0.035, 0.055, 0.09);
    }
    if window < 0.09 || up > STOREY - 0.2 || across > BAY / 2.0 - 0.09 {
        return BEAM_COLOR;
    }
    return plaster(pattern, seed);
}

// One storey's wall, whose windows are real: plaster between studs, on a beam.
fn framed_wall(at: vec2f, pattern: vec4f) -> vec3f {
    let across = abs(at.x - round(at.x / BAY) * BAY);
    let is_beam = at.y < 0.25 || abs(at.y - 0.74) < 0.07 || abs(at.y - 2.5) < 0.1 || across > BAY / 2.0 - 0.11;
    return select(plaster(pattern, 0.15), BEAM_COLOR, is_beam);
}

fn boards(at: vec2f, pattern: vec4f) -> vec3f {
    let row = floor(at.y / BOARD.x);
    let shade = fract(sin(row * 12.9 + floor(at.x / BOARD.y + row * 0.37) * 78.2) * 437.5);
    return mix(vec3f(0.36, 0.19, 0.08), vec3f(0.48, 0.28, 0.12), shade) * (0.8 + 0.4 * pattern.r);
}

fn tree_color(offset: vec4f, normal: vec3f, style: f32, seed: f32) -> vec3f {
    if length(offset.xz) < TRUNK_SHARE * offset.w && abs(normal.y) < UPRIGHT / 2.0 {
        return vec3f(0.12, 0.065, 0.035);
    }
    let needles = mix(vec3f(0.04, 0.17, 0.07), vec3f(0.11, 0.27, 0.06), seed);
    let leaves = mix(vec3f(0.15, 0.32, 0.045), vec3f(0.5, 0.3, 0.035), seed * seed * seed);
    // Lighter towards the top, where less of the wood shades it.
    return select(needles, leaves, style == BROADLEAF) * (0.6 + 0.2 * clamp(offset.y / offset.w, 0.0, 3.0));
}

fn object_color(in: ObjectPoint) -> vec4f {
    let normal = facet_normal(in.world);
    let style = round(in.style.x);
    let seed = in.style.y;
    let rise = abs(normal.y);
    let across = normalize(select(vec3f(normal.z, 0.0, -normal.x), vec3f(1.0, 0.0, 0.0), rise > LEVEL));
    let at = vec2f(dot(in.offset.xyz, across), dot(in.offset.xyz, cross(normal, across)));
    let pattern = textureSample(patterns, repeated, at * 0.25);

    var albedo = masonry(pattern);
    if style >= CONIFER {
        albedo = tree_color(in.offset, normal, style, seed) * (0.65 + 0.7 * pattern.r);
    } else if style == ASHLAR {
        albedo = select(albedo * 1.15, vec3f(0.27, 0.19, 0.12) * pattern.a * 2.0, normal.y > LEVEL);
    } else if style == TIMBER || (style == PLASTER && rise > LEVEL) {
        albedo = boards(at, pattern) * select(0.5, 1.0, rise > LEVEL);
    } else if rise > UPRIGHT && (style == HOUSE || rise < LEVEL) {
        let clay = mix(vec3f(0.58, 0.17, 0.06), vec3f(0.33, 0.065, 0.04), seed);
        albedo = select(vec3f(0.11, 0.16, 0.26), clay, style != STONE) * (0.2 + 1.6 * pattern.b);
    } else if style == HOUSE {
        albedo = house_wall(at, pattern, seed);
    } else if style == PLASTER {
        albedo = framed_wall(at, pattern);
    }
    return vec4f(albedo * light(in.world, normal, 1.0), 1.0);
}

@fragment
fn object(in: ObjectPoint) -> @location(0) vec4f {
    return object_color(in);
}

// Trees stay whole.
fn is_cut_away(in: ObjectPoint) -> bool {
    return in.world.y > camera.cut && round(in.style.x) < CONIFER;
}

@fragment
fn cut_object(in: ObjectPoint) -> @location(0) vec4f {
    let color = object_color(in);
    if is_cut_away(in) {
        discard;
    }
    return color;
}

@fragment
fn cut_shadow(in: ObjectPoint) {
    if is_cut_away(in) {
        discard;
    }
}
