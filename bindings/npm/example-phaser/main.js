// A stealth game. The walls, the door and the bushes that decide who sees whom all come from the Tiled map.
import { bake, Game } from 'fogline';
import { FogCanvas, MapPixels, showInPhaser } from 'fogline/2d';
import Phaser from 'phaser';
import { Door, FRAMES, Guard, Thief } from './actors.js';

const [THIEVES, GUARDS] = [0, 1];
const THIEF_ID = 0;
/** Pixels. */
const [THIEF_RANGE, GUARD_RANGE, GEM_REACH] = [190, 84, 10];
/** Degrees. */
const GUARD_CONE = 70;
/** Seconds in a guard's sight that raise the alarm, and seconds in which it dies down. */
const [ALARM_RISE, ALARM_FALL] = [0.9, 2.5];
/** The map's pixels that fit the window's shorter side, at least. */
const VIEW = 190;

const [alarmBar, ending] = ['#alarm', '#ending'].map((id) => document.querySelector(id));

const map = await bake({ files: ['manor.tmj'] }, { range: 12, cellSize: 1 });
const pixels = new MapPixels(map);

class Manor extends Phaser.Scene {
  preload() {
    this.load.tilemapTiledJSON('manor', 'manor.tmj');
    this.load.spritesheet('tiles', 'tiles.png', { frameWidth: 16 });
  }

  create() {
    this.build(this.make.tilemap({ key: 'manor' }));
    this.alarm = 0;
    this.watchers = [];
    ending.hidden = true;

    this.sight = new Game(map, { resolution: 512, sigma: 0.1, offset: 0.7, look: 'desaturate', fogStrength: 0.88, memory: false, hysteresis: 0.1 });
    this.sight.setUnits([
      { id: THIEF_ID, team: THIEVES, ...pixels.poseOf(this.thief), range: pixels.metres(THIEF_RANGE) },
      ...this.guards.map((guard) => ({ id: guard.id, team: GUARDS, ...pixels.poseOf(guard), range: pixels.metres(GUARD_RANGE), angle: GUARD_CONE })),
    ]);
    showInPhaser(this, new FogCanvas(this.sight, pixels, { viewpoint: THIEVES }));
    this.events.once('shutdown', () => this.sight.free());
  }

  /** @param {Phaser.Tilemaps.Tilemap} tilemap */
  build(tilemap) {
    const tiles = tilemap.addTilesetImage('tiles');
    const spawns = (name) => tilemap.filterObjects('Spawns', (object) => object.name === name);
    tilemap.createLayer('Ground', tiles);
    this.cones = this.add.graphics();
    this.walls = tilemap.createLayer('Walls', tiles).setCollisionByExclusion([-1]);
    tilemap.createLayer('Plants', tiles);
    this.door = new Door(this, tilemap.getObjectLayer('Doors').objects[0]);
    this.gem = this.add.image(0, 0, 'tiles', FRAMES.gem).copyPosition(spawns('gem')[0]);
    this.tweens.add({ targets: this.gem, scale: 1.2, duration: 700, yoyo: true, repeat: -1, ease: 'Sine.inOut' });
    this.guards = spawns('patrol').map((patrol) => new Guard(this, patrol));
    this.thief = new Thief(this, spawns('thief')[0]);
    this.physics.add.collider(this.thief, this.walls);
    this.cameras.main.startFollow(this.thief);
  }

  /** @type {(time: number, milliseconds: number) => void} */
  update(time, milliseconds) {
    const seconds = milliseconds / 1000;
    this.cameras.main.setZoom(Math.max(1, Math.floor(Math.min(this.scale.width, this.scale.height) / VIEW)));
    if (ending.hidden) this.play(seconds);

    this.sight.moveUnit(THIEF_ID, pixels.poseOf(this.thief));
    for (const guard of this.guards) this.sight.moveUnit(guard.id, pixels.poseOf(guard));
    if (this.sight.update(seconds)) this.look();
  }

  /** @param {number} seconds */
  play(seconds) {
    this.thief.steer(seconds);
    for (const guard of this.guards) {
      if (this.watchers.includes(guard.id)) guard.face(this.thief, seconds);
      else guard.patrol(seconds);
    }
    if (this.door.swingFor(this.thief)) this.sight.setDoor(this.door.name, this.door.isOpen);

    this.alarm = Phaser.Math.Clamp(this.alarm + seconds / (this.watchers.length > 0 ? ALARM_RISE : -ALARM_FALL), 0, 1);
    alarmBar.value = this.alarm;
    if (this.alarm === 1) this.end('Caught!');
    else if (Phaser.Math.Distance.BetweenPoints(this.thief, this.gem) < GEM_REACH) this.end('The emerald is yours!');
  }

  /** Shows the guards that the thief sees, each with its cone. */
  look() {
    this.watchers = this.sight.seenBy(THIEF_ID);
    this.cones.clear();
    for (const guard of this.guards) {
      guard.visible = this.sight.isVisible(THIEVES, guard.id);
      if (!guard.visible) continue;
      this.cones.fillStyle(this.watchers.includes(guard.id) ? 0xff3030 : 0xffe680, 0.4);
      for (const polygon of pixels.polygonsOf(this.sight.outline(guard.id))) this.cones.fillPoints(polygon, true);
    }
  }

  /** @param {string} headline */
  end(headline) {
    this.thief.setVelocity(0);
    ending.querySelector('h1').textContent = headline;
    ending.hidden = false;
    this.input.once('pointerdown', () => this.scene.restart());
    this.input.keyboard.once('keydown-SPACE', () => this.scene.restart());
  }
}

// On `window` for the console, and for the tests.
window.example = new Phaser.Game({
  scene: Manor,
  pixelArt: true,
  backgroundColor: '#060810',
  scale: { mode: Phaser.Scale.RESIZE },
  physics: { default: 'arcade' },
  audio: { noAudio: true },
});
