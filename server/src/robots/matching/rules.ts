import type { Dialect } from './dialects.ts';
import { getDialectField, getDialectValue } from '../syntax/groups.ts';
import type { Line } from '../syntax/lines.ts';
import { compilePattern, escapePattern, matchesEverything, type Pattern } from './pattern.ts';

export interface Rule extends Pattern {
  readonly allow: boolean;
  /** The escaped pattern. Equal sources mean equal rules. */
  readonly source: string;
  /** The longest rule wins. */
  readonly length: number;
  /** Undefined for a rule that no line states. */
  readonly line: Line | undefined;
  /** Why it applies although the file does not spell it out. */
  readonly implied: 'index-page' | 'robots-txt' | 'status' | undefined;
  /** A character near the end of the literal start, and its index. Every matching path has it at that index. */
  readonly probeCode: number;
  readonly probeIndex: number;
  /** The text of `line` in verdicts, once one has needed it. */
  directive: string | undefined;
}

const MAX_RULE_LENGTH = 2 ** 29;
const SLASH = 47;

/** RFC 9309, 2.2.2. */
export const ALLOW_ROBOTS_TXT_RULE = createRule(
  { start: '/robots.txt', pieces: [], anchored: true },
  { allow: true, source: '', length: MAX_RULE_LENGTH, line: undefined, implied: 'robots-txt' },
);

export const BLOCKED_BY_STATUS_RULE = createRule(
  { start: '/', pieces: [], anchored: false },
  { allow: false, source: '/', length: 1, line: undefined, implied: 'status' },
);

/** The only object literal for rules, so that they share one hidden class and the matcher stays monomorphic. */
function createRule(
  { start, pieces, anchored }: Pattern,
  {
    allow,
    source,
    length,
    line,
    implied,
  }: Omit<Rule, keyof Pattern | 'probeCode' | 'probeIndex' | 'directive'>,
): Rule {
  // A trailing slash would distinguish few rules.
  const probeIndex = Math.max(0, start.length - (start.charCodeAt(start.length - 1) === SLASH ? 2 : 1));
  const probeCode = start === '' ? SLASH : start.charCodeAt(probeIndex);
  return {
    start,
    pieces,
    anchored,
    allow,
    source,
    length,
    line,
    implied,
    probeCode,
    probeIndex,
    directive: undefined,
  };
}

/** The rules that Allow and Disallow lines state, in file order. Lines that can match nothing give none. */
export function compileRules(lines: readonly Line[], dialect: Dialect): Rule[] {
  const rules: Rule[] = [];
  const add = (line: Line, allow: boolean, source: string, implied?: Rule['implied']): void => {
    const pattern = compilePattern(source, dialect);
    if (!pattern) return;
    const { length } = dialect.countsWildcards ? source : source.replace(/\*|\$$/g, '');
    rules.push(createRule(pattern, { allow, source, length, line, implied }));
  };
  for (const line of lines) {
    const allow = getDialectField(dialect, line) === 'allow';
    const source = escapePattern(getDialectValue(dialect, line));
    add(line, allow, source);
    if (allow && dialect.indexAllowsDirectory) {
      const directoryEnd = source.lastIndexOf('/') + 1;
      if (source.startsWith('index.htm', directoryEnd))
        add(line, allow, `${source.slice(0, directoryEnd)}$`, 'index-page');
    }
  }
  return rules;
}

/** Whether a line that is a rule in two dialects is sure to give the same rules in both. */
export function compilesAlike({ value, field, shortened }: Line, a: Dialect, b: Dialect): boolean {
  return (
    shortened === undefined &&
    (a.decodesEscapes === b.decodesEscapes || !value.includes('%')) &&
    (a.countsWildcards === b.countsWildcards || !(value.includes('*') || value.endsWith('$'))) &&
    (a.indexAllowsDirectory === b.indexAllowsDirectory ||
      field === 'disallow' ||
      !value.includes('index.htm'))
  );
}

/** The longer rule wins, then Allow, then the earlier line. Any rule beats none. */
export function hasPrecedenceOver(rule: Rule, other: Rule | undefined): boolean {
  if (other === undefined) return true;
  if (rule.length !== other.length) return rule.length > other.length;
  if (rule.allow !== other.allow) return rule.allow;
  return (rule.line?.number ?? 0) < (other.line?.number ?? 0);
}

/** `Allow: /` and an empty `Disallow:` are the customary ways to allow everything. */
export function isAllowAllRule({ lenientField, value }: Line): boolean {
  return value === '' || (lenientField === 'allow' && matchesEverything(value));
}

/** What no rule matches is allowed. */
export function isAllowedBy(decidingRule: Rule | undefined): boolean {
  return decidingRule?.allow ?? true;
}
