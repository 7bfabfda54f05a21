// Runs an engine's shader on WebGL2, with the uniforms that its layer has set.

/** Each point is drawn as one pixel of a square that is this wide. */
const SIDE = 128;
const VERTEX = `#version 300 es
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec3 normal;
  out vec3 surfaceAt, surfaceFacing;
  void main() {
    surfaceAt = position;
    surfaceFacing = normal;
    gl_Position = vec4((vec2(gl_VertexID % ${SIDE}, gl_VertexID / ${SIDE}) + 0.5) * 2.0 / ${SIDE}.0 - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
  }`;

const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
gl.getExtension('EXT_color_buffer_float');
gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
gl.viewport(0, 0, SIDE, SIDE);
const programs = new Map();
const target = gl.createRenderbuffer();
gl.bindRenderbuffer(gl.RENDERBUFFER, target);
gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, SIDE, SIDE);
gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);

function link(fragment) {
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}

function bindTexture(unit, { width, height, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const size = bytes.length / width / height;
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  if (size === 16) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, new Float32Array(bytes.buffer));
  else gl.texImage2D(gl.TEXTURE_2D, 0, size === 2 ? gl.RG8 : gl.RGBA8, width, height, 0, size === 2 ? gl.RG : gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, size === 2 ? gl.LINEAR : gl.NEAREST);
}

/** What the fragment shader gives at each of the `points`: a position and a normal. */
export function shade({ fragment, uniforms, points }) {
  if (!programs.has(fragment)) programs.set(fragment, link(fragment));
  const program = programs.get(fragment);
  gl.useProgram(program);
  let units = 0;
  for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
    const { name, type } = gl.getActiveUniform(program, index);
    // spirv-cross puts numbers in a struct, and joins a sampler's name to a texture's.
    const value = uniforms[name.replace(/^.*\.|SPIRV_Cross_(Combined|DummySampler)/g, '')];
    const place = gl.getUniformLocation(program, name);
    if (!value) continue;
    if (type === gl.SAMPLER_2D) {
      bindTexture(++units, value);
      gl.uniform1i(place, units);
    } else gl[`uniform${value.length}${type === gl.INT ? 'i' : 'f'}v`](place, value);
  }
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(points.flat(2)), gl.STATIC_DRAW);
  for (const attribute of [0, 1]) {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribPointer(attribute, 3, gl.FLOAT, false, 24, 12 * attribute);
  }
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.drawArrays(gl.POINTS, 0, points.length);
  const pixels = new Float32Array(4 * SIDE * SIDE);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.FLOAT, pixels);
  return points.flatMap((_, index) => [...pixels.subarray(4 * index, 4 * index + 3)]);
}
