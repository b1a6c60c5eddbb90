import type { Host } from '../../project/host.ts';
import type { ReportFormat } from '../../service/report/report.ts';
import {
  createRuleTable,
  MAX_EXAMPLE_COUNTS,
  renderUrlReport,
  type UrlReportParams,
} from '../../service/url-lists/url-report.ts';
import { formatCsvRows, formatCsvTable } from '../../service/url-lists/verdict-csv.ts';
import { VerdictTotals, type RuleTotal } from '../../service/url-lists/verdict-totals.ts';
import type { TestRow } from '../../service/verdicts/test-urls.ts';
import type { RowWriter, Terminal } from '../terminal.ts';
import { formatBlocksAsText } from './text-blocks.ts';
import { replaceEscapes, type RowFormat } from './verdicts.ts';

const TOTAL_COLUMNS = ['line', 'rule', 'crawler', 'allowed', 'urlCount'] as const;

/** Prints one total for each rule and crawler when the list ends. */
export function createTotalsWriter(terminal: Terminal, format: RowFormat): RowWriter<TestRow> {
  const totals = new VerdictTotals();
  return {
    add: (rows) => Promise.resolve(totals.add(rows)),
    end() {
      if (format === 'text') return terminal.write(formatBlocksAsText([createRuleTable(totals)], terminal));
      const rows = totals.getTotals().map(({ total }) => total);
      if (format === 'json') return terminal.writeJson(rows);
      const optionalColumns = (['variant', 'ruleFile', 'robots'] as const).filter((key) =>
        rows.some((row) => row[key]),
      );
      const columns: (keyof RuleTotal)[] = [...TOTAL_COLUMNS, ...optionalColumns];
      return terminal.write(replaceEscapes(formatCsvTable([columns]) + formatCsvRows(rows, columns)));
    },
  };
}

/** Prints the report when the list ends, at which time `params.notices` is final. */
export function createReportWriter(
  terminal: Terminal,
  format: ReportFormat,
  params: Omit<UrlReportParams, 'totals'>,
  host: Host,
): RowWriter<TestRow> {
  const totals = new VerdictTotals(MAX_EXAMPLE_COUNTS[format]);
  return {
    add: (rows) => Promise.resolve(totals.add(rows)),
    end: () => terminal.write(renderUrlReport({ ...params, totals }, format, host)),
  };
}
