import { InputError } from '../../base/input-error.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import type { DialectId } from '../../catalog/crawler.ts';

/** How one family of crawlers reads a file. The flags configure the shared parser and matcher. */
export interface Dialect {
  readonly id: DialectId;
  /** Field names match by prefix and with some typos, the colon is optional, and long lines are cut. */
  readonly lenientLines: boolean;
  /** A name on a User-agent line ends at the first character outside `A-Za-z_-`. */
  readonly cutsNames: boolean;
  /** What ends a run of User-agent lines. */
  readonly runEndsAt: 'rule' | 'field' | 'line';
  /** `%61` equals `a`, and `%2A` and `%24` match a literal `*` and `$`. */
  readonly decodesEscapes: boolean;
  /** `*` and a final `$` add to the length of a rule. */
  readonly countsWildcards: boolean;
  /** `Allow: /a/index.html` also allows `/a/`. */
  readonly indexAllowsDirectory: boolean;
  readonly alwaysAllowsRobotsTxt: boolean;
  /** A file past the size limit, or any status but 200, allows the whole site. */
  readonly failsOpen: boolean;
  /** Status 429 counts as a server error. */
  readonly blocksOn429: boolean;
}

const rfc9309: Dialect = {
  id: 'rfc9309',
  lenientLines: false,
  cutsNames: false,
  runEndsAt: 'rule',
  decodesEscapes: true,
  countsWildcards: true,
  indexAllowsDirectory: false,
  alwaysAllowsRobotsTxt: true,
  failsOpen: false,
  blocksOn429: false,
};

export const dialects: Readonly<Record<DialectId, Dialect>> = {
  google: {
    ...rfc9309,
    id: 'google',
    lenientLines: true,
    cutsNames: true,
    decodesEscapes: false,
    indexAllowsDirectory: true,
    alwaysAllowsRobotsTxt: false,
    blocksOn429: true,
  },
  rfc9309,
  bing: { ...rfc9309, id: 'bing', runEndsAt: 'field' },
  yandex: { ...rfc9309, id: 'yandex', runEndsAt: 'line', countsWildcards: false, failsOpen: true },
};

/** Google's comes first and the RFC's second, which the search for dead rules relies on. */
export const allDialects: readonly Dialect[] = Object.values(dialects);

export const dialectNames: Readonly<Record<DialectId, string>> = {
  google: 'Google',
  rfc9309: 'RFC 9309',
  bing: 'Bing',
  yandex: 'Yandex',
};

/** For ids that arrive from outside the type system. */
export function getDialect(id: string): Dialect {
  const dialect = allDialects.find((candidate) => candidate.id === id);
  if (dialect) return dialect;
  throw new InputError(
    t('There is no dialect {0}. Use one of: {1}.', formatCodeSpan(id), Object.keys(dialects).join(', ')),
  );
}

export type StatusOutcome = 'allowed' | 'blocked';

/** What an HTTP status means for the whole site, or undefined where the body decides (RFC 9309, 2.3.1). */
export function getStatusOutcome(status: number, dialect: Dialect): StatusOutcome | undefined {
  if (dialect.failsOpen) return status === 200 ? undefined : 'allowed';
  if (status < 300) return undefined;
  return status >= 500 || (status === 429 && dialect.blocksOn429) ? 'blocked' : 'allowed';
}
