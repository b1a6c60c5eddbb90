import type { Command } from 'commander';
import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { isComplete } from '../../base/notice.ts';
import type { DialectId } from '../../catalog/crawler.ts';
import { dialects } from '../../service/option-values.ts';
import type { ReportFormat } from '../../service/report/report.ts';
import type { TestRow, TestUrlsResult } from '../../service/verdicts/test-urls.ts';
import {
  assertSingleStandardInput,
  createFormatOption,
  createOption,
  createOriginOption,
  createRepeatableOption,
  describeRobotsArgument,
  parseInput,
  STANDARD_INPUT,
} from '../arguments.ts';
import type { CommandContext, CommandResult } from '../context.ts';
import { createVerdictWriter, type RowFormat } from '../formats/verdicts.ts';
import { addListOptions, parseListOptions, type ListCommandOptions } from '../list-options.ts';
import type { RowWriter } from '../terminal.ts';

interface TestOptions extends ListCommandOptions {
  readonly crawler?: readonly string[];
  readonly dialect?: DialectId;
  readonly origin?: string;
  readonly blockedOnly?: boolean;
  readonly by?: 'url' | 'rule';
  readonly format: RowFormat | ReportFormat;
}

export function defineTestCommand(program: Command, context: CommandContext): void {
  const { translate } = context.terminal;
  const command = program
    .command('test')
    .description(
      translate(t('Tell whether a crawler may fetch URLs, and why. Exits with 1 if one is blocked.')),
    )
    .argument('<robots>', describeRobotsArgument(context))
    .argument('[url...]', translate(t('URLs or paths')));
  addListOptions(command, context)
    .addOption(
      createRepeatableOption(
        context,
        '--crawler <name>',
        t('a name, a User-Agent header or @PURPOSE; may be repeated (default: Googlebot)'),
      ),
    )
    .addOption(
      createOption(
        context,
        '--dialect <dialect>',
        t('parse the file in this dialect, not in that of each crawler'),
      ).choices(Object.keys(dialects)),
    )
    .addOption(createOriginOption(context))
    .addOption(createOption(context, '--blocked-only', t('leave out the URLs that are allowed')))
    .addOption(
      createOption(context, '--by <unit>', t('print a row for each URL, or a total for each deciding rule'))
        .choices(['url', 'rule'])
        .default('url'),
    )
    .addOption(createFormatOption(context, 'text', 'json', 'csv', 'html', 'markdown'))
    .action(async (robots: string, urls: string[], options: TestOptions) => {
      context.finish(await runTest(context, robots, urls, options));
    });
}

async function runTest(
  context: CommandContext,
  robots: string,
  urls: readonly string[],
  options: TestOptions,
): Promise<CommandResult> {
  const { service, terminal } = context;
  const lists = [...(options.urls ?? []), ...urls.filter((url) => url === STANDARD_INPUT)];
  if (urls.length + lists.length === 0)
    throw new InputError(t('Give a URL to test, or a list of them with --urls.'));
  assertSingleStandardInput([robots, ...lists]);
  const result = await service.testUrls({
    robots: parseInput(context, robots),
    urls: urls.filter((url) => url !== STANDARD_INPUT),
    ...parseListOptions(context, { ...options, urls: lists }),
    crawlers: options.crawler,
    dialect: options.dialect,
    origin: options.origin,
  });
  const { format, blockedOnly } = options;
  const isReport = format === 'html' || format === 'markdown';
  const writer = await createWriter(context, result, { ...options, urls: lists }, robots);
  let [rowCount, blockedCount, unknownCount] = [0, 0, 0];
  for await (const rows of result.batches) {
    rowCount += rows.length;
    for (const { allowed } of rows) {
      if (allowed === null) unknownCount++;
      else if (!allowed) blockedCount++;
    }
    await writer.add(blockedOnly && !isReport ? rows.filter((row) => !row.allowed) : rows);
    if (!context.io.isStdoutTerminal || isReport || options.by === 'rule')
      terminal.showProgress(t('URLs tested: {0}', Math.floor(rowCount / result.crawlers.length)));
  }
  await writer.end();
  const { notices } = result;
  if (format === 'text' && !isComplete(result)) {
    const causes = terminal.formatResultNotices(notices.filter(({ kind }) => kind === 'unread'));
    await terminal.write(
      causes.map((cause) => `${terminal.translate(t('Incomplete: {0}', cause))}\n`).join(''),
    );
  }
  const hasSummary = lists.length > 0 && format === 'text';
  const allowedCount = rowCount - blockedCount - unknownCount;
  const totals =
    unknownCount > 0
      ? t('Verdicts: {0} allowed, {1} blocked, {2} unknown.', allowedCount, blockedCount, unknownCount)
      : t('Verdicts: {0} allowed, {1} blocked.', allowedCount, blockedCount);
  const summary = hasSummary ? [totals] : [];
  return { notices, summary, isFound: blockedCount > 0 };
}

async function createWriter(
  { terminal, service }: CommandContext,
  { crawlers, notices, optionalColumns }: TestUrlsResult,
  { format, by, blockedOnly: isBlockedOnly, urls: listNames = [] }: TestOptions,
  robotsName: string,
): Promise<RowWriter<TestRow>> {
  const isReport = format === 'html' || format === 'markdown';
  if (!isReport && by !== 'rule') return createVerdictWriter(terminal, format, optionalColumns);
  const { createReportWriter, createTotalsWriter } = await import('../formats/verdict-totals.ts');
  return isReport
    ? createReportWriter(
        terminal,
        format,
        { robotsName, listNames, crawlers, notices, isBlockedOnly },
        service.host,
      )
    : createTotalsWriter(terminal, format);
}
