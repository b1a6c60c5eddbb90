import { truncateText } from '../../base/format-text.ts';
import { concat, t, toEnglish, type Message } from '../../base/message.ts';
import { isComplete } from '../../base/notice.ts';
import type { Location } from '../../base/span.ts';
import { runTaskAsync } from '../../base/task.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import { SourceFile } from '../../project/source-file.ts';
import type { FieldChange } from '../../robots/analysis/compare-fields.ts';
import { hasChanges, type PathChange } from '../../robots/analysis/compare.ts';
import {
  describeCrawlers,
  describeFieldChange,
  describeForVariant,
  describeIncompleteComparison,
  describeRule,
  summarizeComparison,
} from '../../robots/explain/describe-comparison.ts';
import { explainGroup } from '../../robots/explain/explain-verdict.ts';
import {
  evaluateRobots,
  getHoleNotices,
  loadRobots,
  type DocumentParams,
  type EvaluatedRobots,
  type LoadedRobots,
} from '../input.ts';
import type { Workspace } from '../workspace.ts';
import { compareVariants, pairVariants, type VariantPair } from './compare-variants.ts';
import { evaluateComparedInput, evaluateVersion } from './load-version.ts';

export interface RobotsSnapshot {
  readonly text: string;
  readonly status?: number;
}

/** A response if it has a `status`, else another file, else an earlier version of the document. */
export interface ComparisonBase extends RobotsSnapshot {
  readonly fileUri?: string;
  /** The earlier version had no such file. */
  readonly isNewFile?: boolean;
  /** The earlier texts of the files that a generator imports, by URI. */
  readonly importedTexts?: Readonly<Record<string, string>>;
}

export interface ChangeList {
  readonly summary: Message;
  readonly notes: readonly Message[];
  readonly sections: readonly { readonly label: Message; readonly changes: readonly ListedChange[] }[];
}

export interface ListedChange {
  readonly effect: 'allowed' | 'blocked' | 'field';
  readonly label: Message;
  readonly detail: Message | undefined;
  /** From 1. */
  readonly lineBefore: number | null;
  readonly lineAfter: number | null;
  /** In place of `lineAfter`, for a rule in a file that a generator imports. */
  readonly importedLocation?: Location | undefined;
}

export async function listChanges(
  workspace: Workspace,
  { uri, base }: DocumentParams & { readonly base: ComparisonBase },
  signal?: AbortSignal,
): Promise<ChangeList> {
  const current = await loadRobots(workspace, { kind: 'file', uri });
  const before = await evaluateBase(workspace, base, current);
  // A live site is compared with what a deployment would serve.
  const after = await evaluateRobots(workspace, current, base.status === undefined ? 'all' : 'production');
  const pairs = pairVariants(before.variants, after.variants);
  const comparison = await runTaskAsync(compareVariants(pairs), signal);
  const sections = comparison.groups.map(({ crawlers, changes }) => ({
    label: describeCrawlers(crawlers, (name) => truncateText(name, 40), 3),
    changes: changes.map((change) => listPath(change, pairs, crawlers[0] ?? GOOGLEBOT.name)),
  }));
  const statusNotes = [before, after].flatMap(
    ({
      variants: [
        {
          robotsFile: { robots },
        },
      ],
    }) => (robots.status === 200 ? [] : explainGroup(robots, robots.getCrawlerView(GOOGLEBOT), GOOGLEBOT)),
  );
  const oldNotices = [...before.notices, ...getHoleNotices(before.variants)];
  const newNotices = [...after.notices, ...getHoleNotices(after.variants)];
  const newTexts = new Set(newNotices.map(({ message }) => toEnglish(message)));
  const isFullyRead = isComplete({ notices: [...oldNotices, ...newNotices] });
  return {
    summary:
      isFullyRead || hasChanges(comparison)
        ? summarizeComparison({ ...comparison, complete: comparison.complete && isFullyRead })
        : t('unknown'),
    notes: [
      ...(comparison.complete ? [] : [describeIncompleteComparison()]),
      ...statusNotes,
      ...oldNotices
        .filter(({ message }) => !newTexts.has(toEnglish(message)))
        .map(({ message, uri: subject = before.source.uri }) =>
          subject === before.source.uri
            ? t('About the other file: {0}', message)
            : concat`${workspace.host.formatUri(subject)}: ${message}`,
        ),
      ...newNotices.map(({ message }) => message),
    ],
    sections: [...sections, { label: t('Other fields'), changes: comparison.fields.map(listField) }].filter(
      ({ changes }) => changes.length > 0,
    ),
  };
}

async function evaluateBase(
  workspace: Workspace,
  base: ComparisonBase,
  current: LoadedRobots,
): Promise<EvaluatedRobots> {
  if (base.fileUri !== undefined)
    return evaluateComparedInput(
      workspace,
      await loadRobots(workspace, { kind: 'file', uri: base.fileUri }),
      current,
    );
  if (base.status === undefined && !base.isNewFile)
    return evaluateVersion(workspace, current, base.text, 'all', base.importedTexts);
  const options = {
    uri: 'served:/robots.txt',
    path: 'robots.txt',
    kind: 'robots',
    status: base.status,
    isServed: true,
  } as const;
  return evaluateRobots(workspace, { source: new SourceFile(base.text, options), notices: [] });
}

function listPath(
  { url, allowed, before, after, variant }: PathChange,
  pairs: readonly VariantPair[],
  crawler: string,
): ListedChange {
  const pair = pairs.find(({ label }) => label === variant) ?? pairs[0];
  const location = pair?.after.testPath(url, crawler).location;
  const isImported = location !== undefined && location.uri !== pair?.after.uri;
  return {
    effect: allowed ? 'allowed' : 'blocked',
    label: concat`${allowed ? t('newly allowed') : t('newly blocked')}: ${truncateText(url, 200)}`,
    detail: describeForVariant(concat`${describeRule(before)} → ${describeRule(after)}`, variant),
    lineBefore: before.line,
    lineAfter: isImported ? null : after.line,
    importedLocation: isImported ? location : undefined,
  };
}

function listField(change: FieldChange): ListedChange {
  return {
    effect: 'field',
    label: describeFieldChange(change),
    detail: undefined,
    lineBefore: change.before?.line ?? null,
    lineAfter: change.after?.line ?? null,
  };
}
