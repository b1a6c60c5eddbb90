import assert from 'node:assert/strict';
import { createTestService, ROOT } from '../../support/checking.ts';

/** The variant and the exception count of each row for Googlebot. */
async function summarizeTemplate(rules) {
  const { rows } = await createTestService({ 'robots.txt.j2': `User-agent: *\n${rules}\n` }).summarizeRobots({
    robots: { kind: 'file', uri: `${ROOT}robots.txt.j2` },
    crawlers: ['Googlebot'],
  });
  return rows.map(({ variant, exceptionCount }) => [variant, exceptionCount]);
}

describe('the summary of a generator', () => {
  it('has a row for each variant if their exception counts differ', async () =>
    assert.deepEqual(await summarizeTemplate('Disallow: /a\n{% if b %}Disallow: /b{% endif %}'), [
      ['!b', 1],
      ['b', 2],
    ]));

  it('has one row if the variants agree', async () =>
    assert.deepEqual(await summarizeTemplate('Disallow: {% if b %}/b{% else %}/a{% endif %}'), [
      [undefined, 1],
    ]));
});
