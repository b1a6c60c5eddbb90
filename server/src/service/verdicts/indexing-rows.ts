import { groupBy } from '../../base/collections.ts';
import { formatList } from '../../base/format-text.ts';
import { concat, t, type Message } from '../../base/message.ts';
import type { Location } from '../../base/span.ts';
import { engineCrawlers, engines, type Engine } from '../../catalog/page-directives.ts';
import type { Indexing } from '../../project/site/pages/indexing.ts';

/** Whether a local page may be indexed, for the search engines that agree on it. */
export interface IndexingRow {
  readonly label: Message;
  readonly detail: Message;
  /** Null if it is unknown. */
  readonly indexable: boolean | null;
  readonly location: Location;
}

const FILE_START = { line: 0, character: 0 };

/**
 * One row if all engines agree, else one for each answer, with the engines in its label.
 * @param findIndexing Resolves to undefined if the URL maps to no local page.
 */
export async function getIndexingRows(
  findIndexing: (crawler: string) => Promise<Indexing | undefined>,
): Promise<IndexingRow[]> {
  const answers: { engine: Engine; indexing: Indexing }[] = [];
  for (const engine of engines) {
    const indexing = await findIndexing(engineCrawlers[engine].crawler);
    if (indexing) answers.push({ engine, indexing });
  }
  const groups = groupBy(answers, ({ indexing }) => JSON.stringify([indexing.indexable, indexing.location]));
  return Array.from(groups.values(), (group) => {
    const [{ indexing }] = group;
    const state = describeState(indexing);
    return {
      label: groups.size === 1 ? state : concat`${state} · ${formatList(group.map(({ engine }) => engine))}`,
      detail: indexing.explanation,
      indexable: indexing.indexable,
      location: indexing.location ?? { uri: indexing.uri, range: { start: FILE_START, end: FILE_START } },
    };
  });
}

function describeState({ indexable, noindex }: Indexing): Message {
  if (indexable === null) return t('indexing unknown');
  if (!noindex) return t('may be indexed');
  return indexable ? t('noindex is hidden') : t('not indexed');
}
