import { groupBy } from '../../base/collections.ts';
import type { FindingRow } from '../check/finding-row.ts';
import type { TestRow } from '../verdicts/test-urls.ts';

const MAX_RELATED_COUNT = 3;

/** Omits `fix`: a model cannot apply it, and "This site is private" would read as advice. */
export function compactFinding({
  file,
  line,
  severity,
  code,
  message,
  excerpt,
  related,
}: FindingRow): object {
  const locations = related
    .slice(0, MAX_RELATED_COUNT)
    .map((other) => `${other.file}:${other.line} ${other.message}`);
  return {
    file,
    line,
    severity,
    code,
    message,
    text: excerpt.text.trim(),
    ...(locations.length > 0 && { related: locations }),
  };
}

/** One row for all crawlers that get the same verdict on a URL. An explanation names its crawler, so only a single one has it. */
export function compactVerdicts(rows: readonly TestRow[]): object[] {
  const getVerdict = ({ url, allowed, rule, line, ruleFile, variant, note, page }: TestRow): object => ({
    url,
    allowed,
    ...omitNulls({ rule, line, ruleFile, variant, note }),
    page: page && { ...omitNulls(page), indexable: page.indexable },
  });
  return Array.from(groupBy(rows, (row) => JSON.stringify(getVerdict(row))).values(), (group) => ({
    ...getVerdict(group[0]),
    crawlers: group.map(({ crawler }) => crawler),
    explanation: group.length === 1 ? group[0].explanation : undefined,
  }));
}

export function omitNulls(row: object): object {
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null));
}
