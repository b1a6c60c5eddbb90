import type { Node } from '@babel/types';
import {
  createInsertion,
  createReplacement,
  detectLineEnd,
  type Span,
  type TextEdit,
} from '../../base/span.ts';
import type { SourceText } from '../context.ts';
import { parseScript } from '../script/parse.ts';
import { getChildNodes, isTypeWrapper } from '../script/references.ts';
import type { ScriptGeneratorId } from './index.ts';

const MAX_LINE_LENGTH = 100;
const MAX_RULE_LIST_COUNT = 8;

interface RuleListFormat {
  /** The property, or a variable, that holds the rules. */
  readonly name: RegExp;
  /** Whether `userAgent` may be an array. */
  readonly acceptsAgentList: boolean;
}

const FORMATS: Partial<Record<ScriptGeneratorId, RuleListFormat>> = {
  'next-metadata': { name: /rules$/i, acceptsAgentList: true },
  'next-sitemap': { name: /policies$/i, acceptsAgentList: false },
  'astro-robots-txt': { name: /polic(?:y|ies)$/i, acceptsAgentList: false },
  gatsby: { name: /polic(?:y|ies)$/i, acceptsAgentList: false },
  nuxt: { name: /groups$/i, acceptsAgentList: true },
};

/** The comment lines around the entry, without `//`. */
export interface Markers {
  readonly begin: string;
  readonly end: string;
}

/** The lines of an array element that blocks `agents`. Undefined for a framework that takes no list of rules. */
export function formatPolicyEntry(
  id: ScriptGeneratorId,
  agents: readonly string[],
  markers: Markers,
  { quote = "'", indent = '  ', width = MAX_LINE_LENGTH } = {},
): string[] | undefined {
  const format = FORMATS[id];
  if (!format) return undefined;
  const rows: string[] = [];
  for (const agent of agents) {
    const item = `${quote}${agent}${quote},`;
    const row = rows.pop();
    if (row === undefined) rows.push(item);
    else if (row.length + item.length + 2 * indent.length < width) rows.push(`${row} ${item}`);
    else rows.push(row, item);
  }
  const rule = `disallow: ${quote}/${quote}`;
  const entry = format.acceptsAgentList
    ? [
        '{',
        `${indent}userAgent: [`,
        ...rows.map((row) => indent + indent + row),
        `${indent}],`,
        `${indent}${rule},`,
        '},',
      ]
    : ['...[', ...rows.map((row) => indent + row), `].map((userAgent) => ({ userAgent, ${rule} })),`];
  return [`// ${markers.begin}`, ...entry, `// ${markers.end}`];
}

/** The array or object literals that may be the list of rules. Only an evaluation tells which one takes effect. */
export function findRuleLists(id: ScriptGeneratorId, source: SourceText): Node[] {
  const format = FORMATS[id];
  const root = parseScript(source);
  if (!format || root.type === 'ParseFailure') return [];
  const lists: Node[] = [];
  const stack: [Node, isRuleList: boolean][] = [[root, false]];
  for (let entry = stack.pop(); entry && lists.length < MAX_RULE_LIST_COUNT; entry = stack.pop()) {
    const [node, isRuleList] = entry;
    // Next.js also takes a single rule.
    if (
      isRuleList &&
      (node.type === 'ArrayExpression' || (node.type === 'ObjectExpression' && id === 'next-metadata'))
    ) {
      lists.push(node);
      continue;
    }
    const name =
      node.type === 'ObjectProperty' ? node.key : node.type === 'VariableDeclarator' ? node.id : undefined;
    const holdsRuleList =
      name?.type === 'Identifier'
        ? format.name.test(name.name)
        : isRuleList && (node.type === 'ConditionalExpression' || isTypeWrapper(node));
    for (const [, child] of getChildNodes(node)) stack.push([child, holdsRuleList]);
  }
  return lists;
}

/** An entry that an earlier run wrote. `span` covers its whole lines. */
export interface PolicyEntry {
  readonly span: Span;
  readonly agents: readonly string[];
  /** Whether it has other changes than its list of agents and its formatting. */
  readonly isModified: boolean;
}

export function findPolicyEntries(text: string, markers: Markers): PolicyEntry[] {
  const entries: PolicyEntry[] = [];
  for (let begin = text.indexOf(`// ${markers.begin}`); begin >= 0;) {
    const end = text.indexOf(`// ${markers.end}`, begin);
    if (end < 0) break;
    const code = text
      .slice(begin + markers.begin.length + 3, end)
      .replace(/\s+/g, '')
      .replaceAll('"', "'");
    const list = /\[([^\]]*)\]/.exec(text.slice(begin, end))?.[1] ?? '';
    const start = text.lastIndexOf('\n', begin) + 1;
    entries.push({
      span: { start, end: text.indexOf('\n', end) + 1 || text.length },
      agents: Array.from(list.matchAll(/['"]([^'"]*)['"]/g), ([, agent = '']) => agent),
      isModified:
        text.slice(start, begin).trim() !== '' ||
        !/^(?:\{userAgent:\[\],disallow:'\/',?\}|\.\.\.\[\]\.map\(\(?userAgent\)?=>\(\{userAgent,disallow:'\/',?\}\),?\)),?$/.test(
          code.replace(/(?<=\[)(?:'[^']*',?)*(?=\])/, ''),
        ),
    });
    begin = text.indexOf(`// ${markers.begin}`, end);
  }
  return entries;
}

function getIndent(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset + 200))?.[0] ?? '';
}

/** The edits that make `list` block `agents`, in the style of the file. They replace `existing`. */
export function planPolicyEntry(
  id: ScriptGeneratorId,
  text: string,
  list: Node,
  agents: readonly string[],
  markers: Markers,
  existing: PolicyEntry | undefined,
): TextEdit[] {
  const [start, end] = [list.start ?? 0, list.end ?? 0];
  const lineEnd = detectLineEnd(text);
  const indentUnit = /^(?:\t| {2,})(?=[^\s*])/m.exec(text)?.[0] ?? '  ';
  const outerIndent = getIndent(text, start);
  const indent = existing ? getIndent(text, existing.span.start + 1) : outerIndent + indentUnit;
  const quote = /['"]/.exec(text.slice(start, end))?.[0] ?? /['"]/.exec(text)?.[0];
  const style = { quote, indent: indentUnit, width: MAX_LINE_LENGTH - indent.length };
  const lines = agents.length > 0 ? (formatPolicyEntry(id, agents, markers, style) ?? []) : [];
  const entry = lines.map((line) => indent + line + lineEnd).join('');
  if (existing) return [createReplacement(existing.span, entry)];
  if (entry === '') return [];
  if (list.type !== 'ArrayExpression') {
    // Indenting would change the text of a template literal.
    const code = text.slice(start, end);
    const rule = code.includes('`') ? code : code.replaceAll('\n', `\n${indentUnit}`);
    return [
      createReplacement({ start, end }, `[${lineEnd}${indent}${rule},${lineEnd}${entry}${outerIndent}]`),
    ];
  }
  const lastEnd = list.elements.at(-1)?.end;
  const hasComma = lastEnd === undefined || list.extra?.trailingComma !== undefined;
  const contentEnd = start + text.slice(start, end - 1).trimEnd().length;
  const isOnOneLine =
    list.elements.length > 0 && !text.slice(start, list.elements[0]?.start ?? start).includes('\n');
  return [
    ...(isOnOneLine ? [createInsertion(start + 1, lineEnd + indent)] : []),
    ...(hasComma ? [] : [createInsertion(lastEnd ?? contentEnd, ',')]),
    createReplacement({ start: contentEnd, end: end - 1 }, lineEnd + entry + outerIndent),
  ];
}
