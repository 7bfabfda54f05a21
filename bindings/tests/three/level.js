// A field with an F-shaped wall and some pillars, away from the origin.
import * as THREE from 'three';

export const CENTER = new THREE.Vector3(120, 5, -60);

/** @returns {THREE.Group} */
export function buildLevel() {
  const level = new THREE.Group();
  level.position.copy(CENTER);
  const grass = new THREE.MeshStandardMaterial({ color: '#7fa65a' });
  const stone = new THREE.MeshStandardMaterial({ color: '#cfc3ac' });
  level.add(new THREE.Mesh(new THREE.PlaneGeometry(64, 40).rotateX(-Math.PI / 2), grass));
  for (const [x, z, width, depth] of [[-6, 0, 1, 24], [1, -11.5, 14, 1], [-1, -1, 10, 1]]) {
    const wall = new THREE.Mesh(new THREE.BoxGeometry(width, 3, depth), stone);
    wall.position.set(x, 1.5, z);
    level.add(wall);
  }
  const spots = [[13, 3], [18, -6], [9, 13], [20, 11], [-16, 8], [-20, -9]];
  const pillars = new THREE.InstancedMesh(new THREE.CylinderGeometry(0.9, 1, 4), stone, spots.length);
  spots.forEach(([x, z], index) => pillars.setMatrixAt(index, new THREE.Matrix4().makeTranslation(x, 2, z)));
  level.add(pillars);
  level.traverse((node) => (node.castShadow = node.receiveShadow = true));
  return level;
}
