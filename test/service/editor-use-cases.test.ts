import assert from 'node:assert/strict';
import { localize, toEnglish } from '../../server/src/base/message.ts';
import { createTestService, ROOT } from '../support/checking.ts';

const createGenerator = (disallow) => `import { paths } from '../paths';
export default async () => ({ rules: [
  { userAgent: '*', disallow: ${disallow} },
  { userAgent: 'GPTBot', disallow: '/' },
] });`;

async function request(useCase, disallow, params) {
  const service = createTestService({
    'app/robots.ts': createGenerator(disallow),
    'paths.ts': "\n\n\n\nexport const paths = ['/imported'];",
  });
  return localize(
    await service.editor[useCase]({ uri: `${ROOT}app/robots.ts`, crawlers: [], ...params }),
    toEnglish,
  );
}

const CONDITIONAL = "process.env.SALE ? '/a' : '/b'";
const UNKNOWN = 'await loadPaths()';

describe('Test URL on a generator', () => {
  const getRows = async (disallow, crawler = 'Googlebot') =>
    (await request('testUrl', disallow, { url: '/a' })).rows.filter(({ crawlers }) =>
      crawlers.includes(crawler),
    );

  it('gives the line of the source', async () => {
    const [{ allowed, reason, range, variant }] = await getRows("'/a'");
    assert.deepEqual(
      [allowed, reason, range.start.line, variant],
      [false, 'Disallow: /a (line 3)', 2, undefined],
    );
  });

  it('has a row for each variant, only where they disagree', async () => {
    const rows = await getRows(CONDITIONAL);
    assert.deepEqual(rows.map(({ allowed }) => allowed).sort(), [false, true]);
    assert.equal((await getRows(CONDITIONAL, 'GPTBot')).length, 1);
    for (const { allowed, variant } of rows) {
      const { markdown } = await request('explainUrl', CONDITIONAL, {
        url: '/a',
        crawler: 'Googlebot',
        variant,
      });
      assert.match(markdown, allowed ? /is allowed for[^]*SALE/ : /is blocked for[^]*SALE/);
    }
  });

  it('has no verdict where a value is unknown', async () => {
    const [{ allowed, reason }] = await getRows(UNKNOWN);
    assert.equal(allowed, null);
    assert.match(reason, /loadPaths.* on line 3 cannot be evaluated/);
  });

  it('explains a rule in the file that it is imported from', async () => {
    const { uri, range } = await request('explainUrl', 'paths', { url: '/imported', crawler: 'Googlebot' });
    assert.deepEqual([uri, range.start.line], [`${ROOT}paths.ts`, 4]);
  });

  it('notes a misspelt crawler', async () =>
    assert.match(
      (await request('testUrl', "'/a'", { url: '/a', crawlers: ['GPT-Bot'] })).notes.join(),
      /Did you mean `GPTBot`/,
    ));
});

describe('Compare on a generator', () => {
  const compare = (disallow, base) => request('compare', disallow, { base });

  it('evaluates an earlier version of it', async () => {
    const { summary, sections } = await compare(CONDITIONAL, { text: createGenerator("'/b'") });
    assert.match(summary, /^1 path newly blocked, 1 path newly allowed/);
    assert.match(sections[0].changes[0].detail, / if `.*SALE/);
  });

  it('takes a response as served text', async () => {
    const text = 'User-agent: *\nDisallow: /a\n\nUser-agent: GPTBot\nDisallow: /\n';
    assert.match((await compare("'/a'", { text, status: 200 })).summary, /^no change/);
  });

  it('does not say "no change" about an unknown value', async () => {
    const { summary, notes } = await compare(UNKNOWN, { text: createGenerator(UNKNOWN) });
    assert.equal(summary, 'unknown');
    assert.match(notes.join(), /cannot be evaluated/);
  });
});

describe('Show Access by Crawler on a generator', () => {
  async function getAccess(disallow) {
    const crawlers = (await request('getCrawlerOverview', disallow)).purposes.flatMap(
      (purpose) => purpose.crawlers,
    );
    return ['Googlebot', 'GPTBot'].map((name) => {
      const { access, description } = crawlers.find((crawler) => crawler.name === name);
      return `${access}: ${description}`;
    });
  }

  it('gives the group with its line in the source', async () =>
    assert.deepEqual(await getAccess("'/a'"), [
      'partial: open except 1 path · group *, line 3',
      'blocked: blocked · group GPTBot, line 4',
    ]));

  it('names each variant where they disagree', async () =>
    assert.match((await getAccess("process.env.SALE ? '/' : '/b'"))[0], /^unknown: .*blocked if `[^!]*SALE/));

  it('is unknown only for the crawlers of an unknown value', async () =>
    assert.deepEqual(
      (await getAccess(UNKNOWN)).map((text) => text.split(':')[0]),
      ['unknown', 'blocked'],
    ));
});
