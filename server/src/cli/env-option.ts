import type { Command } from 'commander';
import { formatCodeSpan } from '../base/format-text.ts';
import { InputError } from '../base/input-error.ts';
import { t } from '../base/message.ts';
import { createOption } from './arguments.ts';
import type { CommandContext } from './context.ts';

/** Adds `--env` to every command that may evaluate a generator. */
export function addEnvOption(program: Command, context: CommandContext): void {
  const setVariable = (assignment: string): string => {
    const [, name, value = ''] = /^([^=\s]+)=([^]*)$/.exec(assignment) ?? [];
    if (name === undefined)
      throw new InputError(t('--env takes NAME=VALUE, but the value is {0}.', formatCodeSpan(assignment)));
    context.service.workspace.setVariable(name, value);
    return assignment;
  };
  for (const command of program.commands) {
    const takesRobots = command.registeredArguments.some((argument) =>
      /^(?:robots|old)$/.test(argument.name()),
    );
    if (!takesRobots && command.name() !== 'check') continue;
    const description = t('set a variable that a generator reads; may be repeated');
    command.addOption(createOption(context, '--env <name=value>', description).argParser(setVariable));
  }
}
