import type { Command } from 'commander';
import { InputError } from '../base/input-error.ts';
import { t } from '../base/message.ts';
import type { ListParams } from '../service/url-lists/read-urls.ts';
import { createOption, createUrlsOption, parseInput } from './arguments.ts';
import type { CommandContext } from './context.ts';

export interface ListCommandOptions {
  readonly urls?: readonly string[];
  readonly column?: string;
  readonly encoding?: string;
}

export function addListOptions(command: Command, context: CommandContext): Command {
  return command
    .addOption(createUrlsOption(context))
    .addOption(
      createOption(
        context,
        '--column <name>',
        t('the column of a table that holds the URLs, by header or number'),
      ),
    )
    .addOption(
      createOption(
        context,
        '--encoding <label>',
        t('the encoding of a list, such as windows-1252 (default: utf-8)'),
      ),
    );
}

export function parseListOptions(
  context: CommandContext,
  { urls = [], column, encoding }: ListCommandOptions,
): ListParams {
  if (urls.length === 0 && (column ?? encoding) !== undefined)
    throw new InputError(t('--column and --encoding work only together with --urls.'));
  return { lists: urls.map((list) => parseInput(context, list)), column, encoding };
}
