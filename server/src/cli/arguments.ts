import { Option } from 'commander';
import { formatCodeSpan } from '../base/format-text.ts';
import { InputError } from '../base/input-error.ts';
import { t, type Message } from '../base/message.ts';
import type { Input } from '../service/input.ts';
import { severities } from '../service/option-values.ts';
import type { CommandContext } from './context.ts';

export const STANDARD_INPUT = '-';

/** A path, an http(s) URL, or `-`. */
export function parseInput({ io, terminal }: CommandContext, argument: string): Input {
  if (argument === STANDARD_INPUT)
    return { kind: 'stream', name: terminal.translate(t('Standard input')), bytes: io.stdin };
  return /^[a-z][a-z\d+.-]+:\/\//i.test(argument)
    ? { kind: 'web', url: argument }
    : { kind: 'file', uri: io.resolvePath(argument) };
}

export function assertSingleStandardInput(args: readonly string[]): void {
  if (args.filter((argument) => argument === STANDARD_INPUT).length > 1)
    throw new InputError(t('Standard input can be read only once.'));
}

export function createOption({ terminal }: CommandContext, flags: string, description: Message): Option {
  return new Option(flags, terminal.translate(description));
}

export function createRepeatableOption(context: CommandContext, flags: string, description: Message): Option {
  return createOption(context, flags, description).argParser((value, previous: string[] | undefined) => [
    ...(previous ?? []),
    value,
  ]);
}

export function createFormatOption(context: CommandContext, ...formats: string[]): Option {
  return createOption(context, '--format <format>', t('the output format')).choices(formats).default('text');
}

export function createFailOnOption(context: CommandContext): Option {
  return createOption(
    context,
    '--fail-on <severity>',
    t('the lowest severity of a finding that gives exit code 1'),
  )
    .choices(severities)
    .default('error');
}

export function createUrlsOption(context: CommandContext): Option {
  return createRepeatableOption(
    context,
    '--urls <list>',
    t('a text list, CSV, ZIP, sitemap or directory, or the URL of one; may be repeated'),
  );
}

export function createOriginOption(context: CommandContext): Option {
  return createOption(
    context,
    '--origin <url>',
    t('the origin of the site; listed or logged URLs of other sites are left out'),
  ).argParser((text) => {
    if (/^\s*https?:\/\//i.test(text)) return text;
    throw new InputError(
      t('--origin must start with `https://` or `http://`, but it is {0}.', formatCodeSpan(text)),
    );
  });
}

export function describeRobotsArgument({ terminal }: CommandContext): string {
  return terminal.translate(t('a robots.txt or generator, an http(s) URL, or - for standard input'));
}
