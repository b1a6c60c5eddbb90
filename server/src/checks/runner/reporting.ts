import { groupBy } from '../../base/collections.ts';
import { concat, t, type Message } from '../../base/message.ts';
import type { Config } from '../../project/config.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { isIgnoredAt } from './ignore-comments.ts';
import { MAX_DIAGNOSTICS_PER_CHECK, severities, type Fix, type Diagnostic } from '../diagnostic.ts';

/** Removes disabled and ignored diagnostics, and applies the severities of `config` to the rest. */
export function applySeverityOverrides(
  diagnostics: readonly Diagnostic[],
  source: SourceFile,
  config?: Config,
): Diagnostic[] {
  const overrides = new Map(config?.checks.map(({ id, severity }) => [id.value, severity]));
  const kept: Diagnostic[] = [];
  for (const diagnostic of diagnostics) {
    const severity = overrides.get(diagnostic.code) ?? diagnostic.severity;
    if (severity === 'off' || isIgnoredAt(source, diagnostic.code, diagnostic.span)) continue;
    kept.push(severity === diagnostic.severity ? diagnostic : { ...diagnostic, severity });
  }
  return kept;
}

/** Sorts by offset, and keeps the `MAX_DIAGNOSTICS_PER_CHECK` most severe diagnostics of each check. */
export function sortAndTruncateDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  if (diagnostics.length <= MAX_DIAGNOSTICS_PER_CHECK) return diagnostics.toSorted(compareByOffset);
  // Dropping a report of unread input would make the result look complete.
  const getSeverityRank = ({ severity, isUnread }: Diagnostic): number =>
    isUnread ? severities.length : severities.indexOf(severity);
  const shown = [...groupBy(diagnostics, (diagnostic) => diagnostic.code).values()].flatMap((all) => {
    if (all.length <= MAX_DIAGNOSTICS_PER_CHECK) return all;
    const kept = all
      .sort((a, b) => getSeverityRank(b) - getSeverityRank(a) || compareByOffset(a, b))
      .slice(0, MAX_DIAGNOSTICS_PER_CHECK)
      .sort(compareByOffset);
    const note = t('Further findings of this kind, not shown: {0}.', all.length - MAX_DIAGNOSTICS_PER_CHECK);
    return kept.map((diagnostic) =>
      diagnostic === kept.at(-1)
        ? { ...diagnostic, message: concat`${diagnostic.message} ${note}` }
        : diagnostic,
    );
  });
  return shown.sort(compareByOffset);
}

function compareByOffset(a: Diagnostic, b: Diagnostic): number {
  return a.span.start - b.span.start;
}

export function formatFixTitle({ title, changes }: Fix): Message {
  if (changes === 'crawling') return t('{0} (changes what is crawled)', title);
  return changes === 'indexing' ? t('{0} (changes what search engines do)', title) : title;
}
