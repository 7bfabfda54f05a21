import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Pacing } from '../../web/core/pacing.js';

/** Ten seconds at 60 Hz on a GPU that takes `cost` a frame, in a browser that reports every `lag` ms, or at once. */
function run(cost, lag) {
  const pacing = new Pacing();
  let [frames, frameMs, free, longestWait, costs, queue] = [0, 1000, 0, 0, [], []];
  for (let now = 0; now < 10_000; now += 1000 / 60) {
    const looked = lag ? Math.floor(now / lag) * lag : now;
    for (const { began, done } of queue) if (done <= looked) frameMs = (lag ? looked : done) - began;
    queue = queue.filter(({ done }) => done > looked);
    if (!pacing.allows(now, { inFlight: queue.length, frameMs, lag })) continue;
    pacing.submitted(now);
    free = Math.max(free, now) + cost;
    queue.push({ began: now, done: free });
    frames += 1;
    longestWait = Math.max(longestWait, free - now);
    costs = [...costs, pacing.cost({ frameMs, lag })];
  }
  return { rate: frames / 10, longestWait, cost: costs.sort((a, b) => a - b)[costs.length >> 1] };
}

test('a quick GPU draws at the display’s rate, however late its work is reported', () => {
  for (const lag of [0, 100]) {
    const { rate, cost } = run(4, lag);
    assert.ok(rate > 55 && cost < 18, `${lag}: ${rate} frames a second, at ${cost} ms`);
  }
});

test('a slow GPU gets no queue of frames, and is seen to be slow', () => {
  for (const [slow, lag] of [[150, 0], [150, 100], [400, 100]]) {
    const { longestWait, cost } = run(slow, lag);
    assert.ok(longestWait <= 2 * slow && cost > 45, `${slow} ${lag}: waits ${longestWait} ms, at ${cost} ms`);
  }
});
