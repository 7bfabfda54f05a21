// Fogline's fog for any shader. Colours are in linear light and positions in metres.

struct FogLook {
    // The three states: colour, and how much of it covers the ground.
    unexplored: vec4f,
    explored: vec4f,
    in_sight: vec4f,
    // The corner of the fog's textures, the metres that they cover, and the size of the level.
    origin: vec2f,
    covered: vec2f,
    extent: vec2f,
    texel: f32,
    // How far the fade has come, from 0 to 1.
    faded: f32,
    // How far the clouds have drifted, in cloud sizes.
    drift: f32,
    cloud_size: f32,
    look: u32,
    reveal_all: u32,
    // The shells' first corner, at the height whose code is 0, and a cell's side.
    shell_origin: vec3f,
    shell_cell: f32,
    // Cells along X and Z, or 0 if nothing stands on the level, and the metres from one height code to the next.
    shell_cells: vec2f,
    shell_step: f32,
    // 1 if the level has storeys, and the fog's textures are an atlas.
    has_floors: u32,
}

@group(FOG_GROUP) @binding(0) var<uniform> fog_look: FogLook;
@group(FOG_GROUP) @binding(1) var fog_before: texture_2d<f32>;
@group(FOG_GROUP) @binding(2) var fog_after: texture_2d<f32>;
@group(FOG_GROUP) @binding(3) var fog_sampler: sampler;
@group(FOG_GROUP) @binding(6) var fog_floors: texture_2d<f32>;

const fog_ground = FogFloor(vec4f(0.0), 0.0);
// A surface looks for its floor this many metres in front of itself, or this many of the lookup's columns: a floor
// is listed up to one and a half beyond its edge.
const fog_front_metres = 0.2;
const fog_front_columns = 1.6;
// Walls often lie on the border between two columns, where rounding would pick either from pixel to pixel.
const fog_off_border = vec3f(0.003, 0.0, 0.003);

// The blurred and faded fog at `local` metres from the textures' corner.
fn fog_in_atlas(local: vec2f) -> vec2f {
    let uv = local / fog_look.covered;
    let before = textureSampleLevel(fog_before, fog_sampler, uv, 0.0).rg;
    let after = textureSampleLevel(fog_after, fog_sampler, uv, 0.0).rg;
    return mix(before, after, fog_look.faded);
}

// A floor's sight (x) and explored state (y) at a place.
fn fog_on(storey: FogFloor, xz: vec2f) -> vec2f {
    let local = xz - fog_look.origin;
    // The level's sides take the fog of its edge; beyond them nothing is ever seen.
    let within = clamp(local, vec2f(0.5 * fog_look.texel), max(fog_look.extent - 0.5 * fog_look.texel, vec2f(0.5 * fog_look.texel)));
    var state = fog_in_atlas(within + storey.shifts.xy);
    if storey.weight > 0.0 {
        state = mix(state, fog_in_atlas(within + storey.shifts.zw), storey.weight);
    }
    let outside = max(-local, local - fog_look.extent);
    let inside = saturate(3.0 - max(outside.x, outside.y) / fog_look.texel);
    return max(state * inside, vec2f(f32(fog_look.reveal_all)));
}

// The floor of a surface at `world`. With a unit `normal` it is the one in front: a room's for a wall's inner face and
// for its ceiling, and the ground's for a facade.
fn fog_floor_facing(world: vec3f, normal: vec3f) -> FogFloor {
    if fog_look.has_floors == 0u {
        return fog_ground;
    }
    let aside = max(fog_front_metres, fog_front_columns / fog_floor_texel(0u).z);
    return fog_floor(world + fog_off_border + normal * vec3f(aside, fog_front_metres, aside));
}

// The ground's sight (x) and explored state (y) at a place, each from 0 to 1, blurred and faded.
fn fog_at(xz: vec2f) -> vec2f {
    return fog_on(fog_ground, xz);
}

// The same of the highest floor at or below `world`.
fn fog_at_world(world: vec3f) -> vec2f {
    return fog_on(fog_floor_facing(world, vec3f(0.0)), world.xz);
}

// Value noise that repeats every 256 units.
fn fog_noise(at: vec2f) -> f32 {
    let cell = vec2u(vec2i(floor(at)));
    let xs = (cell.xxxx + vec4u(0u, 1u, 0u, 1u)) & vec4u(255u);
    let ys = (cell.yyyy + vec4u(0u, 0u, 1u, 1u)) & vec4u(255u);
    var hash = (xs * 0x8da6b343u) ^ (ys * 0xd8163841u);
    hash = (hash ^ (hash >> vec4u(15u))) * 0x2c1b3c6du;
    let values = vec4f(hash >> vec4u(16u)) / 65535.0;
    let share = smoothstep(vec2f(0.0), vec2f(1.0), fract(at));
    let rows = mix(values.xz, values.yw, share.x);
    return mix(rows.x, rows.y, share.y);
}

fn fog_cloud(xz: vec2f) -> f32 {
    let at = (xz - fog_look.origin) / fog_look.cloud_size;
    let drift = fog_look.drift;
    let broad = fog_noise(at + vec2f(drift, 0.0));
    let turned = vec2f(at.x + at.y, at.y - at.x);
    let curled = fog_noise(turned * 1.6 + broad + vec2f(drift, -2.0 * drift));
    return 0.52 * broad + 0.32 * curled + 0.16 * fog_noise(at * 5.3 + curled + vec2f(4.0 * drift, drift));
}

// `color` under a floor's fog at `xz`, or under the fog of its `shell` where that is lighter.
// Looks: 0 darken, 1 desaturate, 2 cloud, 3 outline.
fn fog_shade(color: vec3f, storey: FogFloor, xz: vec2f, shell: vec2f, look: u32) -> vec3f {
    var state = fog_on(storey, xz);
    var dimmed = mix(color, fog_look.explored.rgb, fog_look.explored.a);
    var unexplored = mix(color, fog_look.unexplored.rgb, fog_look.unexplored.a);
    var line = 0.0;
    if look == 1u {
        let grey = vec3f(dot(color, vec3f(0.2126, 0.7152, 0.0722)));
        let drained = mix(color, grey, saturate(fog_look.explored.a * 2.0));
        dimmed = mix(drained, fog_look.explored.rgb, fog_look.explored.a * fog_look.explored.a);
        unexplored = mix(drained, fog_look.unexplored.rgb, fog_look.unexplored.a);
    } else if look == 2u {
        let cloud = fog_cloud(xz);
        let billow = smoothstep(0.25, 0.85, cloud);
        let glow = vec3f(0.085, 0.095, 0.12) * billow;
        dimmed = mix(color, fog_look.explored.rgb + glow * 0.7, fog_look.explored.a * (0.8 + 0.2 * billow));
        unexplored = mix(color, fog_look.unexplored.rgb + glow, fog_look.unexplored.a);
        // Only the soft edge is frayed: ground wholly in sight or in fog stays so.
        state = saturate(state + (0.5 - cloud) * 4.0 * state * (1.0 - state));
    } else if look == 3u {
        let texel = fog_look.texel;
        let slope = vec2f(
            fog_on(storey, xz + vec2f(texel, 0.0)).x - fog_on(storey, xz - vec2f(texel, 0.0)).x,
            fog_on(storey, xz + vec2f(0.0, texel)).x - fog_on(storey, xz - vec2f(0.0, texel)).x,
        );
        // Texels from the line where half is seen, negative in fog.
        let away = (state.x - 0.5) / max(length(slope) * 0.5, 0.01);
        line = (1.0 - smoothstep(0.35, 0.75, abs(away))) * smoothstep(0.0, 0.02, length(slope));
        state = vec2f(smoothstep(-0.2, 0.2, away), smoothstep(0.45, 0.55, state.y));
    }
    state = max(state, shell);
    let lit = mix(color, fog_look.in_sight.rgb, fog_look.in_sight.a);
    let shaded = mix(mix(unexplored, dimmed, state.y), lit, state.x);
    return mix(shaded, fog_look.in_sight.rgb, line * 0.85 * (1.0 - shell.x));
}

// `color` of a surface at `world`, under the fog. Apply it before tone mapping.
fn fog_apply(color: vec3f, world: vec3f) -> vec3f {
    return fog_shade(color, fog_floor_facing(world, vec3f(0.0)), world.xz, fog_of_shell(world), fog_look.look);
}

// The same for a surface with a unit `normal` on the camera's side. It lights a wall down to the ground,
// and not on its inner face.
fn fog_apply_facing(color: vec3f, world: vec3f, normal: vec3f) -> vec3f {
    return fog_shade(color, fog_floor_facing(world, normal), world.xz, fog_of_shell_facing(world, normal), fog_look.look);
}
