import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import { createInsertion, detectLineEnd } from '../../base/span.ts';
import { getHeaderTag } from '../../directives/headers/header-tag.ts';
import type { Header } from '../../directives/headers/header.ts';
import {
  findInheritMode,
  getEffectiveHeaders,
  type NginxBlock,
} from '../../directives/headers/syntax/nginx.ts';
import { getOuterSpan } from '../../directives/headers/syntax/statement.ts';
import { defineCheck } from '../check.ts';
import { MAX_DIAGNOSTICS_PER_CHECK } from '../diagnostic.ts';

/** A block with one of these serves no page, or may repeat the header in another file. */
const EXEMPTING_STATEMENTS = ['return', 'internal', 'deny', 'include'];

export const droppedHeader = defineCheck({
  id: 'dropped-header',
  meta: {
    target: 'page',
    severity: 'warning',
    description: 'An `add_header` in a nested nginx block discards the inherited `X-Robots-Tag`.',
  },
  *run({ page: { config, text } }) {
    if (config?.syntax !== 'nginx') return;
    const lineEnd = detectLineEnd(text);
    for (const block of config.blocks.filter(mayDropHeaders).slice(0, 10 * MAX_DIAGNOSTICS_PER_CHECK)) {
      const words = block.statements.get('add_header')?.words;
      const header = getEffectiveHeaders(block.parent).find(isRestriction);
      if (!words || !header) continue;
      const span = getOuterSpan(words[0], words.at(-1));
      const isAlways = /^\s+always\b/.test(text.slice(header.end, header.end + 100));
      const statement = `add_header ${text.slice(header.start, header.end)}${isAlways ? ' always' : ''};`;
      const indent = /[\r\n]([ \t]*)$/.exec(text.slice(Math.max(0, span.start - 100), span.start))?.[1];
      yield {
        span,
        message: t(
          'nginx does not send {0} from this block: any `add_header` here discards all inherited ones. Repeat it here.',
          formatCodeSpan(`X-Robots-Tag: ${header.value.text}`),
        ),
        related: [{ span: header, message: t('The header that is discarded') }],
        fixes: () => [
          {
            title: t('Repeat the header in this block'),
            edits: [createInsertion(span.start, statement + (indent === undefined ? ' ' : lineEnd + indent))],
            changes: 'indexing',
            manual: true,
          },
        ],
      };
    }
  },
});

function mayDropHeaders(block: NginxBlock): boolean {
  const { headers, statements } = block;
  return (
    headers.length === 0 &&
    statements.has('add_header') &&
    (findInheritMode(block) ?? 'on') === 'on' &&
    !EXEMPTING_STATEMENTS.some((name) => statements.has(name))
  );
}

/** Losing `index` or `all` changes nothing. */
function isRestriction(header: Header): boolean {
  const { content, directives } = getHeaderTag(header);
  return !content || directives.some(({ key }) => !/^(?:all|index|follow)$/.test(key));
}
