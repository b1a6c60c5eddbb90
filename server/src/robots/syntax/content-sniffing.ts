import { hasContent, type Line } from './lines.ts';
import type { Robots } from '../robots.ts';

/** Content that is not a robots.txt, from some line to the end of the file. */
export interface NonRobotsContent {
  readonly format: 'HTML' | 'XML' | 'JSON' | 'RTF' | 'binary';
  readonly from: Line;
  readonly isWholeFile: boolean;
}

const FORMAT_SIGNATURES: readonly (readonly [NonRobotsContent['format'], RegExp])[] = [
  [
    'HTML',
    /^(?:<\?xml[^>]*>\s*|<!--[^]{0,900}?-->\s*){0,9}<(?:!doctype\s+html|(?:html|head|body|meta|title|script|style|link|div|h\d|p|pre|br|center|span|table|a|b|font|iframe)\b)/i,
  ],
  ['XML', /^<(?:\?xml|[a-z][\w:]*[\s>][^]*<\/)/i],
  ['RTF', /^\{\\rtf/],
  ['JSON', /^(?:\{\s*["}]|\[\s*[{"\]])/],
  // eslint-disable-next-line no-control-regex -- control characters are what gives binary data away
  ['binary', /^(?:%PDF-|(?:[^\0-\x08\x0E-\x1F]{0,40}[\0-\x08\x0E-\x1F]){6})/],
];

const START_OF_PAGE = /^<(?:!doctype\s+html|html|head|body|script)\b/i;

const SOURCE_CODE =
  /^(?:(?:import|export|def|function|const|class|package|using|from \S+ import)[ {]|module\.exports\b|@\w+\.route\b)/;

/** For text whose name does not tell: it has a known field or no content, and it is neither markup nor a program. */
export function looksLikeRobots(robots: Robots): boolean {
  const lines = robots.lines.filter(hasContent);
  if (findNonRobotsContent(robots)?.isWholeFile || lines.some(({ name }) => SOURCE_CODE.test(`${name} `)))
    return false;
  return lines.length === 0 || lines.some((line) => line.field ?? line.lenientField);
}

export function findNonRobotsContent({ text, lines }: Robots): NonRobotsContent | undefined {
  const first = lines.find(hasContent);
  if (!first) return undefined;
  const opening = text.slice(first.nameStart, first.nameStart + 4000);
  const format = first.field
    ? undefined
    : FORMAT_SIGNATURES.find(([, pattern]) => pattern.test(opening))?.[0];
  if (format) return { format, from: first, isWholeFile: true };
  // Some servers send the rules and then their page layout.
  const from = lines.find(
    (line) =>
      !line.field &&
      START_OF_PAGE.test(line.separator === 'space' ? `${line.name} ${line.value}` : line.name),
  );
  return (
    from && {
      format: 'HTML',
      from,
      isWholeFile: lines.every((line) => !line.field || line.number > from.number),
    }
  );
}
