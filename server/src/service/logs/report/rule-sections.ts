import { truncateText } from '../../../base/format-text.ts';
import { t, type Message } from '../../../base/message.ts';
import { GOOGLEBOT } from '../../../catalog/crawler-lookup.ts';
import { formatDirective, type Line } from '../../../robots/syntax/lines.ts';
import type { ReportBlock, ReportTable } from '../../report/report.ts';
import { sortByHitCount } from '../hit-counts.ts';
import { getSourceLineNumber } from '../log-rows.ts';
import type { Replay } from '../replay.ts';
import { createCodeCell, formatOptionalDate } from './log-table.ts';

const MAX_RULE_ROW_COUNT = 200;

export function describeUnusedRules(): Message {
  return t(
    'No hits is no reason to delete a rule: a Disallow without hits is usually being obeyed, and names such as Google-Extended never appear in a log.',
  );
}

export function createRuleSections(replay: Replay): ReportBlock[] {
  // An empty rule matches nothing by definition.
  const rules = sortByHitCount(replay.rules.filter(([line]) => line.value !== ''));
  const createRuleSection = (heading: Message, hasHits: boolean, explanation?: Message): ReportBlock[] => {
    const selected = rules.filter(([, { hitCount }]) => hitCount > 0 === hasHits);
    if (selected.length === 0) return [];
    const omittedCount = selected.length - MAX_RULE_ROW_COUNT;
    const texts = [
      explanation,
      omittedCount > 0 && t('Rules that are not listed here: {0}. The CSV by rule has all.', omittedCount),
    ];
    return [
      { kind: 'heading', text: heading },
      ...texts.flatMap((text): ReportBlock[] => (text ? [{ kind: 'paragraph', tone: 'muted', text }] : [])),
      createRuleTable(replay, selected.slice(0, MAX_RULE_ROW_COUNT), hasHits),
    ];
  };
  return [
    ...createRuleSection(t('Rules with hits'), true),
    ...createRuleSection(t('Rules without hits'), false, describeUnusedRules()),
  ];
}

export function createRuleTable(replay: Replay, rules: Replay['rules'], hasCounts = true): ReportTable {
  const view = replay.variant.robotsFile.robots.getCrawlerView(GOOGLEBOT);
  const describeGroup = (line: Line): Message => {
    const [first, ...others] = view.findGroup(line)?.agents ?? [];
    return truncateText(first?.value ?? '', 40) + (others.length > 0 ? ` (+${others.length})` : '');
  };
  return {
    kind: 'table',
    columns: [t('Line'), t('Group'), t('Rule'), ...(hasCounts ? [t('Hits'), t('Last seen')] : [])],
    rows: rules.map(([line, { hitCount, lastTime }]) => [
      getSourceLineNumber(replay, line),
      describeGroup(line),
      createCodeCell(formatDirective(line)),
      ...(hasCounts ? [hitCount, formatOptionalDate(lastTime)] : []),
    ]),
  };
}
