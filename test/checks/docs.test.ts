import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { checkIds, checks } from '../../server/src/checks/registry.ts';
import { checkProject, createTestService, getDiagnostics } from '../support/checking.ts';

const sections = readFileSync('docs/checks.md', 'utf8').split(/^### /m).slice(1);

const expand = (text) =>
  text
    .replace(/‹U\+(\w+)›/g, (_, hex) => String.fromCodePoint(parseInt(hex, 16)))
    .replace(/‹(\d+) × (.*?)›/g, (_, count, piece) => piece.replace('⏎', '\n').repeat(count));

/** `responses` maps a URL to a body, or to a status line and a Location header. */
async function auditResponses(responses) {
  const fetch = async ({ url }) => {
    const text = responses[url] ?? (/\/(?:robots\.txt)?$/.test(url) ? '' : 'HTTP/1.1 404');
    const [, status = 200, location] = /^HTTP\/1.1 (\d+)(?:.*\nLocation: (.*))?/.exec(text) ?? [];
    return {
      status: Number(status),
      headers: { location: location && [location] },
      body: Buffer.from(status === 200 ? text : ''),
    };
  };
  const { rows } = await createTestService({}, { fetch }).auditSite({ origin: 'https://example.com' });
  return rows.map(({ code }) => code);
}

async function getExampleCodes(section, label) {
  const blocks = [...section.matchAll(/^(Given|Wrong|Right)(?:, in `(.+)`)?:\n\n```.*\n([^]*?)```/gm)];
  assert.ok(
    blocks.some((block) => block[1] === label),
    `no example labelled ${label}`,
  );
  const files = Object.fromEntries(
    blocks
      .filter((block) => ['Given', label].includes(block[1]))
      .map(([, , name = 'robots.txt', text]) => [name, expand(text)]),
  );
  if (Object.keys(files).some((name) => name.startsWith('https:'))) return auditResponses(files);
  const status = /^HTTP\/1.1 (\d+)/.exec(files['robots.txt'])?.[1];
  if (status) return getDiagnostics('', 'robots.txt', { status: Number(status) }).map(({ code }) => code);
  return (await checkProject(files)).map((finding) => finding.split(' ')[1]);
}

describe('docs/checks.md', () => {
  const getSectionId = (section) => section.split('\n', 1)[0];

  it('has a section for each check', () =>
    assert.deepEqual(sections.map(getSectionId).sort(), [...checkIds].sort()));

  for (const { id, meta } of checks) {
    it(`${id}: starts with the description and default severity of the check`, () => {
      const paragraph = sections.find((section) => getSectionId(section) === id).split('\n\n')[1];
      assert.equal(paragraph, `${meta.description} Default severity: ${meta.severity}.`);
    });
  }

  for (const section of sections) {
    it(`${getSectionId(section)}: the wrong example fires, and the right one is clean`, async () => {
      assert.ok((await getExampleCodes(section, 'Wrong')).includes(getSectionId(section)));
      assert.deepEqual(await getExampleCodes(section, 'Right'), []);
    });
  }
});
