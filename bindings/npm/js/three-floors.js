// The fog of each floor in GLSL: the twin of shaders/fog/output/floors.wgsl.

const ON_A_FLOOR = `
uniform sampler2D foglineMap, foglinePrevious;
uniform vec4 foglineArea;
uniform vec2 foglineExtent;
uniform float foglineBlend, foglineTexel, foglineRevealAll;

struct FoglineFloor {
  // Metres from a place to its fog in its own layer (xy), and in one that it fades into on a ramp (zw).
  vec4 shifts;
  // The second's share.
  float weight;
  // Metres from the surface to the place whose fog it takes.
  vec2 front;
};

vec2 foglineFaded(vec2 local) {
  vec2 uv = local / foglineArea.zw;
  return mix(textureLod(foglinePrevious, uv, 0.0).rg, textureLod(foglineMap, uv, 0.0).rg, foglineBlend);
}

// A floor's sight (x) and explored state (y) at a place. From three texels outside the level, nothing is seen.
vec2 foglineOn(FoglineFloor found, vec2 xz) {
  vec2 local = xz - foglineArea.xy, rim = vec2(0.5 * foglineTexel);
  vec2 within = clamp(local + found.front, rim, max(foglineExtent - rim, rim));
  vec2 state = foglineFaded(within + found.shifts.xy);
  if (found.weight > 0.0) state = mix(state, foglineFaded(within + found.shifts.zw), found.weight);
  vec2 outside = max(-local, local - foglineExtent);
  return max(state * clamp(3.0 - max(outside.x, outside.y) / foglineTexel, 0.0, 1.0), foglineRevealAll);
}
`;

/** On one storey, which needs no texture of its own. */
export const GROUND = `${ON_A_FLOOR}
FoglineFloor foglineFloorFacing(vec3 world, vec3 normal) {
  return FoglineFloor(vec4(0.0), 0.0, vec2(0.0));
}
`;

export const FLOORS = `${ON_A_FLOOR}
uniform highp sampler2D foglineFloors;
// A surface takes the fog this many metres in front of it, so that each face of a wall has that of its own side.
const float FOGLINE_IN_FRONT = 0.2;
// Its floor is found at least this many of the lookup's columns aside: a floor is listed a little beyond its edge.
const float FOGLINE_COLUMNS_ASIDE = 1.6;
// Walls often lie on the border between two columns, where rounding would pick either from pixel to pixel.
const vec3 FOGLINE_OFF_BORDER = vec3(0.003, 0.0, 0.003);

vec4 foglineFloorTexel(int index) {
  int width = textureSize(foglineFloors, 0).x;
  return texelFetch(foglineFloors, ivec2(index % width, index / width), 0);
}

FoglineFloor foglineFloorFacing(vec3 surface, vec3 normal) {
  vec4 frame = foglineFloorTexel(0);
  vec2 count = foglineFloorTexel(1).xy, front = normal.xz * FOGLINE_IN_FRONT;
  float aside = max(FOGLINE_IN_FRONT, FOGLINE_COLUMNS_ASIDE / frame.z);
  vec3 world = surface + FOGLINE_OFF_BORDER + normal * vec3(aside, FOGLINE_IN_FRONT, aside);
  vec2 at = floor((world.xz - frame.xy) * frame.z);
  if (!(all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, count)))) return FoglineFloor(vec4(0.0), 0.0, front);
  int column = int(at.y * count.x + at.x);
  int entry = int(foglineFloorTexel(2 + column / 4)[column % 4]);
  while (foglineFloorTexel(entry).x > max(world.y, -1e29)) entry += 2;
  return FoglineFloor(foglineFloorTexel(entry + 1), foglineFloorTexel(entry).y, front);
}
`;
