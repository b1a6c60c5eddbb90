import { appendToMultimap, groupBy } from '../../base/collections.ts';
import { joinMessages, t, type Message } from '../../base/message.ts';
import { isComplete } from '../../base/notice.ts';
import type { ChangeGroup } from '../../robots/analysis/compare.ts';
import type { DiffUrlsResult, ListedUrlChange } from '../../service/comparison/diff-robots.ts';
import type { CommandResult } from '../context.ts';
import type { Terminal } from '../terminal.ts';
import { writeDiffView, type DiffFormat } from './comparison.ts';

/** Changes are grouped by crawler within blocks of about this many, so that memory does not grow with the list. */
const BLOCK_CHANGE_COUNT = 20_000;

/** @param noChange The conclusion if no URL changed and all input was read. */
export async function writeUrlChanges(
  terminal: Terminal,
  result: Pick<DiffUrlsResult, 'batches' | 'notices'> & { readonly describeImpact?: () => Message },
  format: DiffFormat,
  noChange = t('no change for the URLs of this list'),
): Promise<CommandResult> {
  const { batches, notices } = result;
  const jsonWriter = terminal.createJsonWriter();
  const newlyBlocked = { count: 0, lastUrlIndex: -1 };
  const newlyAllowed = { count: 0, lastUrlIndex: -1 };
  let block: ListedUrlChange[] = [];
  let isContinued = false;
  for await (const batch of batches) {
    for (const listed of batch) {
      const total = listed.change.allowed ? newlyAllowed : newlyBlocked;
      if (total.lastUrlIndex !== listed.urlIndex) total.count++;
      total.lastUrlIndex = listed.urlIndex;
      if (format === 'json')
        await jsonWriter.add(listed.crawlers.map((crawler) => ({ crawler, ...listed.change })));
      else block.push(listed);
    }
    if (block.length < BLOCK_CHANGE_COUNT || format === 'json') continue;
    await writeDiffView(terminal, { groups: groupByCrawlers(block), isList: true, isContinued }, format);
    [block, isContinued] = [[], true];
  }
  const isFound = newlyBlocked.count + newlyAllowed.count > 0;
  const conclusion: Message = joinMessages(
    [
      newlyBlocked.count > 0 && t('{0} newly blocked', newlyBlocked.count),
      newlyAllowed.count > 0 && t('{0} newly allowed', newlyAllowed.count),
      isFound && result.describeImpact?.(),
      isFound && !isComplete(result) && t('and perhaps more'),
      !isFound && (isComplete(result) ? noChange : t('unknown, because some input was not read')),
    ],
    ', ',
  );
  if (format === 'json') await jsonWriter.end();
  else
    await writeDiffView(
      terminal,
      { groups: groupByCrawlers(block), isList: true, isContinued, conclusion, notices },
      format,
    );
  return { notices, isFound };
}

/** Crawlers with the same changes share a group. */
function groupByCrawlers(changes: readonly ListedUrlChange[]): ChangeGroup[] {
  const changesByCrawlers = new Map<string, ListedUrlChange[]>();
  for (const listed of changes) appendToMultimap(changesByCrawlers, listed.crawlers.join('\n'), listed);
  const groups = [...changesByCrawlers].map(([names, group]) => ({
    crawlers: names.split('\n'),
    changes: group.map(({ change }) => change),
  }));
  return [...groupBy(groups, (group) => JSON.stringify(group.changes)).values()].map((equalGroups) => ({
    crawlers: equalGroups.flatMap(({ crawlers }) => crawlers),
    changes: equalGroups[0].changes,
  }));
}
