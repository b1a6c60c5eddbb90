import type { Command } from 'commander';
import { replaceControlCharacters } from '../../base/format-text.ts';
import { localize, t } from '../../base/message.ts';
import type { InspectionRow } from '../../service/live/inspect-urls.ts';
import { createFormatOption, createRepeatableOption } from '../arguments.ts';
import type { CommandContext } from '../context.ts';
import type { Terminal } from '../terminal.ts';

interface InspectOptions {
  readonly crawler?: readonly string[];
  readonly format: 'text' | 'json';
}

const STYLES = { good: 'green', bad: 'red', warning: 'yellow', muted: 'dim' } as const;

export function defineInspectCommand(program: Command, context: CommandContext): void {
  const { service, terminal } = context;
  program
    .command('inspect')
    .description(
      terminal.translate(
        t('Fetch live URLs, and tell whether each may be crawled and indexed, and why. Exits with 1 if not.'),
      ),
    )
    .argument('<url...>', terminal.translate(t('http(s) URLs')))
    .addOption(
      createRepeatableOption(
        context,
        '--crawler <name>',
        t('a name, a User-Agent header or @PURPOSE; may be repeated (default: Googlebot)'),
      ),
    )
    .addOption(createFormatOption(context, 'text', 'json'))
    .action(async (urls: string[], { crawler, format }: InspectOptions) => {
      const { rows, notices } = await service.inspectUrls({ urls, crawlers: crawler });
      if (format === 'json') await terminal.writeJson(localize(rows, terminal.translate));
      else await writeAsText(rows, terminal);
      context.finish({
        notices,
        isFound: rows.some(({ allowed, indexable }) => allowed === false || indexable === false),
      });
    });
}

async function writeAsText(
  rows: readonly InspectionRow[],
  { write, translate, colorizeText }: Terminal,
): Promise<void> {
  const { labelCrawling, labelIndexing } = await import('../../service/live/inspection-report.ts');
  for (const { url, crawler, allowed, indexable, explanation } of rows) {
    const labels = [labelCrawling(allowed), labelIndexing(indexable)].map(({ text, tone }) =>
      colorizeText(STYLES[tone], translate(text)),
    );
    const sentences = explanation.map(
      (sentence) => `  ${colorizeText('dim', replaceControlCharacters(translate(sentence)))}\n`,
    );
    await write(
      `${labels.join(', ')}  ${replaceControlCharacters(`${url}  ${crawler}`)}\n${sentences.join('')}`,
    );
  }
}
