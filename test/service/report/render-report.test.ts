import assert from 'node:assert/strict';
import { formatCodeSpan } from '../../../server/src/base/format-text.ts';
import { t, toEnglish } from '../../../server/src/base/message.ts';
import { renderReport } from '../../../server/src/service/report/render-report.ts';
import { splitCodeSpans } from '../../../server/src/service/report/report.ts';

const render = (format, ...blocks) =>
  renderReport({ title: 'Title', blocks }, format, { translate: toEnglish });
const MARKUP = '<img src=x onerror=a> [a](https://example.com) `|`';

describe('renderReport', () => {
  it('escapes user text in every HTML block', () => {
    const html = render(
      'html',
      { kind: 'heading', text: MARKUP, badge: { text: MARKUP, tone: 'bad' } },
      { kind: 'paragraph', text: t('{0} more', formatCodeSpan(MARKUP)) },
      { kind: 'list', items: [MARKUP] },
      { kind: 'figures', items: [{ label: MARKUP, value: 1234 }] },
      { kind: 'table', columns: [MARKUP], rows: [[{ code: MARKUP }]] },
      {
        kind: 'chart',
        legend: { label: MARKUP, total: MARKUP, part: MARKUP },
        bars: [{ label: MARKUP, total: 2, part: 1 }],
      },
    );
    assert.doesNotMatch(html, /<img/);
    assert.match(
      html,
      /<p><code>&lt;img src=x onerror=a&gt; \[a\]\(https:\/\/example\.com\) `\|`<\/code> more<\/p>/,
    );
    assert.match(html, /<dd>1,234<\/dd>/);
  });

  it('escapes markup, links and cell separators in Markdown', () => {
    const markdown = render('markdown', {
      kind: 'table',
      columns: ['A', 'B', 'C'],
      rows: [['<b> [a](https://example.com)', { code: '/a|b' }, 3]],
    });
    assert.equal(
      markdown,
      '# Title\n\n| A | B | C |\n|---|---|--:|\n| \\<b\\> \\[a\\](https\\://example.com) | `/a\\|b` | 3 |\n',
    );
  });

  it('recovers the content of a code span', () => {
    for (const text of ['a', '`', 'a``b', ' a '])
      assert.deepEqual(splitCodeSpans(`x ${formatCodeSpan(text)} y`), ['x ', text, ' y']);
  });
});
