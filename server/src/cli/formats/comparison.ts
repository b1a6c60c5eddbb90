import { formatCodeSpan, replaceControlCharacters } from '../../base/format-text.ts';
import { concat, t, type Message } from '../../base/message.ts';
import { createNote, createUnreadNotice, isComplete, type Notice } from '../../base/notice.ts';
import type { ChangeGroup, Comparison, PathChange } from '../../robots/analysis/compare.ts';
import {
  describeCrawlers,
  describeFieldChange,
  describeForVariant,
  describeRule,
  flattenChanges,
  hasChanges,
  MAX_CHANGE_COUNT,
  summarizeComparison,
  type DiffResult,
} from '../../service/comparison/diff-robots.ts';
import { formatInline } from '../../service/report/render-markdown.ts';
import type { CommandResult } from '../context.ts';
import type { Terminal } from '../terminal.ts';

export type DiffFormat = 'text' | 'json' | 'markdown';

/** A result, or one block of a streamed result. Only the last block has `conclusion`. */
interface DiffView {
  readonly groups: readonly ChangeGroup[];
  readonly fields?: Comparison['fields'];
  /** The paths are the user's URLs, not examples. */
  readonly isList: boolean;
  /** Another block precedes it. */
  readonly isContinued?: boolean;
  readonly conclusion?: Message;
  readonly notices?: readonly Notice[];
}

const MAX_NAME_COUNT = 30;

export async function writeComparison(
  terminal: Terminal,
  result: DiffResult,
  format: DiffFormat,
): Promise<CommandResult> {
  const { comparison } = result;
  const notices = [...result.notices];
  const isFound = hasChanges(comparison);
  if (format === 'json') {
    const { changes, complete } = flattenChanges(comparison);
    await terminal.writeJson(changes);
    notices.push(...comparison.fields.map((change) => createNote(describeFieldChange(change))));
    if (comparison.complete && !complete)
      notices.push(
        createUnreadNotice(
          t(
            'The result was cut off at the limit of {0} rows. Name fewer crawlers with --crawler.',
            MAX_CHANGE_COUNT,
          ),
        ),
      );
  } else {
    const conclusion =
      !isFound && comparison.complete && !isComplete(result)
        ? t('unknown, because some input was not read')
        : summarizeComparison({ ...comparison, complete: isComplete(result) });
    await writeDiffView(terminal, { ...comparison, isList: false, conclusion, notices }, format);
  }
  return { notices, isFound };
}

export function writeDiffView(
  terminal: Terminal,
  view: DiffView,
  format: 'text' | 'markdown',
): Promise<void> {
  const paragraphs = (format === 'markdown' ? formatAsMarkdown(view, terminal) : formatAsText(view, terminal))
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(terminal.translate).join('\n'));
  return terminal.write(`${view.isContinued ? '\n' : ''}${paragraphs.join('\n\n')}\n`);
}

function formatAsText(
  { groups, fields = [], conclusion, notices = [] }: DiffView,
  terminal: Terminal,
): Message[][] {
  const { colorizeText, translate } = terminal;
  const sections = groups.map(({ crawlers, changes }) => [
    colorizeText('bold', translate(describeCrawlers(crawlers, replaceControlCharacters, MAX_NAME_COUNT))),
    ...changes.flatMap((change) => [
      `  ${colorizeText(change.allowed ? 'green' : 'red', translate(getChangeLabel(change)))}  ${replaceControlCharacters(change.url)}${translate(formatHitCount(change))}`,
      colorizeText(
        'dim',
        translate(concat`    ${describeRule(change.before)} → ${describeRule(change.after)}`),
      ),
    ]),
  ]);
  return [
    ...sections,
    fields.map(describeFieldChange),
    conclusion === undefined
      ? []
      : [concat`robots.txt: ${conclusion}`, ...terminal.formatResultNotices(notices)],
  ];
}

function formatAsMarkdown(view: DiffView, terminal: Terminal): Message[][] {
  const { groups, fields = [], isList, isContinued, conclusion, notices = [] } = view;
  const { translate } = terminal;
  const formatRow = (cells: readonly Message[]): string =>
    `| ${cells.map((cell) => translate(cell).replace(/(\\*)\|/g, '$1$1\\|')).join(' | ')} |`;
  const sections = groups.map(({ crawlers, changes }) => [
    concat`**${describeCrawlers(crawlers, (name) => formatCodeSpan(name), MAX_NAME_COUNT)}**`,
    '',
    formatRow([t('Change'), isList ? t('URL') : t('Example path'), t('Before'), t('After')]),
    '|---|---|---|---|',
    ...changes.map((change) =>
      formatRow([
        getChangeLabel(change),
        concat`${formatCodeSpan(change.url, Infinity)}${formatHitCount(change)}`,
        describeRule(change.before),
        describeRule(change.after),
      ]),
    ),
  ]);
  const summary = [
    conclusion === undefined ? [] : [concat`### robots.txt: ${conclusion}`],
    terminal.formatNotices(notices).map((notice) => `> - ${formatInline(notice, translate)}`),
  ];
  const fieldList = fields.map((change) => concat`- ${describeFieldChange(change)}`);
  return isContinued ? [...sections, ...summary] : [...summary, ...sections, fieldList];
}

function formatHitCount({ hitCount }: PathChange): Message {
  if (hitCount === undefined) return '';
  return concat` (${hitCount === 1 ? t('1 hit') : t('{0} hits', hitCount)})`;
}

function getChangeLabel({ allowed, variant }: PathChange): Message {
  return describeForVariant(allowed ? t('newly allowed') : t('newly blocked'), variant);
}
