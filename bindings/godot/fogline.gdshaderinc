// Fogline's fog for any Godot shader: the twin of shaders/fog/output. The FogOfWar node sets these uniforms.

// The fog of the latest update, that which it fades from, and the share of that one which still shows.
uniform sampler2D fogline_map : filter_linear, repeat_disable;
uniform sampler2D fogline_previous : filter_linear, repeat_disable;
uniform float fogline_lag;
uniform vec4 fogline_u;
uniform vec4 fogline_v;
uniform vec4 fogline_unexplored;
uniform vec4 fogline_explored;
uniform vec4 fogline_in_sight;
uniform int fogline_look;
uniform float fogline_desaturate;
uniform float fogline_reveal_all;
// The fog's size in cloud sizes, and how many of those the clouds have drifted.
uniform vec2 fogline_cloud_scale;
uniform float fogline_drift;
// Set under the Compatibility renderer, where a shader's colours are sRGB and not linear light.
uniform bool fogline_srgb;
uniform highp sampler2D fogline_floors : filter_nearest, repeat_disable;
// What a metre adds to the fog's u and v, and the u and v at which the level ends. All are 0 on one storey.
uniform vec4 fogline_floor_uv;
// Two RGBA8 texels a cell, one for each of the two highest pieces over it: the piece's number and its height's code.
uniform highp sampler2D fogline_cells : filter_nearest, repeat_disable;
uniform highp sampler2D fogline_pieces : filter_nearest, repeat_disable;
// The first cell's corner, and the steps between cells and height codes. Those are 0 if nothing is lit whole.
uniform vec3 fogline_cell_origin;
uniform vec3 fogline_cell_step;
uniform float fogline_piece_blend;

const int FOGLINE_CLOUD = 2;
const int FOGLINE_OUTLINE = 3;
// On storeys, a surface takes the fog this many metres in front of it, so that each face of a wall has that of its own side.
const float FOGLINE_IN_FRONT = 0.2;
// Its floor is found at least this many of the lookup's columns aside: a floor is listed a little beyond its edge.
const float FOGLINE_COLUMNS_ASIDE = 1.6;
// Walls often lie on the border between two columns, where rounding would pick either from pixel to pixel.
const vec3 FOGLINE_OFF_BORDER = vec3(0.003, 0.0, 0.003);
// Metres over which a shell's fog takes over from the ground's.
const float FOGLINE_SHELL_RAMP = 0.15;
// Cells that lead clear of those that a wall crosses.
const float FOGLINE_WALL_CELLS = 1.6;
// The upward part of a wall's normal, at most.
const float FOGLINE_WALL_NORMAL = 0.2;

struct FoglineFloor {
	vec4 shifts;
	float weight;
};

// Where a surface's fog lies: the ground's place, and the way from there to its floor's.
struct FoglineSpot {
	vec2 uv;
	FoglineFloor storey;
};

// The fog on a surface: its sight and explored state, and how much of a cloud and of the outline is on it.
struct FoglineFog {
	vec2 state;
	float billow;
	float outline;
};

vec2 fogline_uv(vec3 world) {
	return vec2(dot(fogline_u, vec4(world, 1.0)), dot(fogline_v, vec4(world, 1.0)));
}

vec2 fogline_faded(vec2 uv) {
	return mix(textureLod(fogline_map, uv, 0.0).rg, textureLod(fogline_previous, uv, 0.0).rg, fogline_lag);
}

vec4 fogline_floor_texel(int index) {
	int width = textureSize(fogline_floors, 0).x;
	return texelFetch(fogline_floors, ivec2(index % width, index / width), 0);
}

// The twin of shaders/fog/output/floors.wgsl: the highest floor at or below `world`.
FoglineFloor fogline_floor(vec3 world) {
	vec4 frame = fogline_floor_texel(0);
	vec2 count = fogline_floor_texel(1).xy;
	vec2 at = floor((world.xz - frame.xy) * frame.z);
	if (!(all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, count)))) {
		return FoglineFloor(vec4(0.0), 0.0);
	}
	int column = int(at.y * count.x + at.x);
	vec4 entries = fogline_floor_texel(2 + column / 4);
	int entry = int(entries[column % 4]);
	while (fogline_floor_texel(entry).x > max(world.y, -1e29)) {
		entry += 2;
	}
	return FoglineFloor(fogline_floor_texel(entry + 1), fogline_floor_texel(entry).y);
}

FoglineSpot fogline_spot(vec3 world, vec3 normal) {
	if (fogline_floor_uv.x == 0.0) {
		return FoglineSpot(fogline_uv(world), FoglineFloor(vec4(0.0), 0.0));
	}
	float aside = max(FOGLINE_IN_FRONT, FOGLINE_COLUMNS_ASIDE / fogline_floor_texel(0).z);
	FoglineFloor found = fogline_floor(world + FOGLINE_OFF_BORDER + normal * vec3(aside, FOGLINE_IN_FRONT, aside));
	return FoglineSpot(fogline_uv(world + normal * FOGLINE_IN_FRONT), found);
}

// Sight and explored state some `texels` aside of a spot.
vec2 fogline_on(FoglineSpot spot, vec2 texels) {
	vec2 size = vec2(textureSize(fogline_map, 0));
	vec2 uv = spot.uv + texels / size;
	vec2 end = fogline_floor_uv.x == 0.0 ? vec2(1.0) : fogline_floor_uv.zw;
	// The level's sides take the fog of its edge; beyond them nothing is ever seen.
	vec4 uvs = clamp(uv, 0.5 / size, end - 0.5 / size).xyxy + spot.storey.shifts * fogline_floor_uv.xyxy;
	vec2 state = fogline_faded(uvs.xy);
	if (spot.storey.weight > 0.0) {
		state = mix(state, fogline_faded(uvs.zw), spot.storey.weight);
	}
	vec2 outside = max(-uv, uv - end) * size;
	return max(state * clamp(3.0 - max(outside.x, outside.y), 0.0, 1.0), vec2(fogline_reveal_all));
}

// Sight and explored state of the floor that a surface is on. `normal` has a length of 1, or is 0 if unknown.
vec2 fogline_at(vec3 world, vec3 normal) {
	return fogline_on(fogline_spot(world, normal), vec2(0.0));
}

ivec2 fogline_shorts(ivec2 texel) {
	ivec4 bytes = ivec4(texelFetch(fogline_cells, texel, 0) * 255.0 + vec4(0.5));
	return bytes.xz + bytes.yw * 256;
}

ivec4 fogline_cell(vec3 world) {
	vec2 at = (world.xz - fogline_cell_origin.xz) / fogline_cell_step.xz;
	vec2 count = vec2(textureSize(fogline_cells, 0)) / vec2(2.0, 1.0);
	if (!(all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, count)))) {
		return ivec4(0);
	}
	ivec2 texel = ivec2(at) * ivec2(2, 1);
	return ivec4(fogline_shorts(texel), fogline_shorts(texel + ivec2(1, 0)));
}

// Metres by which `world` is above the start of each of a cell's two pieces.
vec2 fogline_above(ivec4 cell, vec3 world) {
	return vec2(world.y - fogline_cell_origin.y) - vec2(cell.yw / 2) * fogline_cell_step.y;
}

vec2 fogline_of_piece(int piece) {
	vec4 ends = texelFetch(fogline_pieces, ivec2(piece % 256, piece / 256), 0);
	return mix(ends.rg, ends.ba, fogline_piece_blend);
}

bool fogline_is_inside(int piece, vec3 world) {
	ivec4 cell = fogline_cell(world);
	vec2 above = fogline_above(cell, world);
	return (cell.x == piece && cell.y % 2 == 1 && above.x < 0.0) || (cell.z == piece && cell.w % 2 == 1 && above.y < 0.0);
}

// Sight and explored state of the building or tree whose outside is at `world`; 0 if there is none.
vec2 fogline_of_shell(vec3 world, vec3 normal) {
	ivec4 cell = fogline_cell_step.x > 0.0 ? fogline_cell(world) : ivec4(0);
	if (cell.x == 0) {
		return vec2(0.0);
	}
	// A shell begins above the highest ground in its cell. A wall is no ground, so it may look higher up.
	bool has_normal = dot(normal, normal) > 0.0;
	float clear = FOGLINE_WALL_CELLS * fogline_cell_step.x;
	float raised = (has_normal && abs(normal.y) < FOGLINE_WALL_NORMAL) ? clear + FOGLINE_SHELL_RAMP : 0.0;
	vec2 share = clamp((fogline_above(cell, world) + vec2(raised)) / FOGLINE_SHELL_RAMP, 0.0, 1.0);
	if (has_normal && fogline_is_inside(share.x > 0.0 ? cell.x : cell.z, world + normal * clear)) {
		return vec2(0.0);
	}
	return mix(fogline_of_piece(cell.z) * share.y, fogline_of_piece(cell.x), share.x);
}

float fogline_hash(ivec2 cell) {
	uint hash = (uint(cell.x & 255) * 2376512323u) ^ (uint(cell.y & 255) * 3625334849u);
	hash = (hash ^ (hash >> 15u)) * 739982445u;
	return float(hash >> 16u) / 65535.0;
}

// Value noise that repeats every 256 units.
float fogline_noise(vec2 at) {
	ivec2 cell = ivec2(floor(at));
	vec2 share = smoothstep(vec2(0.0), vec2(1.0), fract(at));
	float first = mix(fogline_hash(cell), fogline_hash(cell + ivec2(1, 0)), share.x);
	return mix(first, mix(fogline_hash(cell + ivec2(0, 1)), fogline_hash(cell + ivec2(1, 1)), share.x), share.y);
}

float fogline_cloud(vec3 world) {
	vec2 at = fogline_uv(world) * fogline_cloud_scale;
	float broad = fogline_noise(at + vec2(1.0, 0.0) * fogline_drift);
	float curled = fogline_noise(vec2(at.x + at.y, at.y - at.x) * 1.6 + vec2(broad) + vec2(1.0, -2.0) * fogline_drift);
	return 0.52 * broad + 0.32 * curled + 0.16 * fogline_noise(at * 5.3 + vec2(curled) + vec2(4.0, 1.0) * fogline_drift);
}

// The fog on a surface, in the look of the settings. `normal` has a length of 1, or is 0 if unknown.
FoglineFog fogline_fog(vec3 world, vec3 normal) {
	FoglineSpot spot = fogline_spot(world, normal);
	vec2 state = fogline_on(spot, vec2(0.0));
	float billow = 0.0;
	float outline = 0.0;
	if (fogline_look == FOGLINE_CLOUD) {
		float cloud = fogline_cloud(world);
		billow = smoothstep(0.25, 0.85, cloud);
		// Only the soft edge is frayed: ground wholly in sight or in fog stays so.
		state = clamp(state + (0.5 - cloud) * 4.0 * state * (vec2(1.0) - state), 0.0, 1.0);
	} else if (fogline_look == FOGLINE_OUTLINE) {
		float slope = length(vec2(
			fogline_on(spot, vec2(1.0, 0.0)).x - fogline_on(spot, vec2(-1.0, 0.0)).x,
			fogline_on(spot, vec2(0.0, 1.0)).x - fogline_on(spot, vec2(0.0, -1.0)).x));
		// Texels from where half is seen, negative in fog.
		float away = (state.x - 0.5) / max(slope * 0.5, 0.01);
		outline = (1.0 - smoothstep(0.35, 0.75, abs(away))) * smoothstep(0.0, 0.02, slope);
		state = vec2(smoothstep(-0.2, 0.2, away), smoothstep(0.45, 0.55, state.y));
	}
	vec2 shell = fogline_of_shell(world, normal);
	return FoglineFog(max(state, shell), billow, outline * (1.0 - shell.x));
}

// `color` under that fog, both in linear light.
vec3 fogline_tint(vec3 color, FoglineFog surface) {
	float strength = fogline_explored.a * (fogline_look == FOGLINE_CLOUD ? 0.8 + 0.2 * surface.billow : 1.0);
	vec3 glow = vec3(0.085, 0.095, 0.12) * surface.billow;
	vec3 grey = vec3(dot(color, vec3(0.2126, 0.7152, 0.0722)));
	vec3 drained = mix(color, grey, min(2.0 * strength, 1.0) * fogline_desaturate);
	vec3 unexplored = mix(drained, fogline_unexplored.rgb + glow, fogline_unexplored.a);
	vec3 explored = mix(drained, fogline_explored.rgb + 0.7 * glow, strength * mix(1.0, strength, fogline_desaturate));
	vec3 shaded = mix(mix(unexplored, explored, surface.state.y), mix(color, fogline_in_sight.rgb, fogline_in_sight.a), surface.state.x);
	return mix(shaded, fogline_in_sight.rgb, 0.85 * surface.outline);
}

// From a colour as the renderer has it in a shader to linear light, and back.
vec3 fogline_to_linear(vec3 color) {
	return fogline_srgb ? mix(color / 12.92, pow(abs(color + vec3(0.055)) / 1.055, vec3(2.4)), step(vec3(0.04045), color)) : color;
}

vec3 fogline_from_linear(vec3 color) {
	return fogline_srgb ? mix(color * 12.92, 1.055 * pow(abs(color), vec3(1.0 / 2.4)) - vec3(0.055), step(vec3(0.0031308), color)) : color;
}

// `color` of a surface at `world`, under the fog. Both are as the renderer has ALBEDO.
vec3 fogline_apply_facing(vec3 color, vec3 world, vec3 normal) {
	return fogline_from_linear(fogline_tint(fogline_to_linear(color), fogline_fog(world, normal)));
}

// The same with no normal, so that both faces of a wall may take one fog.
vec3 fogline_apply(vec3 color, vec3 world) {
	return fogline_apply_facing(color, world, vec3(0.0));
}

// The same under a `state` alone, with no clouds and no outline.
vec3 fogline_shade(vec3 color, vec2 state) {
	return fogline_from_linear(fogline_tint(fogline_to_linear(color), FoglineFog(state, 0.0, 0.0)));
}
