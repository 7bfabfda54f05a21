// Keeps a `FogCanvas` on show in a Phaser scene. It needs nothing of Phaser but the scene that it is given.
import { FogCanvas } from './2d-canvas.js';
import { refusal } from './lines.js';

/** @import { Canvas } from './2d-canvas.js' */

/** Phaser's `Textures.FilterMode.LINEAR` and `BlendModes.SATURATION`. */
const [LINEAR, SATURATION] = [0, 14];
/** Above the depths of a game that sorts its sprites by y. */
const USUAL_DEPTH = 1_000_000;

/** WebGL has no `saturation` blend, so this draws the grey of what is under it, as strongly as the mask says. */
const DRAIN_SHADER = `
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D mask;
uniform sampler2D under;
uniform vec2 size;
varying vec2 outTexCoord;
void main() {
  vec4 color = texture2D(under, gl_FragCoord.xy / size);
  float grey = pow(dot(pow(color.rgb, vec3(2.2)), vec3(0.2126, 0.7152, 0.0722)), 1.0 / 2.2);
  gl_FragColor = vec4(vec3(grey), color.a) * texture2D(mask, outTexCoord).a;
}`;

let texturesMade = 0;
const newKey = () => `fogline-${texturesMade++}`;

/**
 * Uploads a canvas, with smoothing even in a `pixelArt` game, and without the wrapping that Phaser gives some sizes.
 * @type {(scene: any, texture: any, canvas: Canvas) => void}
 */
function upload({ renderer: { gl } }, { source: [{ glTexture, flipY }] }, canvas) {
  if (gl) glTexture.update(canvas, canvas.width, canvas.height, flipY, gl.CLAMP_TO_EDGE, gl.CLAMP_TO_EDGE, gl.LINEAR, gl.LINEAR, gl.RGBA);
}

/**
 * The objects that drain the colour of all that is drawn before them, where the texture `key` says.
 * @type {(scene: any, key: string) => any[]}
 */
function addDrain(scene, key) {
  if (!scene.renderer.gl) return [scene.add.image(0, 0, key).setBlendMode(SATURATION)];
  if (!scene.add.captureFrame) {
    console.warn("Fogline: the look desaturate needs Phaser 4 or Phaser's canvas renderer, so this fog only darkens.");
    return [];
  }
  const under = newKey();
  /** @type {(set: (name: string, value: unknown) => void, target: {width: number, height: number}) => void} */
  const setupUniforms = (set, { width, height }) => set('size', [width, height]);
  const config = { name: 'FoglineDrain', fragmentSource: DRAIN_SHADER, initialUniforms: { mask: 0, under: 1 }, setupUniforms };
  return [scene.add.captureFrame(under), scene.add.shader(config, 0, 0, 1, 1, [key, under])];
}

/**
 * Adds the textures and objects for the fog as it is now.
 * @param {any} scene
 * @param {FogCanvas} fog
 * @param {number} depth
 */
function addObjects(scene, fog, depth) {
  const canvases = [fog.greyCanvas, fog.canvas].filter((canvas) => canvas !== undefined);
  const textures = canvases.map((canvas) => scene.textures.addImage(newKey(), canvas));
  for (const texture of textures) texture.setFilter(LINEAR);
  const objects = [...(fog.greyCanvas ? addDrain(scene, textures[0].key) : []), scene.add.image(0, 0, textures.at(-1).key)];
  for (const object of objects) object.setDepth(depth).setOrigin?.(0).setPosition(fog.x, fog.y).setDisplaySize(fog.width, fog.height);
  return {
    objects,
    upload: () => textures.forEach((texture, index) => upload(scene, texture, canvases[index])),
    remove: () => [...objects, ...textures].forEach((made) => made.destroy()),
  };
}

/** What the objects were made for. @param {FogCanvas} fog */
const shapeOf = ({ x, y, width, height, canvas, greyCanvas }) => [x, y, width, height, canvas.width, canvas.height, !greyCanvas].join();

/**
 * Draws fog in a scene, in any look, and updates it before each frame until the scene ends. Gives a function that removes it sooner.
 * @param {object} phaserScene
 * @param {FogCanvas} fog
 * @param {{depth?: number, hiddenFrom?: object[]}} [options] The fog covers all of lower `depth`; by default that is a million.
 *   `hiddenFrom` are cameras that must not draw it, such as one for the interface.
 * @returns {() => void}
 */
export function showInPhaser(phaserScene, fog, { depth = USUAL_DEPTH, hiddenFrom = [] } = {}) {
  const scene = Object(phaserScene);
  if (!scene.add || !scene.cameras?.main) throw refusal('showInPhaser: scene', 'a Phaser scene that has started, as `this` is in create()', phaserScene);
  if (!(fog instanceof FogCanvas)) throw refusal('showInPhaser: fog', 'a FogCanvas', fog);
  /** @type {ReturnType<typeof addObjects> | undefined} */
  let shown;
  let shape = '';

  /** @type {(time: number, milliseconds: number) => void} */
  function update(_, milliseconds) {
    const cameras = scene.cameras.cameras.filter((/** @type {object} */ camera) => !hiddenFrom.includes(camera));
    fog.view = cameras.length === 1 && !cameras[0].rotation ? cameras[0].worldView : undefined;
    const hasChanged = fog.update(milliseconds / 1000);
    if (shape !== shapeOf(fog)) {
      shown?.remove();
      [shown, shape] = [addObjects(scene, fog, depth), shapeOf(fog)];
      for (const camera of hiddenFrom) Object(camera).ignore(shown.objects);
      shown.upload();
    } else if (hasChanged) {
      shown?.upload();
    }
    // Only a camera that draws to a texture can have its frame captured.
    if (fog.greyCanvas) for (const camera of cameras) camera.setForceComposite?.(true);
  }

  function remove() {
    scene.events.off('postupdate', update).off('shutdown', remove).off('destroy', remove);
    shown?.remove();
    shown = fog.view = undefined;
  }

  scene.events.on('postupdate', update).on('shutdown', remove).on('destroy', remove);
  update(0, 0);
  return remove;
}
