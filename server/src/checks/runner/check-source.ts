import type { Config } from '../../project/config.ts';
import { findPage } from '../../project/page-source.ts';
import { assertRewritable } from '../../robots/syntax/formatter.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { applyAllFixes, type FixResult } from '../fixes/fix-all.ts';
import { checkSitemap } from '../sitemap/check-sitemap.ts';
import { runChecks } from '../check.ts';
import { checkIds, getChecks } from '../registry.ts';
import { checkPage } from './page-checks.ts';
import type { Diagnostic } from '../diagnostic.ts';
import { applySeverityOverrides } from './reporting.ts';
import { checkRobots } from './robots-checks.ts';

const sourceChecks = getChecks('source');

export interface CheckEnvironment {
  readonly config?: Config;
  /** Milliseconds since the epoch. */
  readonly now: number;
  /** The caller checks the variants of a template, so its literal text is skipped. */
  readonly isEvaluated?: boolean;
}

/** The checks that need no other file. */
export function checkSource(
  source: SourceFile,
  { config, now, isEvaluated }: CheckEnvironment,
): Diagnostic[] {
  const diagnostics = isEvaluated && source.kind === 'robots' ? [] : checkContent(source, config, now);
  return applySeverityOverrides(
    diagnostics.concat(runChecks(sourceChecks, { source, checkIds })),
    source,
    config,
  );
}

function checkContent(source: SourceFile, config: Config | undefined, now: number): Diagnostic[] {
  if (source.kind === 'sitemap') return checkSitemap(source);
  if (source.kind === 'robots')
    return checkRobots(source.robotsFile, new Set(config?.extraFields.map((name) => name.toLowerCase())));
  const page = findPage(source);
  return page ? checkPage(page, now) : [];
}

/** Throws an InputError where a robots.txt is too large to be edited safely. */
export function fixSource(source: SourceFile, config: Config | undefined, unsafe: boolean): FixResult {
  const isRobots = source.kind === 'robots';
  if (isRobots) assertRewritable(source.text);
  // No fix depends on the current time.
  const environment = { config, now: 0 };
  const fixed = applyAllFixes(source.text, (text) => checkSource(source.withText(text), environment), unsafe);
  if (isRobots) assertRewritable(fixed.text);
  return fixed;
}
