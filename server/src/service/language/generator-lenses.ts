import type { CodeLens, Command } from 'vscode-languageserver-types';
import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { joinMessages, t, toEnglish, type Message, type Translate } from '../../base/message.ts';
import { runTaskAsync } from '../../base/task.ts';
import type { SourceText } from '../../generators/context.ts';
import { loadEditedVariants } from '../../project/generated/load-edited-variants.ts';
import { loadVariants } from '../../project/generated/load-variants.ts';
import type { Project } from '../../project/project.ts';
import { RobotsVariant } from '../../project/generated/robots-variant.ts';
import { SourceFile } from '../../project/source-file.ts';
import { formatAccessSummary } from '../../robots/explain/describe-access.ts';
import { summarizeComparison } from '../../robots/explain/describe-comparison.ts';
import { compareVariants, pairVariants } from '../comparison/compare-variants.ts';
import type { LogSession } from '../logs/editor/log-session.ts';
import {
  createSummaryCommand,
  formatChangesCommand,
  getCodeLenses,
  type LensData,
  type ParsedBaseline,
} from './code-lenses.ts';

/** The lenses of a robots.txt, and Preview. None for a configuration that yields no robots.txt. */
export async function getGeneratorLenses(
  source: SourceFile,
  project: Project | undefined,
  hasBaseline: boolean,
  translate: Translate,
): Promise<CodeLens[]> {
  if ((await loadVariants(project, source, 'all')).length === 0) return [];
  // Only a template has groups in its own text.
  const lenses = getCodeLenses(
    source.kind === 'robots' ? source : source.withText(''),
    hasBaseline,
    translate,
  );
  const command = {
    title: translate(t('Preview robots.txt')),
    command: 'robotsTxt.preview',
    arguments: [source.uri],
  };
  return lenses
    .slice(0, 1)
    .map(({ range }): CodeLens => ({ range, command }))
    .concat(lenses);
}

export interface LensContext {
  readonly project: Project | undefined;
  readonly baselines: { get(uri: string): Promise<ParsedBaseline | undefined> };
  readonly translate: Translate;
  readonly signal: AbortSignal;
  readonly logSession: LogSession | undefined;
}

export async function resolveGeneratorLens(
  source: SourceFile,
  kind: LensData['kind'],
  { project, baselines, translate, signal, logSession }: LensContext,
): Promise<Command> {
  if (kind === 'summary')
    return createSummaryCommand(source, translate, await summarizeGenerator(source, project));
  const baseline = await baselines.get(source.uri);
  if (!baseline) return { title: '', command: '' };
  const readBaseline = async ({ uri }: SourceText): Promise<string | undefined> =>
    (await baselines.get(uri))?.robots.text;
  const summary = await summarizeGeneratorChanges(
    source,
    project,
    baseline.isNewFile ?? false,
    readBaseline,
    signal,
    logSession,
  );
  return formatChangesCommand(source.uri, baseline, summary, translate);
}

/** What crawlers may fetch in production. */
async function summarizeGenerator(source: SourceFile, project: Project | undefined): Promise<Message> {
  const variants = await loadVariants(project, source, 'production');
  const [summary, ...others] = variants.map(({ robotsFile }) => formatAccessSummary(robotsFile.robots));
  if (summary === undefined) return t('No robots.txt in production');
  if (variants.some(({ isComplete }) => !isComplete)) return t('Access unknown: a part cannot be evaluated');
  if (others.some((other) => toEnglish(other) !== toEnglish(summary)))
    return t('Access differs between {0} variants', variants.length);
  return variants[0]?.generated?.assumedVariables.length ? t('In production: {0}', summary) : summary;
}

/** @param readBaseline The earlier text of the generator, or of a file that it imports. */
async function summarizeGeneratorChanges(
  source: SourceFile,
  project: Project | undefined,
  isNewFile: boolean,
  readBaseline: (file: SourceText) => Promise<string | undefined>,
  signal: AbortSignal,
  logSession: LogSession | undefined,
): Promise<Message> {
  const changedUris = new Set<string>();
  const oldVariants = await loadEditedVariants(project, source, async (file) => {
    const text = await readBaseline(file);
    if (text !== undefined && text !== file.text) changedUris.add(file.uri);
    return text;
  });
  // Without a robots.txt, everything is allowed.
  const emptyFile = new RobotsVariant(
    new SourceFile('', { uri: source.uri, kind: 'robots', path: 'robots.txt' }),
  );
  const [before = emptyFile, ...otherBefore] = isNewFile ? [] : oldVariants;
  const [after = emptyFile, ...otherAfter] = await loadVariants(project, source, 'all');
  const isComplete = [before, after, ...otherBefore, ...otherAfter].every((variant) => variant.isComplete);
  if (changedUris.size === 0)
    return isComplete ? t('no change for any crawler') : t('no change in the source');
  try {
    const pairs = pairVariants([before, ...otherBefore], [after, ...otherAfter]);
    const comparison = await runTaskAsync(compareVariants(pairs), signal);
    if (!isComplete && comparison.groups.length === 0) return t('unknown, since a part cannot be evaluated');
    const summary = summarizeComparison({ ...comparison, complete: comparison.complete && isComplete });
    return joinMessages(
      [summary, await logSession?.describeImpactSince([before, ...otherBefore], signal)],
      ' · ',
    );
  } catch (error) {
    return rethrowUnlessInputError(error).userMessage;
  }
}
