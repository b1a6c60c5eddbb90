import type { Command } from 'commander';
import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import {
  assertSingleStandardInput,
  createFormatOption,
  createOriginOption,
  createRepeatableOption,
  describeRobotsArgument,
  parseInput,
} from '../arguments.ts';
import type { CommandContext, CommandResult } from '../context.ts';
import type { DiffFormat } from '../formats/comparison.ts';
import { addListOptions, parseListOptions, type ListCommandOptions } from '../list-options.ts';
import { addDateOptions, createLogParams, type DateOptions } from '../log-options.ts';

interface DiffOptions extends ListCommandOptions, DateOptions {
  readonly logs?: readonly string[];
  readonly crawler?: readonly string[];
  readonly origin?: string;
  readonly format: DiffFormat;
}

export function defineDiffCommand(program: Command, context: CommandContext): void {
  const command = program
    .command('diff')
    .description(
      context.terminal.translate(
        t('Show which URLs an edit allows or blocks. Exits with 1 if anything changed.'),
      ),
    )
    .argument('<old>', describeRobotsArgument(context))
    .argument('<new>', describeRobotsArgument(context));
  addListOptions(command, context).addOption(
    createRepeatableOption(
      context,
      '--logs <log>',
      t('an access log, whose changed hits are counted; may be repeated'),
    ).conflicts('urls'),
  );
  addDateOptions(command, context)
    .addOption(
      createRepeatableOption(
        context,
        '--crawler <name>',
        t('a name, a User-Agent header or @PURPOSE; may be repeated (default: every crawler)'),
      ),
    )
    .addOption(createOriginOption(context))
    .addOption(createFormatOption(context, 'text', 'json', 'markdown'))
    .action(async (before: string, after: string, options: DiffOptions) => {
      context.finish(await runDiff(context, before, after, options));
    });
}

async function runDiff(
  context: CommandContext,
  before: string,
  after: string,
  options: DiffOptions,
): Promise<CommandResult> {
  const { urls = [], logs = [], crawler, origin, format } = options;
  const { service, terminal } = context;
  assertSingleStandardInput([before, after, ...urls, ...logs]);
  if (logs.length === 0 && (options.since ?? options.until) !== undefined)
    throw new InputError(t('`--since` and `--until` need `--logs`.'));
  const params = {
    before: parseInput(context, before),
    after: parseInput(context, after),
    crawlers: crawler,
    origin,
    ...parseListOptions(context, options),
  };
  if (logs.length > 0) {
    const { writeUrlChanges } = await import('../formats/url-changes.ts');
    const result = await service.diffLogs({ ...params, ...createLogParams(context, logs, options) });
    return writeUrlChanges(terminal, result, format, t('no change for the hits in the log'));
  }
  if (urls.length > 0) {
    const { writeUrlChanges } = await import('../formats/url-changes.ts');
    return writeUrlChanges(terminal, await service.diffUrls(params), format);
  }
  const { writeComparison } = await import('../formats/comparison.ts');
  return writeComparison(terminal, await service.diffRobots(params), format);
}
