// What must hold for any fragment. A seeded test calls it, and so can a fuzzer:
//   npx --package @jazzer.js/core jazzer tests/web/link.fuzz.js --sync -- -max_total_time=300
import assert from 'node:assert/strict';
import { formatLink, parseLink } from '../../web/url/link.js';
import { FIELDS } from './fields.js';

export function fuzz(data) {
  const { link, problems } = parseLink(data.toString(), FIELDS);
  assert.ok(problems.length <= 7 && problems.every((problem) => problem.length < 300));
  for (const [key, value] of Object.entries(link.settings)) {
    const { kind, min, max, choices } = FIELDS.find((field) => field.key === key);
    if (min !== undefined) assert.ok(value >= min && value <= max, key);
    if (kind === 'integer') assert.ok(Number.isInteger(value), key);
    if (choices) assert.ok(choices.includes(value), key);
  }

  // What was accepted can be written, and reads back with no complaint.
  const written = formatLink(link, FIELDS);
  const again = parseLink(written, FIELDS);
  assert.deepEqual(again.problems, []);
  assert.deepEqual(again.link.settings, link.settings);
  assert.equal(formatLink(again.link, FIELDS), written);
}
