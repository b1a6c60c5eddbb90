import type { Command } from 'commander';
import { formatList } from '../../base/format-text.ts';
import { concat, t } from '../../base/message.ts';
import {
  createFormatOption,
  createRepeatableOption,
  describeRobotsArgument,
  parseInput,
} from '../arguments.ts';
import type { CommandContext, CommandResult } from '../context.ts';

interface SummaryOptions {
  readonly crawler?: readonly string[];
  readonly format: 'text' | 'json';
}

const MAX_LISTED_NAME_COUNT = 5;

export function defineSummaryCommand(program: Command, context: CommandContext): void {
  program
    .command('summary')
    .description(context.terminal.translate(t('Show what every known crawler may fetch, by purpose.')))
    .argument('<robots>', describeRobotsArgument(context))
    .addOption(
      createRepeatableOption(
        context,
        '--crawler <name>',
        t('a name, a User-Agent header or @PURPOSE; may be repeated (default: every crawler)'),
      ),
    )
    .addOption(createFormatOption(context, 'text', 'json'))
    .action(async (robots: string, options: SummaryOptions) => {
      context.finish(await runSummary(context, robots, options));
    });
}

async function runSummary(
  context: CommandContext,
  argument: string,
  { crawler, format }: SummaryOptions,
): Promise<CommandResult> {
  const { service, terminal } = context;
  const { sections, rows, notices } = await service.summarizeRobots({
    robots: parseInput(context, argument),
    crawlers: crawler,
  });
  if (format === 'json') await terminal.writeJson(rows);
  for (const { title, groups } of format === 'text' ? sections : []) {
    const lines = groups.map(
      ({ label, names }) =>
        concat`  ${label}: ${formatList(names, crawler ? Infinity : MAX_LISTED_NAME_COUNT)}`,
    );
    await terminal.write([title, ...lines].map((line) => `${terminal.translate(line)}\n`).join(''));
  }
  return { notices, isFound: false };
}
