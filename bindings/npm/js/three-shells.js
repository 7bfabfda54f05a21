// The fog of buildings and trees in GLSL: the twin of shaders/fog/output/shells.wgsl.

export const SHELLS = `
uniform highp usampler2D foglineCells;
uniform sampler2D foglinePieces;
uniform vec3 foglineCellOrigin, foglineCellStep;
uniform float foglinePieceBlend;
const float FOGLINE_SHELL_RAMP = 0.15;
const float FOGLINE_WALL_CELLS = 1.6;
const float FOGLINE_WALL_NORMAL = 0.2;

uvec4 foglineCell(vec3 world) {
  vec2 at = (world.xz - foglineCellOrigin.xz) / foglineCellStep.xz;
  bool isOver = all(greaterThanEqual(at, vec2(0.0))) && all(lessThan(at, vec2(textureSize(foglineCells, 0))));
  uvec2 pairs = isOver ? texelFetch(foglineCells, ivec2(at), 0).xy : uvec2(0u);
  return (pairs.xxyy >> uvec4(0u, 16u, 0u, 16u)) & 0xffffu;
}

vec2 foglineAbove(uvec4 cell, vec3 world) {
  return world.y - foglineCellOrigin.y - vec2(cell.yw >> 1u) * foglineCellStep.y;
}

vec2 foglineOfPiece(uint piece) {
  vec4 ends = texelFetch(foglinePieces, ivec2(piece & 255u, piece >> 8u), 0);
  return mix(ends.rg, ends.ba, foglinePieceBlend);
}

bool foglineIsInside(uint piece, vec3 world) {
  uvec4 cell = foglineCell(world);
  vec2 above = foglineAbove(cell, world);
  return (cell.x == piece && (cell.y & 1u) == 1u && above.x < 0.0) || (cell.z == piece && (cell.w & 1u) == 1u && above.y < 0.0);
}

vec2 foglineOfShell(vec3 world, vec3 normal) {
  uvec4 cell = foglineCell(world);
  if (cell.x == 0u) return vec2(0.0);
  float clear = FOGLINE_WALL_CELLS * foglineCellStep.x;
  float raised = abs(normal.y) < FOGLINE_WALL_NORMAL ? clear + FOGLINE_SHELL_RAMP : 0.0;
  vec2 share = clamp((foglineAbove(cell, world) + raised) / FOGLINE_SHELL_RAMP, 0.0, 1.0);
  if (foglineIsInside(share.x > 0.0 ? cell.x : cell.z, world + normal * clear)) return vec2(0.0);
  return mix(foglineOfPiece(cell.z) * share.y, foglineOfPiece(cell.x), share.x);
}
`;
