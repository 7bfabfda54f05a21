// The thief, the guards and the door: plain Phaser, in pixels.
import Phaser from 'phaser';

/** Places in tiles.png. */
export const FRAMES = { door: 9, thief: 10, guard: 11, gem: 12 };
/** Pixels a second. */
const [THIEF_SPEED, GUARD_SPEED] = [62, 26];
/** Radians a second. */
const [THIEF_TURN, GUARD_TURN] = [14, 2.2];
/** Pixels from which a door opens, and within which the pointer is reached. */
const [DOOR_REACH, POINTER_REACH] = [20, 4];

export class Thief extends Phaser.Physics.Arcade.Image {
  /**
   * @param {Phaser.Scene} scene
   * @param {{x: number, y: number}} start
   */
  constructor(scene, { x, y }) {
    super(scene, x, y, 'tiles', FRAMES.thief);
    scene.physics.add.existing(scene.add.existing(this));
    this.setBodySize(9, 9).setAngle(-90);
    this.keys = scene.input.keyboard.addKeys('W,A,S,D,UP,LEFT,DOWN,RIGHT');
  }

  /** @param {number} seconds */
  steer(seconds) {
    const held = (...names) => Number(names.some((name) => this.keys[name].isDown));
    const way = new Phaser.Math.Vector2(held('D', 'RIGHT') - held('A', 'LEFT'), held('S', 'DOWN') - held('W', 'UP'));
    const pointer = this.scene.input.activePointer;
    if (pointer.isDown) {
      const goal = pointer.positionToCamera(this.scene.cameras.main);
      if (goal.distance(this) > POINTER_REACH) way.copy(goal).subtract(this);
    }
    way.setLength(THIEF_SPEED);
    this.setVelocity(way.x, way.y);
    if (way.length() > 0) this.rotation = Phaser.Math.Angle.RotateTo(this.rotation, way.angle(), THIEF_TURN * seconds);
  }
}

export class Guard extends Phaser.GameObjects.Image {
  /**
   * @param {Phaser.Scene} scene
   * @param {Phaser.Types.Tilemaps.TiledObject} patrol A polyline, which it walks as a loop.
   */
  constructor(scene, { id, x, y, polyline }) {
    super(scene, x, y, 'tiles', FRAMES.guard);
    scene.add.existing(this);
    this.id = id;
    this.route = polyline.map((point) => new Phaser.Math.Vector2(x + point.x, y + point.y));
    this.rotation = Phaser.Math.Angle.BetweenPoints(this, this.route[1]);
  }

  /**
   * Turns on the spot at each corner, and then walks on.
   * @param {number} seconds
   */
  patrol(seconds) {
    const way = this.route[0].clone().subtract(this);
    if (way.length() < 0.01) return void this.route.push(this.route.shift());
    if (this.face(this.route[0], seconds)) this.copyPosition(way.limit(GUARD_SPEED * seconds).add(this));
  }

  /**
   * Turns towards a point, and says whether it faces it now.
   * @param {{x: number, y: number}} point
   * @param {number} seconds
   */
  face(point, seconds) {
    const left = Phaser.Math.Angle.Wrap(Phaser.Math.Angle.BetweenPoints(this, point) - this.rotation);
    this.rotation += Phaser.Math.Clamp(left, -GUARD_TURN * seconds, GUARD_TURN * seconds);
    return Math.abs(left) <= GUARD_TURN * seconds;
  }
}

export class Door extends Phaser.GameObjects.Image {
  isOpen = false;

  /**
   * @param {Phaser.Scene} scene
   * @param {Phaser.Types.Tilemaps.TiledObject} line It runs down from the hinge.
   */
  constructor(scene, { name, x, y }) {
    super(scene, x, y, 'tiles', FRAMES.door);
    scene.add.existing(this).setName(name).setOrigin(0.5, 0);
    this.middle = this.getCenter();
  }

  /**
   * Opens while someone is near, and says whether that has just changed.
   * @param {{x: number, y: number}} visitor
   */
  swingFor(visitor) {
    if (this.isOpen === this.middle.distance(visitor) < DOOR_REACH) return false;
    this.isOpen = !this.isOpen;
    this.scene.tweens.add({ targets: this, angle: this.isOpen ? -90 : 0, duration: 150 });
    return true;
  }
}
