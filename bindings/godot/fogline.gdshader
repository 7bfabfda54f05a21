// A lit, textured surface under the fog. Not tried in Godot.
shader_type spatial;

#include "fogline.gdshaderinc"

uniform vec4 albedo : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white;

void fragment() {
	vec3 world = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	// The fog's own colour is emitted, so that lights change only what shows through it.
	vec3 veil = fogline_apply(vec3(0.0), world);
	ALBEDO = fogline_apply(albedo.rgb * texture(albedo_texture, UV).rgb, world) - veil;
	EMISSION = veil;
	SPECULAR = 0.0;
}
