// The scene, the camera and the pointer. Nothing here knows of fog.
import * as THREE from 'three';
import { MapControls } from 'three/addons/controls/MapControls.js';
import { CENTER, heightAt } from './level.js';

/** @import { Point } from 'fogline' */
/** @import { Soldier } from './match.js' */

const TEAM_COLORS = ['#2f7dff', '#ff3b30', '#ffd21f'].map((style) => new THREE.Color(style));
/** Pixels that the pointer may move in a click. */
const CLICK_SLACK = 6;

export class View {
  renderer = new THREE.WebGLRenderer({ antialias: true });
  camera = new THREE.PerspectiveCamera(40, 1, 5, 3000);
  scene = new THREE.Scene();

  /**
   * @param {THREE.Object3D} level
   * @param {number} soldiers The most that are drawn.
   * @param {(place: Point) => void} onClick
   */
  constructor(level, soldiers, onClick) {
    const body = new THREE.CapsuleGeometry(0.9, 1.4, 2, 6).translate(0, 1.6, 0);
    this.army = new THREE.InstancedMesh(body, new THREE.MeshLambertMaterial(), soldiers);
    this.army.frustumCulled = false;
    const sun = new THREE.DirectionalLight('#fff2dd', 2.4);
    sun.position.set(-3, 3, 2);
    this.scene.add(level, this.army, sun, new THREE.HemisphereLight('#cfe0ff', '#554433', 1));

    const canvas = document.body.appendChild(this.renderer.domElement);
    const controls = Object.assign(new MapControls(this.camera, canvas), { minDistance: 40, maxDistance: 1200, maxPolarAngle: 1.2 });
    controls.target.set(CENTER.x, 0, CENTER.z + 85);
    this.camera.position.set(0, 270, 170).add(controls.target);
    controls.update();
    addEventListener('resize', () => this.#resize());
    this.#resize();

    const pressed = new THREE.Vector2();
    canvas.addEventListener('pointerdown', ({ clientX, clientY }) => pressed.set(clientX, clientY));
    canvas.addEventListener('click', ({ clientX, clientY }) => {
      if (Math.hypot(clientX - pressed.x, clientY - pressed.y) > CLICK_SLACK) return;
      const raycaster = new THREE.Raycaster();
      raycaster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), this.camera);
      const [hit] = raycaster.intersectObject(level);
      if (hit) onClick(hit.point);
    });
  }

  /** @param {Soldier[]} soldiers Those to be shown. */
  draw(soldiers) {
    const { army } = this;
    const matrix = new THREE.Matrix4();
    soldiers.forEach((soldier, index) => {
      army.setMatrixAt(index, matrix.makeTranslation(soldier.x, heightAt(soldier), soldier.z));
      army.setColorAt(index, TEAM_COLORS[soldier.team]);
    });
    army.count = soldiers.length;
    for (const attribute of [army.instanceMatrix, army.instanceColor]) if (attribute) attribute.needsUpdate = true;
    this.renderer.render(this.scene, this.camera);
  }

  #resize() {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }
}
