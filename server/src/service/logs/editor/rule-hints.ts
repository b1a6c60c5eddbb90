import { getOrCreate } from '../../../base/collections.ts';
import { formatCodeSpan } from '../../../base/format-text.ts';
import { concat, joinMessages, t, type Message } from '../../../base/message.ts';
import type { Position } from '../../../base/span.ts';
import { runTaskAsync } from '../../../base/task.ts';
import { normalizeUri } from '../../../base/uri.ts';
import { getValueSpan, type Line } from '../../../robots/syntax/lines.ts';
import type { DocumentParams } from '../../input.ts';
import type { Workspace } from '../../workspace.ts';
import { formatDate } from '../bot-request.ts';
import { createHitCounts, HitCounts, sortByHitCount, TopCounter } from '../hit-counts.ts';
import { describeCaveats } from '../report/log-report.ts';
import { describeUnusedRules } from '../report/rule-sections.ts';
import type { Replay } from '../replay.ts';
import { findLatestSession, requireSession, type SessionParams } from './sessions.ts';

export interface RuleHint {
  readonly position: Position;
  readonly label: Message;
}

/** The rules that end at one position of a document. One expression of a generator can yield several. */
interface RuleSite {
  readonly position: Position;
  readonly replay: Replay;
  readonly rules: [Line, HitCounts][];
}

const MAX_LISTED_COUNT = 5;
const MAX_KEY_LENGTH = 70;

/** `uri` is the robots.txt, its generator, or a file that the generator imports. */
export async function getRuleHints(
  workspace: Workspace,
  params: SessionParams & DocumentParams,
  signal?: AbortSignal,
): Promise<RuleHint[]> {
  const session = requireSession(workspace, params);
  if (session !== findLatestSession(workspace, session.uri)) return [];
  const { replays } = await session.getResult(signal);
  return findRuleSites(replays, params.uri).map(({ position, rules }) => {
    const hitCount = rules.reduce((sum, [, counts]) => sum + counts.hitCount, 0);
    return { position, label: hitCount === 1 ? t('1 hit') : t('{0} hits', session.formatCount(hitCount)) };
  });
}

/** The hover of the hint at `position`, in Markdown. */
export async function explainRuleHint(
  workspace: Workspace,
  params: SessionParams & DocumentParams & { readonly position: Position },
  signal?: AbortSignal,
): Promise<Message | null> {
  const session = requireSession(workspace, params);
  const result = await session.getResult(signal);
  const site = findRuleSites(result.replays, params.uri).find(
    ({ position }) => getKey(position) === getKey(params.position),
  );
  if (!site) return null;
  const { replay, rules } = site;
  const lineNumbers = new Set(rules.map(([line]) => line.number));
  const [total, crawlers, urls] = [new HitCounts(), new Map<string, HitCounts>(), new TopCounter()];
  const task = session.store.forEach((request) => {
    const crawler = replay.resolveCrawler(request.agent);
    const rule = crawler && replay.findRule(crawler, request.path);
    if (
      !crawler ||
      !rule?.line ||
      !lineNumbers.has(rule.line.number) ||
      replay.isUndecided(crawler, request.path)
    )
      return;
    total.add(request, !rule.allow);
    getOrCreate(crawlers, crawler.name, createHitCounts).add(request, !rule.allow);
    urls.add(request.path, request, !rule.allow);
  });
  await runTaskAsync(task, signal);
  if (total.hitCount === 0)
    return joinMessages(
      [
        session.store.isSampled
          ? t('This rule decides none of the sampled hits.')
          : t('This rule decides no hit in the log.'),
        describeUnusedRules(),
      ],
      '\n\n',
    );

  const formatList = (heading: Message, entries: [string, HitCounts][]): Message =>
    joinMessages(
      [
        heading,
        ...entries.map(([key, { hitCount, lastTime }]) => {
          const item = concat`- ${formatCodeSpan(key, MAX_KEY_LENGTH)}: ${session.formatCount(hitCount)}`;
          return lastTime === 0 ? item : t('{0}, last seen {1}', item, formatDate(lastTime));
        }),
      ],
      '\n',
    );
  const count = session.formatCount(total.hitCount);
  const isBlocking = total.blockedHitCount > 0;
  return joinMessages(
    [
      concat`**${isBlocking ? t('Hits that this rule would block: {0}', count) : t('Hits that this rule allows: {0}', count)}**`,
      replay.variant.label !== '' && t('Variant: {0}', formatCodeSpan(replay.variant.label)),
      formatList(t('Crawlers'), sortByHitCount(crawlers).slice(0, MAX_LISTED_COUNT)),
      formatList(t('Top URLs'), urls.getTop(MAX_LISTED_COUNT)),
      result.isVerified && t('Verified: {0}. False: {1}.', total.verifiedHitCount, total.falseHitCount),
      joinMessages(describeCaveats(result).slice(isBlocking ? 0 : 1)),
      session.store.isSampled && t('These counts are estimates, because rare URLs were sampled.'),
    ],
    '\n\n',
  );
}

/** Where several variants have a rule, the first one counts. */
function findRuleSites(replays: readonly Replay[], documentUri: string): RuleSite[] {
  const sites = new Map<string, RuleSite>();
  const normalizedUri = normalizeUri(documentUri);
  for (const replay of replays) {
    for (const rule of replay.rules) {
      if (rule[0].value === '') continue;
      const { uri, end } = replay.variant.getSourceSpan(getValueSpan(rule[0]));
      if (uri !== normalizedUri) continue;
      const file = replay.variant.getSourceFile(uri);
      // Before a closing quote, the hint would read as a part of the string.
      const offset = replay.variant.generated && /["'`]/.test(file.text.charAt(end)) ? end + 1 : end;
      const position = file.getRange({ start: offset, end: offset }).end;
      const site = getOrCreate(sites, getKey(position), () => ({ position, replay, rules: [] }));
      if (site.replay === replay) site.rules.push(rule);
    }
  }
  return [...sites.values()];
}

function getKey({ line, character }: Position): string {
  return `${line}:${character}`;
}
