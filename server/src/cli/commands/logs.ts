import type { Command } from 'commander';
import { t } from '../../base/message.ts';
import type { LogGrouping } from '../../service/logs/log-rows.ts';
import {
  assertSingleStandardInput,
  createFormatOption,
  createOption,
  createOriginOption,
  describeRobotsArgument,
  parseInput,
} from '../arguments.ts';
import type { CommandContext, CommandResult } from '../context.ts';
import type { LogFormat } from '../formats/logs.ts';
import { addDateOptions, createLogParams, type DateOptions } from '../log-options.ts';

interface LogsOptions extends DateOptions {
  readonly by: LogGrouping;
  readonly origin?: string;
  readonly verify?: boolean;
  readonly failOnBlocked?: boolean;
  readonly format: LogFormat;
}

export function defineLogsCommand(program: Command, context: CommandContext): void {
  const { translate } = context.terminal;
  const command = program
    .command('logs')
    .description(translate(t('Count the crawler hits in access logs, and those that would be blocked.')))
    .argument('<robots>', describeRobotsArgument(context))
    .argument('<log...>', translate(t('access logs, plain or gzipped, or - for standard input')))
    .addOption(
      createOption(context, '--by <key>', t('print a row for each crawler, or for each rule'))
        .choices(['crawler', 'rule'])
        .default('crawler'),
    );
  addDateOptions(command, context)
    .addOption(createOriginOption(context))
    .addOption(
      createOption(
        context,
        '--verify',
        t("download the operators' IP ranges, and check each hit against them"),
      ),
    )
    .addOption(createOption(context, '--fail-on-blocked', t('exit with 1 if a hit would be blocked')))
    .addOption(createFormatOption(context, 'text', 'json', 'csv', 'html'))
    .action(async (robots: string, logs: string[], options: LogsOptions) => {
      context.finish(await runLogs(context, robots, logs, options));
    });
}

async function runLogs(
  context: CommandContext,
  robots: string,
  logs: readonly string[],
  options: LogsOptions,
): Promise<CommandResult> {
  const { by, format, origin, verify, failOnBlocked = false } = options;
  assertSingleStandardInput([robots, ...logs]);
  const result = await context.service.replayLogs({
    ...createLogParams(context, logs, options),
    robots: parseInput(context, robots),
    origin,
    verify,
    isStrict: failOnBlocked,
    isDetailed: format === 'html',
  });
  const { writeReplay } = await import('../formats/logs.ts');
  return {
    notices: result.notices,
    summary: await writeReplay(context, result, format, by),
    isFound: failOnBlocked && result.replays.some(({ total }) => total.blockedHitCount > 0),
  };
}
