import type { Command } from 'commander';
import { formatCodeSpan } from '../../base/format-text.ts';
import { InputError } from '../../base/input-error.ts';
import { concat, t } from '../../base/message.ts';
import type { AiPurpose } from '../../catalog/purposes.ts';
import { AI_PURPOSES } from '../../service/option-values.ts';
import { createRepeatableOption, describeRobotsArgument, parseInput } from '../arguments.ts';
import type { CommandContext, CommandResult } from '../context.ts';

interface AiPolicyOptions {
  readonly block: readonly string[];
  readonly check?: true;
}

export function defineAiPolicyCommand(program: Command, context: CommandContext): void {
  const { translate } = context.terminal;
  program
    .command('ai-policy')
    .description(translate(t('Block AI crawlers by purpose, in one group that later runs update.')))
    .argument('<robots>', describeRobotsArgument(context))
    .addOption(
      createRepeatableOption(
        context,
        '--block <purposes>',
        t('any of {0}, separated by commas, or none', AI_PURPOSES.join(', ')),
      ).makeOptionMandatory(),
    )
    .option(
      '--check',
      translate(t('change nothing, and exit with 1 if the policy is out of date or overridden')),
    )
    .action(async (robots: string, options: AiPolicyOptions) => {
      context.finish(await runAiPolicy(context, robots, options));
    });
}

async function runAiPolicy(
  context: CommandContext,
  argument: string,
  options: AiPolicyOptions,
): Promise<CommandResult> {
  const { service, terminal } = context;
  const block = parsePurposes(options.block);
  const robots = parseInput(context, argument);
  if (robots.kind === 'web' && !options.check)
    throw new InputError(t('A URL can only be checked. Add --check, or name a file.'));
  const { text, edit, effect, stillAllowed, notices } =
    robots.kind === 'file' && !options.check
      ? await service.applyAiPolicy({ uri: robots.uri, block })
      : await service.editor.planAiPolicy({ robots, block });
  if (options.check) {
    const summary = edit
      ? concat`${t('The AI crawler policy is out of date. Without --check:')} ${effect}`
      : effect;
    return { notices, summary: [summary], isFound: edit !== undefined || stillAllowed.length > 0 };
  }
  if (robots.kind === 'stream') await terminal.write(text);
  return { notices, summary: [effect], isFound: false };
}

function parsePurposes(values: readonly string[]): AiPurpose[] {
  const ids = values
    .flatMap((value) => value.split(','))
    .map((id) => id.trim().toLowerCase().replace(/^@/, ''));
  if (ids.join() === 'none') return [];
  return ids.map((id) => {
    const purpose = AI_PURPOSES.find((candidate) => candidate === id);
    if (purpose) return purpose;
    throw new InputError(
      t(
        '{0} is not valid for --block. Use any of {1}, or `none` alone.',
        formatCodeSpan(id),
        AI_PURPOSES.join(', '),
      ),
    );
  });
}
