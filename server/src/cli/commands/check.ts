import type { Command } from 'commander';
import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { isComplete } from '../../base/notice.ts';
import { getRelativePath, toDirectoryUri } from '../../base/uri.ts';
import type { Severity } from '../../checks/diagnostic.ts';
import type { FindingRow } from '../../service/check/finding-row.ts';
import { isAtLeast } from '../../service/option-values.ts';
import type { ReportFormat } from '../../service/report/report.ts';
import {
  assertSingleStandardInput,
  createFormatOption,
  createFailOnOption,
  parseInput,
  STANDARD_INPUT,
} from '../arguments.ts';
import type { CommandContext, CommandResult } from '../context.ts';
import { summarizeFindings, writeFindings, type CheckFormat } from '../formats/findings.ts';

interface CheckOptions {
  readonly fix?: true;
  readonly unsafe?: true;
  readonly failOn: Severity;
  readonly format: CheckFormat | ReportFormat;
}

export function defineCheckCommand(program: Command, context: CommandContext): void {
  const { translate } = context.terminal;
  program
    .command('check')
    .description(
      translate(
        t(
          'Check robots.txt files, generators, pages, headers and sitemaps, and run saved tests. Exits with 1 on an error.',
        ),
      ),
    )
    .argument(
      '[path...]',
      translate(
        t(
          'files, directories, the URL of a live robots.txt, or - for standard input (default: the working directory)',
        ),
      ),
    )
    .option('--fix', translate(t('apply the fixes that change no verdict')))
    .option('--unsafe', translate(t('with --fix, also apply those that change what crawlers do')))
    .addOption(createFailOnOption(context))
    .addOption(createFormatOption(context, 'text', 'json', 'github', 'sarif', 'html', 'markdown'))
    .action(async (paths: string[], options: CheckOptions) => {
      context.finish(await runCheck(context, paths.length > 0 ? paths : ['.'], options));
    });
}

async function runCheck(
  context: CommandContext,
  paths: readonly string[],
  options: CheckOptions,
): Promise<CommandResult> {
  const { service, terminal } = context;
  assertSingleStandardInput(paths);
  const inputs = paths.map((path) => parseInput(context, path));
  if (options.unsafe && !options.fix) throw new InputError(t('--unsafe works only together with --fix.'));
  if (options.fix && inputs.some(({ kind }) => kind !== 'file'))
    throw new InputError(t('--fix works only on files and directories, not on a URL or standard input.'));
  const result = await service.checkFiles({
    inputs,
    fix: options.fix && (options.unsafe ? 'unsafe' : 'safe'),
    onProgress: (doneCount, totalCount) =>
      terminal.showProgress(t('Checking file {0} of {1}', doneCount, totalCount)),
  });
  const { rows, fileCount, notices } = result;
  const { format } = options;
  if (format === 'html' || format === 'markdown')
    await terminal.writeReport(await service.createCheckReport(result), format);
  else
    await writeFindings(
      terminal,
      format === 'github' || format === 'sarif' ? await rebaseOnRepository(context, rows) : rows,
      format,
      notices,
    );
  const hasSummary =
    fileCount > 0 && (format === 'text' || format === 'github') && (rows.length > 0 || isComplete(result));
  return {
    notices,
    summary: hasSummary ? summarizeFindings(rows, fileCount) : [],
    isFound: rows.some(({ severity }) => isAtLeast(severity, options.failOn)),
  };
}

/** GitHub resolves a path against the root of the repository, whatever the working directory of the step is. */
async function rebaseOnRepository(
  { service, io }: CommandContext,
  rows: readonly FindingRow[],
): Promise<FindingRow[]> {
  const root = await service.workspace.tree.findRepositoryRoot(toDirectoryUri(io.resolvePath('.')));
  const rebase = (file: string): string =>
    root === undefined || file === STANDARD_INPUT || file.includes('://')
      ? file
      : getRelativePath(root, io.resolvePath(file));
  return rows.map((row) => ({
    ...row,
    file: rebase(row.file),
    related: row.related.map((related) => ({ ...related, file: rebase(related.file) })),
  }));
}
