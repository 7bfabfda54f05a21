// A schema with one field of every kind, shaped as `fogline.fields()` gives them.
const field = (key, kind, usual, rest) => ({ key, kind, default: usual, label: key, group: '', help: '', ...rest });

export const FIELDS = [
  field('sigma', 'number', 0.6, { min: 0, max: 8 }),
  field('iterations', 'integer', 2, { min: 0, max: 10 }),
  field('range', 'number', 40, { min: 0, max: 2000 }),
  field('angle', 'number', 360, { min: 0, max: 360 }),
  field('near', 'number', 0, { min: 0, max: 2000 }),
  field('interpolate', 'switch', true),
  field('method', 'choice', 'baked', { choices: ['baked', 'live', 'traced', 'circle'] }),
  field('fogColor', 'color', '#10182c'),
  field('level', 'choice', 'hills', { choices: ['hills', 'town', 'dungeon'] }),
  field('map', 'text', ''),
  field('units', 'integer', null, { min: 0, max: 16384 }),
];
