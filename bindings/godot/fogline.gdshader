// A lit, textured surface under the fog. Not tried in Godot.
shader_type spatial;

#include "fogline.gdshaderinc"

uniform vec4 albedo : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white;

void fragment() {
	vec3 world = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec2 state = fogline_at(world, (INV_VIEW_MATRIX * vec4(NORMAL, 0.0)).xyz);
	// The fog's own colour is emitted, so that lights change only what shows through it.
	vec3 veil = fogline_shade(vec3(0.0), state);
	ALBEDO = fogline_shade(albedo.rgb * texture(albedo_texture, UV).rgb, state) - veil;
	EMISSION = veil;
	SPECULAR = 0.0;
}
