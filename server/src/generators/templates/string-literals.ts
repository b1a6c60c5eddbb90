import { createComputed, createLiteral, sliceSegment, type Segment } from '../mapped-text.ts';
import type { Scanner } from './scanner.ts';
import { createCall, type Expression } from './syntax-tree.ts';

type Parse = (scanner: Scanner) => Expression;

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** How the content of one kind of string is read. */
interface StringSyntax {
  readonly escape?: RegExp;
  /** Opens an expression that ends at `}`. */
  readonly interpolation?: RegExp;
  /** PHP's `"$name"` and `"$name[key]"`. */
  readonly hasVariables?: boolean;
}

function getStringSyntax({ syntax }: Scanner, quote: string): StringSyntax {
  if (syntax === 'liquid' || (syntax === 'go' && quote === '`') || quote === "<<<'") return {};
  if (quote === "'" && (syntax === 'php' || syntax === 'ruby')) return { escape: /\\([\\'])/y };
  if (syntax === 'php') return { escape: /\\([nrt\\"$])/y, interpolation: /\{(?=\$)/y, hasVariables: true };
  const escape = /\\([^xu\d])/y;
  if (syntax === 'ruby' || (syntax === 'twig' && quote === '"')) return { escape, interpolation: /#\{/y };
  return quote === '`' ? { escape, interpolation: /\$\{/y } : { escape };
}

/** A quoted string, a PHP heredoc or a Ruby `%w[]` list, if one is next. */
export function parseStringLiteral(scanner: Scanner, parse: Parse): Expression | undefined {
  const start = scanner.getTokenStart();
  if (scanner.syntax === 'ruby' && scanner.accept(/%w[[({]/iy)) return parseWordList(scanner, start);
  const heredoc = scanner.syntax === 'php' ? scanner.accept(/<<<[ \t]*(["']?)(\w+)\1\r?\n/y) : undefined;
  const quote = heredoc ? `<<<${heredoc[1] ?? ''}` : scanner.accept(/["'`]/y)?.[0];
  if (quote === undefined) return undefined;
  const closer = new RegExp(heredoc ? String.raw`\r?\n([ \t]*)${heredoc[2] ?? ''}\b` : quote, 'y');
  const { escape, interpolation, hasVariables } = getStringSyntax(scanner, quote);
  const { uri, text } = scanner.source;
  const parts: Expression[] = [];
  const addSegment = (segment: Segment): void =>
    void parts.push({ type: 'text', segments: [segment], start: segment.source.start, end: scanner.offset });

  let literalStart = scanner.offset;
  for (;;) {
    scanner.acceptAdjacent(/[^"'`\\#{$\r\n]+/y);
    const offset = scanner.offset;
    const isClosed = scanner.acceptAdjacent(closer);
    const escaped = !isClosed && escape ? scanner.acceptAdjacent(escape)?.[1] : undefined;
    const embedded =
      isClosed || escaped ? undefined : parseEmbedded(scanner, parse, interpolation, hasVariables);
    if (!isClosed && !escaped && !embedded) {
      // A numeric escape would be copied wrongly.
      if (escape && quote !== "'" && scanner.peek(/\\[xu\d]/y)) scanner.fail();
      if (!scanner.acceptAdjacent(/[^]/y)) scanner.fail();
      continue;
    }
    addSegment(createLiteral(text.slice(literalStart, offset), uri, literalStart, quote));
    if (isClosed)
      return createCall('concat', removeIndentation(parts, isClosed[1]), scanner.getSpanFrom(start));
    if (embedded) parts.push(embedded);
    if (escaped)
      addSegment(createComputed(ESCAPES[escaped] ?? escaped, { uri, ...scanner.getSpanFrom(offset) }));
    literalStart = scanner.offset;
  }
}

/** A heredoc loses the indentation of its closing line. */
function removeIndentation(parts: readonly Expression[], indentation = ''): readonly Expression[] {
  if (indentation === '') return parts;
  return parts.map((part, partIndex) => {
    const segment = part.type === 'text' ? part.segments[0] : undefined;
    if (segment?.kind !== 'literal') return part;
    const segments = Array.from(segment.text.matchAll(/[^\n]*\n|[^\n]+/g), ({ 0: line, index }) => {
      const isIndented = (index > 0 || partIndex === 0) && line.startsWith(indentation);
      return sliceSegment(segment, index + (isIndented ? indentation.length : 0), index + line.length);
    });
    return { ...part, segments };
  });
}

function parseEmbedded(
  scanner: Scanner,
  parse: Parse,
  interpolation: RegExp | undefined,
  hasVariables = false,
): Expression | undefined {
  const start = scanner.offset;
  if (interpolation && scanner.acceptAdjacent(interpolation)) {
    const expression = parse(scanner);
    scanner.expect(/\}/y);
    return expression;
  }
  const match = hasVariables
    ? scanner.acceptAdjacent(/(\$[a-z_]\w*)(\[\$?\w+\]|->\w+)?|\$\{\w+\}/iy)
    : undefined;
  if (!match) return undefined;
  const span = scanner.getSpanFrom(start);
  return match[1] && !match[2]
    ? { type: 'variable', name: match[1], ...span }
    : { type: 'unparsed', ...span };
}

function parseWordList(scanner: Scanner, start: number): Expression {
  const words: Expression[] = [];
  while (!scanner.accept(/[\])}]/y)) {
    const wordStart = scanner.getTokenStart();
    const segment = createLiteral(scanner.expect(/[^\s\])}#\\]+/y)[0], scanner.source.uri, wordStart, '%w');
    words.push({ type: 'text', segments: [segment], ...scanner.getSpanFrom(wordStart) });
  }
  return createCall('list', words, scanner.getSpanFrom(start));
}
