import type { Command } from 'commander';
import { t } from '../base/message.ts';
import type { LogParams } from '../service/logs/read-requests.ts';
import { createOption, parseInput } from './arguments.ts';
import type { CommandContext } from './context.ts';

export type DateOptions = Pick<LogParams, 'since' | 'until'>;

export function addDateOptions(command: Command, context: CommandContext): Command {
  return command
    .addOption(
      createOption(context, '--since <date>', t('the first day of the logs to count, as YYYY-MM-DD in UTC')),
    )
    .addOption(createOption(context, '--until <date>', t('the last day of the logs to count')));
}

export function createLogParams(
  context: CommandContext,
  logs: readonly string[],
  { since, until }: DateOptions,
): LogParams {
  return {
    logs: logs.map((log) => parseInput(context, log)),
    since,
    until,
    onProgress: (byteCount) =>
      context.terminal.showProgress(t('{0} MB read', Math.round(byteCount / 2 ** 20))),
  };
}
