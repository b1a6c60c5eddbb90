import { normalizeName, findClosestMatch } from '../../base/spelling.ts';
import { fieldIds, type FieldId } from '../../catalog/fields.ts';
import type { Line } from './lines.ts';

/** What the author of a malformed line intended, as opposed to what crawlers read. */

const idsByCompactName = new Map(
  fieldIds.filter((id) => id !== 'acap-' && !id.endsWith('aitraining')).map((id) => [normalizeName(id), id]),
);

/** These short names are one edit away from ordinary words, such as "Post" and "Comments". */
const EXACT_ONLY_FIELDS: readonly FieldId[] = ['host', 'domain', 'comment'];

const SYNONYMS = new Map<string, FieldId>([
  ['agent', 'user-agent'],
  ['allowed', 'allow'],
  ['noallow', 'disallow'],
  ['notallow', 'disallow'],
  ['sitemapxml', 'sitemap'],
  ['delay', 'crawl-delay'],
]);

const DIRECTIVE_WITHOUT_COLON =
  /^(user[-_ ]?agent|dis+al+ow|allow|site-?map|crawl[-_ ]?delay|host|noindex|clean-param|content-(?:signal|usage))(?![a-z-])\s*([=;,：∶꞉﹕]|->|=>|-(?=\s))?\s*(.*)$/is;

/** Prose such as "Allow all of our partners" must not be parsed as a rule. */
const PLAUSIBLE_VALUES: Partial<Record<FieldId, RegExp>> = {
  'user-agent': /^\S*$/,
  allow: /^(?:$|[/*]|https?:|\S*\/)/,
  disallow: /^(?:$|[/*]|https?:|\S*\/)/,
  sitemap: /^(?:\/|https?:|\S+\.\S+$)/,
  'crawl-delay': /^\d/,
};

export interface MalformedDirective {
  readonly field: FieldId;
  /** The text in place of the colon, if any. */
  readonly separator: string;
  readonly value: string;
}

/** The field that a name is a misspelling of. */
export function findSimilarField(name: string): FieldId | undefined {
  const word = normalizeName(name);
  const exact = idsByCompactName.get(word) ?? SYNONYMS.get(word);
  if (exact) return exact;
  const field = idsByCompactName.get(findClosestMatch(word, idsByCompactName.keys()) ?? '');
  return field && !EXACT_ONLY_FIELDS.includes(field) ? field : undefined;
}

/** Reads `Disallow /a`, `Disallow = /a` and the like. */
export function parseMalformedDirective(content: string): MalformedDirective | undefined {
  const [, name = '', separator = '', value = ''] = DIRECTIVE_WITHOUT_COLON.exec(content) ?? [];
  const field = findSimilarField(name);
  if (!field || (separator === '' && value.startsWith(':'))) return undefined;
  const isPlausible = separator !== '' || (PLAUSIBLE_VALUES[field] ?? /^\S+$/).test(value);
  return isPlausible ? { field, separator, value } : undefined;
}

/** Whether the line starts a group, or was clearly intended to. */
export function isIntendedAgentLine(line: Line, content: string): boolean {
  if (line.field) return line.field === 'user-agent';
  const name = line.name.replace(/[^a-z]/gi, '');
  return findSimilarField(name) === 'user-agent' || /user\W?agent/i.test(content.normalize('NFKC'));
}
