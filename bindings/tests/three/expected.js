// What village.js and house.js must find, under any renderer.
import assert from 'node:assert/strict';

export function checkVillage({ first, later, edited }) {
  const hidden = { behind: 'dark', floor: 'dark', innerWall: 'dark', yard: 'dark', crate: 'dark', shed: 'dark', tower: 'dark' };
  assert.deepEqual(first, { ...hidden, roof: 'lit', farWall: 'lit', canopy: 'lit' });
  assert.deepEqual(later, { ...hidden, roof: 'dim', farWall: 'dim', canopy: 'dim' });
  assert.deepEqual([edited.roof, edited.floor, edited.tower, edited.shed], ['lit', 'dark', 'lit', 'dark']);
}

export function checkHouse({ three, ramp }) {
  assert.deepEqual(three, {
    downstairs: ['downstairs lit', 'ceiling lit', 'lowerWall lit'],
    upstairs: ['upstairs lit', 'upperWall lit'],
    bridge: ['facade lit', 'bridge lit'],
    road: ['facade lit', 'road lit'],
  });
  assert.ok(Math.min(...ramp) >= 250, `the ramp has a seam: ${ramp}`);
}
