// A lit, textured surface under the fog. Not tried in Godot.
shader_type spatial;

#include "fogline.gdshaderinc"

uniform vec4 albedo : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white;

void fragment() {
	vec3 world = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	FoglineFog surface = fogline_fog(world, (INV_VIEW_MATRIX * vec4(NORMAL, 0.0)).xyz);
	vec3 color = fogline_to_linear(albedo.rgb * texture(albedo_texture, UV).rgb);
	// The fog's own colour is emitted, so that lights change only what shows through it.
	vec3 veil = fogline_tint(vec3(0.0), surface);
	ALBEDO = fogline_from_linear(fogline_tint(color, surface) - veil);
	EMISSION = fogline_from_linear(veil);
	SPECULAR = 0.0;
}
