// The fog of each floor in three.js: the lookup's texture, and the GLSL twin of shaders/fog/output/floors.wgsl.
import { FloatType, RGBAFormat, Vector2 } from 'three';
import { FogTexture, UNFILTERED } from './texture.js';

/** @import { FloorLookup } from './types.js' */

/** `foglineOfFloor` on one storey, where it needs no texture of its own. */
export const GROUND = `
vec2 foglineOfFloor(vec3 world, vec3 normal) {
  vec2 uv = foglineUv(world.xz);
  return foglineFaded(uv) * foglineWithin(uv, vec2(1.0));
}
`;

export const FLOORS = `
uniform highp sampler2D foglineFloors;
uniform vec2 foglineLevelEnd;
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

vec4 foglineFloorTexel(int index) {
  int width = textureSize(foglineFloors, 0).x;
  return texelFetch(foglineFloors, ivec2(index % width, index / width), 0);
}

FoglineFloor foglineFloor(vec3 world) {
  vec4 frame = foglineFloorTexel(0);
  vec2 count = foglineFloorTexel(1).xy;
  vec2 at = floor((world.xz - frame.xy) * frame.z);
  if (!(all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, count)))) return FoglineFloor(vec4(0.0), 0.0);
  int column = int(at.y * count.x + at.x);
  int entry = int(foglineFloorTexel(2 + column / 4)[column % 4]);
  while (foglineFloorTexel(entry).x > max(world.y, -1e29)) entry += 2;
  return FoglineFloor(foglineFloorTexel(entry + 1), foglineFloorTexel(entry).y);
}

vec2 foglineOfFloor(vec3 world, vec3 normal) {
  float aside = max(FOGLINE_IN_FRONT, FOGLINE_COLUMNS_ASIDE / foglineFloorTexel(0).z);
  FoglineFloor found = foglineFloor(world + FOGLINE_OFF_BORDER + normal * vec3(aside, FOGLINE_IN_FRONT, aside));
  vec3 front = world + normal * FOGLINE_IN_FRONT;
  vec2 end = foglineUv(foglineLevelEnd), rim = 0.5 / vec2(textureSize(foglineMap, 0));
  vec4 uvs = clamp(foglineUv(front.xz), rim, end - rim).xyxy + found.shifts / foglineArea.zwzw;
  return mix(foglineFaded(uvs.xy), foglineFaded(uvs.zw), found.weight) * foglineWithin(foglineUv(world.xz), end);
}
`;

export class FloorTexture {
  /** @type {Readonly<FloorLookup> | undefined} What the texture holds. */
  lookup;
  #image = new FogTexture({ ...UNFILTERED, format: RGBAFormat, type: FloatType });
  uniforms = { foglineFloors: { value: this.#image.texture }, foglineLevelEnd: { value: new Vector2() } };

  /** @param {Readonly<FloorLookup> | undefined} lookup */
  take(lookup) {
    this.lookup = lookup;
    if (!lookup) return;
    const { width, height, data, maxX, maxZ } = lookup;
    this.#image.upload({ width, height, changed: [{ x: 0, y: 0, width, height }] }, data);
    this.uniforms.foglineLevelEnd.value.set(maxX, maxZ);
  }

  dispose() {
    this.#image.dispose();
  }
}
