import { groupBy } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { concat, t } from '../../base/message.ts';
import { formatConditions, isUnsetCondition } from '../../generators/conditions.ts';
import { findSegments } from '../../generators/mapped-text.ts';
import type { Config } from '../../project/config.ts';
import type { RobotsVariant } from '../../project/generated/robots-variant.ts';
import { findLineAtOffset, getContentSpan, hasContent, type Line } from '../../robots/syntax/lines.ts';
import { runChecks } from '../check.ts';
import { severities, type Diagnostic } from '../diagnostic.ts';
import { getChecks } from '../registry.ts';
import { invalidUrl } from '../robots/fields/invalid-url.ts';
import { blockedAssets } from '../robots/semantic/blocked-assets.ts';
import { blockedSitemap } from '../robots/semantic/blocked-sitemap.ts';
import { siteClosed } from '../robots/semantic/site-closed.ts';
import { mapToSource } from './map-to-source.ts';
import { findFaultyVariants, isPossibleProduction } from './production-variants.ts';
import { applySeverityOverrides } from './reporting.ts';
import { checkLines, checkRobots } from './robots-checks.ts';
import { isIgnoredAt } from './ignore-comments.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { isNonProductionFile } from '../fixes/private-site.ts';
import { getHoles } from '../../robots/analysis/holes.ts';

/** These report that something is blocked. No unknown Disallow can refute that. */
const BLOCKING_CHECKS = [siteClosed, blockedAssets, blockedSitemap];

/** What these report is intended outside production. */
const PRODUCTION_CHECK_IDS = new Set([...BLOCKING_CHECKS, invalidUrl].map(({ id }) => id));

interface Occurrence {
  readonly variant: RobotsVariant;
  /** Mapped to the source. */
  readonly diagnostic: Diagnostic;
  /** Identifies the source of its line. */
  readonly lineKey: string;
}

/**
 * The findings of every variant of one generator, on its source, each once.
 * @param variables The values of `--env`.
 */
export function checkVariants(
  variants: readonly RobotsVariant[],
  config: Config | undefined,
  variables: Readonly<Record<string, string>>,
): Diagnostic[] {
  const extraFields = new Set(config?.extraFields.map((name) => name.toLowerCase()));
  const productionVariants = new Set(variants.filter((variant) => isPossibleProduction(variant, variables)));
  const occurrences = variants.flatMap((variant) =>
    checkVariant(variant, extraFields).flatMap((diagnostic) => {
      if (PRODUCTION_CHECK_IDS.has(diagnostic.code) && !productionVariants.has(variant)) return [];
      const line = findLineAtOffset(variant.robotsFile.robots.lines, diagnostic.span.start);
      if (line && isWrittenByFramework(line, variant)) return [];
      return {
        variant,
        diagnostic: mapToSource(diagnostic, variant),
        lineKey: line ? getLineKey(line, variant) : '',
      };
    }),
  );
  if (occurrences.length === 0) return [];

  const useCounts = countLineUses(variants);
  const blockedVariants = new Set(
    occurrences
      .filter(({ diagnostic }) => diagnostic.code === siteClosed.id && diagnostic.severity !== 'information')
      .map(({ variant }) => variant),
  );
  const faultyVariants = findFaultyVariants([...productionVariants], blockedVariants);
  const groups = groupBy(
    occurrences,
    ({ diagnostic: { code, source, span } }) => `${code} ${source?.uri ?? ''} ${span.start}`,
  );
  return [...groups.values()].flatMap((group) => {
    const { variant, diagnostic, lineKey } = group.reduce((a, b) =>
      getSeverityRank(b) > getSeverityRank(a) ? b : a,
    );
    const isForEveryUse =
      group.filter((other) => other.lineKey === lineKey).length >= (useCounts.get(lineKey) ?? 0);
    // Another variant, or another group, needs the line.
    if (diagnostic.tag === 'unnecessary' && !isForEveryUse) return [];
    const isSiteBlocked = diagnostic.code === siteClosed.id;
    const isSwitch = isSiteBlocked && !group.some((other) => faultyVariants.has(other.variant));
    // As in `process.env.SITE_URL ?? 'http://localhost:3000'`: a deployment sets the variable.
    const isFallbackUrl =
      diagnostic.code === invalidUrl.id &&
      group.length < productionVariants.size &&
      group.every((other) => other.variant.generated?.conditions.some(isUnsetCondition));
    const isConditional = isSiteBlocked ? blockedVariants.size < productionVariants.size : isFallbackUrl;
    const condition = isConditional || !isForEveryUse ? formatCommonConditions(group) : '';
    const isIntended = isSwitch || isFallbackUrl || (isSiteBlocked && hasNonProductionServer(variant.source));
    const { fixes, message, severity } = diagnostic;
    const merged: Diagnostic = {
      ...diagnostic,
      severity: isIntended ? 'information' : severity,
      message: condition
        ? concat`${message} ${t('This applies if {0}.', formatCodeSpan(condition))}`
        : message,
      fixes: fixes && (isForEveryUse ? fixes : () => fixes().map((fix) => ({ ...fix, manual: true }))),
    };
    // A file-wide ignore comment of the generator also covers what it imports.
    const isIgnored =
      merged.source && isIgnoredAt(variant.source, merged.code, { start: Infinity, end: Infinity });
    return isIgnored ? [] : applySeverityOverrides([merged], merged.source ?? variant.source, config);
  });
}

function checkVariant(variant: RobotsVariant, extraFields: ReadonlySet<string>): Diagnostic[] {
  const file = variant.robotsFile;
  const diagnostics = checkRobots(file, extraFields).concat(runChecks(getChecks('variant'), { variant }));
  if (variant.isComplete || getHoles(file).some(({ kind }) => kind !== 'disallow')) return diagnostics;
  const { invalidLines } = checkLines(file, extraFields);
  return diagnostics.concat(runChecks(BLOCKING_CHECKS, { file, robots: file.maskedRobots, invalidLines }));
}

/** The conditions that all variants with the finding share. */
function formatCommonConditions(occurrences: readonly Occurrence[]): string {
  const [first = [], ...others] = [...new Set(occurrences.map(({ variant }) => variant))].map(
    ({ generated }) => generated?.conditions ?? [],
  );
  const keySets = others.map(
    (conditions) => new Set(conditions.map((condition) => JSON.stringify(condition))),
  );
  return formatConditions(
    first.filter((condition) => keySets.every((keys) => keys.has(JSON.stringify(condition)))),
  );
}

function getSeverityRank({ diagnostic }: Occurrence): number {
  return severities.indexOf(diagnostic.severity);
}

function hasNonProductionServer({ generatorKind, text }: SourceFile): boolean {
  return (
    generatorKind === 'nginx' &&
    text.matchAll(/\bserver_name\s+([^\s;]+)/g).some(([, name = '']) => isNonProductionFile(name))
  );
}

function isWrittenByFramework({ nameStart }: Line, { generated }: RobotsVariant): boolean {
  const [segment] = generated ? findSegments(generated, { start: nameStart, end: nameStart + 1 }) : [];
  return segment !== undefined && 'isImplicit' in segment;
}

function getLineKey(line: Line, variant: RobotsVariant): string {
  const { uri, start } = variant.getSourceSpan(getContentSpan(line));
  return `${uri} ${start}`;
}

/** How many generated lines each piece of source yields, in all variants together. */
function countLineUses(variants: readonly RobotsVariant[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const variant of variants)
    for (const line of variant.robotsFile.robots.lines.filter(hasContent)) {
      const key = getLineKey(line, variant);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  return counts;
}
