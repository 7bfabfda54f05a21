// Fogline's fog for any Godot shader. The FogOfWar node sets these uniforms.

// The fog of the latest update, that which it fades from, and the share of that one which still shows.
uniform sampler2D fogline_map : filter_linear, repeat_disable;
uniform sampler2D fogline_previous : filter_linear, repeat_disable;
uniform float fogline_lag;
uniform vec4 fogline_u;
uniform vec4 fogline_v;
uniform vec4 fogline_unexplored;
uniform vec4 fogline_explored;
uniform vec4 fogline_in_sight;
uniform float fogline_desaturate;
uniform highp sampler2D fogline_floors : filter_nearest, repeat_disable;
// What a metre adds to the fog's u and v, and the u and v at which the level ends. All are 0 on one storey.
uniform vec4 fogline_floor_uv;

// A surface takes the fog this many metres in front of it, so that each face of a wall has that of its own side.
const float FOGLINE_IN_FRONT = 0.2;
// Its floor is found at least this many of the lookup's columns aside: a floor is listed a little beyond its edge.
const float FOGLINE_COLUMNS_ASIDE = 1.6;
// Walls often lie on the border between two columns, where rounding would pick either from pixel to pixel.
const vec3 FOGLINE_OFF_BORDER = vec3(0.003, 0.0, 0.003);

struct FoglineFloor {
	vec4 shifts;
	float weight;
};

vec2 fogline_uv(vec3 world) {
	return vec2(dot(fogline_u, vec4(world, 1.0)), dot(fogline_v, vec4(world, 1.0)));
}

vec2 fogline_faded(vec2 uv) {
	return mix(texture(fogline_map, uv).rg, texture(fogline_previous, uv).rg, fogline_lag);
}

// 1 where `place` is over the level, which is from 0 to 1, and 0 from a little outside it.
float fogline_within(vec2 place) {
	vec2 outside = max(-place, place - vec2(1.0));
	return clamp(2.0 - 200.0 * max(outside.x, outside.y), 0.0, 1.0);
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

// Sight and explored state of the floor that a surface is on. `normal` has a length of 1, or is 0 if unknown.
vec2 fogline_at(vec3 world, vec3 normal) {
	if (fogline_floor_uv.x == 0.0) {
		return fogline_faded(fogline_uv(world)) * fogline_within(fogline_uv(world));
	}
	float aside = max(FOGLINE_IN_FRONT, FOGLINE_COLUMNS_ASIDE / fogline_floor_texel(0).z);
	FoglineFloor found = fogline_floor(world + FOGLINE_OFF_BORDER + normal * vec3(aside, FOGLINE_IN_FRONT, aside));
	vec3 front = world + normal * FOGLINE_IN_FRONT;
	vec2 end = fogline_floor_uv.zw;
	vec2 rim = 0.5 / vec2(textureSize(fogline_map, 0));
	vec4 uvs = clamp(fogline_uv(front), rim, end - rim).xyxy + found.shifts * fogline_floor_uv.xyxy;
	return mix(fogline_faded(uvs.xy), fogline_faded(uvs.zw), found.weight) * fogline_within(fogline_uv(world) / end);
}

// `color` of a surface in linear light, under the fog of that `state`.
vec3 fogline_shade(vec3 color, vec2 state) {
	float strength = fogline_explored.a;
	vec3 grey = vec3(dot(color, vec3(0.2126, 0.7152, 0.0722)));
	vec3 drained = mix(color, grey, min(2.0 * strength, 1.0) * fogline_desaturate);
	vec3 unexplored = mix(drained, fogline_unexplored.rgb, fogline_unexplored.a);
	vec3 explored = mix(drained, fogline_explored.rgb, strength * mix(1.0, strength, fogline_desaturate));
	return mix(mix(unexplored, explored, state.y), mix(color, fogline_in_sight.rgb, fogline_in_sight.a), state.x);
}

// `color` of a surface at `world`. With no normal, both faces of a wall may take the fog of one floor.
vec3 fogline_apply(vec3 color, vec3 world) {
	return fogline_shade(color, fogline_at(world, vec3(0.0)));
}
