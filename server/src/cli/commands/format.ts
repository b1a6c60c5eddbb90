import type { Command } from 'commander';
import { replaceControlCharacters } from '../../base/format-text.ts';
import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { STANDARD_INPUT } from '../arguments.ts';
import type { CommandContext, CommandResult } from '../context.ts';

export function defineFormatCommand(program: Command, context: CommandContext): void {
  const { translate } = context.terminal;
  program
    .command('format')
    .description(translate(t('Normalize case and spacing in robots.txt files. No verdict changes.')))
    .argument(
      '[path...]',
      translate(t('files, directories, or - for standard input (default: the working directory)')),
    )
    .option('--check', translate(t('change nothing, and exit with 1 if a file is not formatted')))
    .action(async (paths: string[], { check = false }: { check?: boolean }) => {
      context.finish(await runFormat(context, paths.length > 0 ? paths : ['.'], check));
    });
}

async function runFormat(
  { service, io, terminal }: CommandContext,
  paths: readonly string[],
  isDryRun: boolean,
): Promise<CommandResult> {
  if (paths.includes(STANDARD_INPUT)) {
    if (paths.length > 1) throw new InputError(t('Standard input cannot be formatted together with files.'));
    const { output, isChanged, notices } = await service.formatStream({
      name: terminal.translate(t('Standard input')),
      bytes: io.stdin,
    });
    if (!isDryRun) await terminal.write(output);
    return { notices, isFound: isDryRun && isChanged };
  }
  const { changedUris, notices } = await service.formatFiles({ uris: paths.map(io.resolvePath), isDryRun });
  for (const name of changedUris.map(service.host.formatUri).map(replaceControlCharacters))
    await terminal.write(
      `${terminal.translate(isDryRun ? t('{0} is not formatted.', name) : t('Formatted {0}.', name))}\n`,
    );
  return { notices, isFound: isDryRun && changedUris.length > 0 };
}
