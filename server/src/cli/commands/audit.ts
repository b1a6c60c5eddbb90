import type { Command } from 'commander';
import { formatCodeSpan } from '../../base/format-text.ts';
import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { isComplete } from '../../base/notice.ts';
import type { Severity } from '../../checks/diagnostic.ts';
import { isAtLeast } from '../../service/option-values.ts';
import type { ReportFormat } from '../../service/report/report.ts';
import { createFailOnOption, createFormatOption, createOption } from '../arguments.ts';
import type { CommandContext } from '../context.ts';
import { countFindings, formatFindingAsText } from '../formats/findings.ts';

interface AuditOptions {
  readonly maxPages?: number;
  readonly failOn: Severity;
  readonly format: 'text' | 'json' | ReportFormat;
}

function parsePageCount(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InputError(t('--max-pages must be a non-negative integer, not {0}.', formatCodeSpan(text)));
}

export function defineAuditCommand(program: Command, context: CommandContext): void {
  const { service, terminal } = context;
  program
    .command('audit')
    .description(
      terminal.translate(
        t(
          'Run the checks on a live site: its robots.txt, its sitemaps and a sample of its pages. Exits with 1 on an error.',
        ),
      ),
    )
    .argument('<origin>', terminal.translate(t('the address of the site, such as https://example.com')))
    .addOption(
      createOption(
        context,
        '--max-pages <count>',
        t('how many listed pages to fetch (default: 200)'),
      ).argParser(parsePageCount),
    )
    .addOption(createFailOnOption(context))
    .addOption(createFormatOption(context, 'text', 'json', 'html', 'markdown'))
    .action(async (origin: string, { maxPages, failOn, format }: AuditOptions) => {
      const result = await service.auditSite({
        origin,
        maxPageCount: maxPages,
        onProgress: (percentage) => terminal.showProgress(t('Auditing: {0}%', percentage)),
      });
      const { rows, notices, scope } = result;
      if (format === 'json') await terminal.writeJson(rows);
      else if (format !== 'text') await terminal.writeReport(result.createReport(), format);
      else
        for (const row of rows)
          await terminal.write(
            formatFindingAsText(
              { ...row, file: row.url, related: row.related.map((other) => ({ ...other, file: other.url })) },
              terminal,
            ),
          );
      const conclusion =
        rows.length > 0
          ? [countFindings(rows)]
          : isComplete(result)
            ? [t('No findings in what was fetched.')]
            : [];
      context.finish({
        notices,
        summary: [scope, ...(format === 'text' ? conclusion : [])],
        isFound: rows.some(({ severity }) => isAtLeast(severity, failOn)),
      });
    });
}
