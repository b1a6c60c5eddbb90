import type { SourceText } from '../context.ts';
import { createComputed, createLiteral } from '../mapped-text.ts';
import { Scanner } from './scanner.ts';
import {
  createBlock,
  createCall,
  createUnsupported,
  type Expression,
  type Statement,
} from './syntax-tree.ts';

const TOKEN = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|[;{}]|(?:\$\{\w+\}|[^\s;{}])+/y;
const ROBOTS_LOCATION = /^["']?\^?\/robots\\?\.txt\$?["']?$/;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

interface Directive {
  readonly words: readonly Word[];
  readonly children: Directive[];
  readonly parent: Directive | undefined;
}

/** The text of `return 200` in each location for /robots.txt. Each server block is a branch on `$server_name`. */
export function parseNginx(source: SourceText, start: number): Statement[] {
  const locations = parseDirectives(source, start).filter(
    ({ words, children }) =>
      words[0]?.text === 'location' &&
      ROBOTS_LOCATION.test(words.at(-1)?.text ?? '') &&
      children.some((child) => findReturnedWord(child) ?? child.children.some(findReturnedWord)),
  );
  const names = new Set<string>();
  const statements = locations.map((location, index): Statement[] => {
    const body = parseLocation(source, location);
    const name = location.parent?.children.find(({ words }) => words[0]?.text === 'server_name')?.words[1];
    const variable = { type: 'variable', name: `server_block_${index + 1}`, start: 0, end: 0 } as const;
    if (index === locations.length - 1) return body;
    if (!name || names.has(name.text)) return [{ ...createBlock('if', variable), body }];
    names.add(name.text);
    const segments = [createLiteral(name.text, source.uri, name.start)];
    const operands = [
      { ...variable, name: '$server_name' },
      { type: 'text', segments, start: name.start, end: name.end } as const,
    ];
    return [{ ...createBlock('if', createCall('eq', operands, name)), body }];
  });
  return statements.flat();
}

function parseLocation(source: SourceText, location: Directive): Statement[] {
  const parseReturn = (directive: Directive): Statement[] => {
    const word = findReturnedWord(directive);
    return word ? [...parseText(source, word), { type: 'exit' }] : [];
  };
  const statements = location.children.flatMap((directive): Statement | Statement[] => {
    if (directive.words[0]?.text !== 'if') return parseReturn(directive);
    return {
      ...createBlock('if', createCondition(directive.words.slice(1))),
      body: directive.children.flatMap(parseReturn),
    };
  });
  // Without a `return`, nginx serves a file or another server's answer.
  return [...statements, createUnsupported(createCondition(location.words)), { type: 'exit' }];
}

function createCondition(words: readonly Word[]): Expression {
  return { type: 'unparsed', start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
}

function findReturnedWord({ words: [name, status, text] }: Directive): Word | undefined {
  return name?.text === 'return' && status?.text === '200' ? text : undefined;
}

function parseText({ uri }: SourceText, word: Word): Statement[] {
  const quote = /^["']/.exec(word.text)?.[0] ?? '';
  const content = word.text.slice(quote.length, word.text.length - quote.length);
  return Array.from(
    content.matchAll(/\\([nrt"'\\])|\$\{?(\w+)\}?|[^][^\\$]*/g),
    ({ 0: text, 1: escaped, 2: name, index }) => {
      const start = word.start + quote.length + index;
      const span = { start, end: start + text.length };
      if (name) return { type: 'output', value: { type: 'variable', name: `$${name}`, ...span } };
      const segment = escaped
        ? createComputed(ESCAPES[escaped] ?? escaped, { uri, ...span })
        : createLiteral(text, uri, start, quote || '%w');
      return { type: 'output', value: { type: 'text', segments: [segment], ...span } };
    },
  );
}

/** Every directive, at any depth. */
function parseDirectives(source: SourceText, start: number): Directive[] {
  // nginx has the comments of Ruby.
  const scanner = new Scanner(source, { start, end: source.text.length }, 'ruby');
  const directives: Directive[] = [];
  let parent: Directive | undefined;
  let words: Word[] = [];
  while (!scanner.isAtEnd) {
    const [text] = scanner.expect(TOKEN);
    if (!/^[;{}]$/.test(text)) {
      words.push({ text, start: scanner.offset - text.length, end: scanner.offset });
      continue;
    }
    const directive = { words, children: [], parent };
    directives.push(directive);
    parent?.children.push(directive);
    if (text !== ';') parent = text === '{' ? directive : parent?.parent;
    words = [];
  }
  return directives;
}
