import type { Command } from 'commander';
import { replaceControlCharacters } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import type { RenderRow } from '../../service/render-robots.ts';
import { createFormatOption, describeRobotsArgument, parseInput } from '../arguments.ts';
import type { CommandContext } from '../context.ts';

export function defineRenderCommand(program: Command, context: CommandContext): void {
  const { service, terminal, io } = context;
  program
    .command('render')
    .description(terminal.translate(t('Print the robots.txt that a generator or a template yields.')))
    .argument('<robots>', describeRobotsArgument(context))
    .addOption(createFormatOption(context, 'text', 'json'))
    .action(async (robots: string, { format }: { readonly format: 'text' | 'json' }) => {
      const { rows, notices } = await service.renderRobots({ robots: parseInput(context, robots) });
      if (format === 'json') await terminal.writeJson(rows);
      else
        await terminal.write(
          io.isStdoutTerminal
            ? formatRows(rows).replace(/[^\r\n]+/g, replaceControlCharacters)
            : formatRows(rows),
        );
      context.finish({ notices, isFound: false });
    });
}

/** One variant is printed exactly, so that it can be saved as a file. */
function formatRows(rows: readonly RenderRow[]): string {
  if (rows.length === 1) return rows[0]?.text ?? '';
  return rows
    .map(({ variant, text }) => `# ==> ${variant} <==\n${text}${text.endsWith('\n') ? '' : '\n'}`)
    .join('\n');
}
