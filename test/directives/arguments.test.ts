import assert from 'node:assert/strict';
import { parseDate } from '../../server/src/directives/arguments.ts';

describe('parseDate', () => {
  for (const [text, expected] of [
    ['20200625', '2020-06-25T00:00:00'],
    ['20200625T150000Z', '2020-06-25T15:00:00'],
    ['2020-06-25T15:00+02', '2020-06-25T13:00:00'],
    ['2020/6/25 3:30 pm GMT-0130', '2020-06-25T17:00:00'],
    ['25 Jun 2020 15:00:00 CET', '2020-06-25T14:00:00'],
    ['Friday, 25-Jun-10 15:00:00 PST', '2010-06-25T23:00:00'],
    ['June 25, 2020 12:05 AM', '2020-06-25T00:05:00'],
    ['Thu Jun 25 15:00:09 2020', '2020-06-25T15:00:09'],
    ['2020-02-30', undefined],
    ['2020-13-01', undefined],
    ['soon 1', undefined],
  ])
    it(`reads ${text} as ${expected}`, () =>
      assert.equal(parseDate(text), expected && Date.parse(`${expected}Z`)));
});
