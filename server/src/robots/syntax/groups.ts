import { isRuleField, type FieldId } from '../../catalog/fields.ts';
import type { Dialect } from '../matching/dialects.ts';
import type { Line } from './lines.ts';

/** A run of User-agent lines and the lines that they govern. */
export interface Group {
  readonly index: number;
  readonly agents: [Line, ...Line[]];
  /** Allow and Disallow lines, empty ones too. */
  readonly rules: Line[];
  /** Lines with any other field, such as Crawl-delay. */
  readonly others: Line[];
}

export function getDialectField(dialect: Dialect, line: Line): FieldId | undefined {
  return dialect.lenientLines ? (line.shortened ?? line).lenientField : line.field;
}

export function getDialectValue(dialect: Dialect, line: Line): string {
  return dialect.lenientLines ? (line.shortened ?? line).value : line.value;
}

export function parseGroups(lines: readonly Line[], dialect: Dialect): Group[] {
  const groups: Group[] = [];
  let group: Group | undefined;
  let inRun = false;
  for (const line of lines) {
    const field = getDialectField(dialect, line);
    if (field === 'user-agent') {
      if (group && inRun) group.agents.push(line);
      else groups.push((group = { index: groups.length, agents: [line], rules: [], others: [] }));
      inRun = true;
    } else if (isRuleField(field)) {
      group?.rules.push(line);
      inRun = false;
    } else if (line.separator === 'colon') {
      group?.others.push(line);
      inRun &&= dialect.runEndsAt === 'rule';
    } else {
      inRun &&= dialect.runEndsAt !== 'line';
    }
  }
  return groups;
}

/** What Google's parser takes from a User-agent value. */
export function getLeadingToken(value: string): string {
  return /^(?:\*(?=$|[ \t\v\f])|[A-Za-z_-]*)/.exec(value)?.[0] ?? '';
}

/** The names, in lower case, that a User-agent line addresses. */
export function getAgentNames(line: Line, dialect: Dialect): string[] {
  const value = getDialectValue(dialect, line);
  if (value === '*') return [value];
  if (dialect.cutsNames) {
    const token = getLeadingToken(value);
    return token === '' ? [] : [token.toLowerCase()];
  }
  const whole = value.toLowerCase();
  if (!/[/ \t]/.test(whole)) return whole === '' ? [] : [whole];
  const names = [whole, ...whole.split('/', 1), ...whole.split(/[/ \t]/, 1)];
  return [...new Set(names.map((name) => name.trimEnd()))].filter(Boolean);
}
