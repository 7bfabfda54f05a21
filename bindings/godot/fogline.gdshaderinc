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

// `color` of a surface at `world`, in linear light, under the fog.
vec3 fogline_apply(vec3 color, vec3 world) {
	vec2 uv = vec2(dot(fogline_u, vec4(world, 1.0)), dot(fogline_v, vec4(world, 1.0)));
	vec2 outside = max(-uv, uv - vec2(1.0));
	vec2 faded = mix(texture(fogline_map, uv).rg, texture(fogline_previous, uv).rg, fogline_lag);
	vec2 state = faded * clamp(2.0 - 200.0 * max(outside.x, outside.y), 0.0, 1.0);
	float strength = fogline_explored.a;
	vec3 grey = vec3(dot(color, vec3(0.2126, 0.7152, 0.0722)));
	vec3 drained = mix(color, grey, min(2.0 * strength, 1.0) * fogline_desaturate);
	vec3 unexplored = mix(drained, fogline_unexplored.rgb, fogline_unexplored.a);
	vec3 explored = mix(drained, fogline_explored.rgb, strength * mix(1.0, strength, fogline_desaturate));
	return mix(mix(unexplored, explored, state.y), mix(color, fogline_in_sight.rgb, fogline_in_sight.a), state.x);
}
