import { computeMinimalEdit, type TextEdit } from '../../base/span.ts';
import { findSegments, type PositionedSegment } from '../../generators/mapped-text.ts';
import type { RobotsVariant } from '../../project/generated/robots-variant.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { findLineAtOffset } from '../../robots/syntax/lines.ts';
import type { CheckResult, Fix } from '../diagnostic.ts';
import { createPrivateSiteFixes } from '../fixes/private-site.ts';
import { FILE_KEYWORD } from './ignore-comments.ts';

const TEMPLATE_OPENER = /\{[{%#!]|<[%?]|\$\{/;

/** Maps a finding on the text of `variant` to its generator. It keeps the fixes that change only literals of that file. */
export function mapToSource<Result extends CheckResult>(result: Result, variant: RobotsVariant): Result {
  if (!variant.generated) return result;
  const { uri, start, end } = variant.getSourceSpan(result.span);
  const source = variant.getSourceFile(uri);
  const { fixes, related } = result;
  return {
    ...result,
    span: { start, end },
    source: uri === variant.uri ? undefined : source,
    related: related?.map((item) =>
      'span' in item ? { message: item.message, location: variant.getLocation(item.span) } : item,
    ),
    fixes: fixes && (() => mapFixes(fixes(), variant, source)),
  };
}

function mapFixes(fixes: readonly Fix[], variant: RobotsVariant, source: SourceFile): Fix[] {
  const mappedFixes: Fix[] = [];
  for (const [index, fix] of fixes.entries()) {
    // A file-wide ignore comment belongs in the source, not in the generated text.
    const ignoredId = new RegExp(`${FILE_KEYWORD} ([a-z-]+)`).exec(fix.edits[0]?.text ?? '')?.[1];
    const edits = ignoredId
      ? (createPrivateSiteFixes(ignoredId, { path: source.options.path, text: source.text })[0]?.edits ?? [
          undefined,
        ])
      : fix.edits.map((edit) => mapEdit(edit, variant, source));
    // The rest of the application may use an imported value, and a second choice must not run in bulk.
    const isManual = source.uri !== variant.uri || index > mappedFixes.length;
    if (edits.every((edit) => edit !== undefined))
      mappedFixes.push({ ...fix, edits, ...(isManual && { manual: true }) });
  }
  return mappedFixes;
}

function mapEdit(edit: TextEdit, variant: RobotsVariant, source: SourceFile): TextEdit | undefined {
  const { generated, text, robotsFile } = variant;
  if (!generated) return edit;
  // Without the unchanged field name, which a framework may have written.
  const minimal = computeMinimalEdit(text.slice(edit.start, edit.end), edit.text);
  const [start, end] = [edit.start + minimal.start, edit.start + minimal.end];
  const line = findLineAtOffset(robotsFile.robots.lines, start);
  const touched = findSegments(generated, { start, end });
  const isAtStart =
    edit.start < edit.end ? start === edit.start || start === line?.valueStart : start === line?.start;
  const segments = start < end ? touched : isAtStart ? touched.slice(-1) : touched.slice(0, 1);
  const [first, last] = [segments[0], segments.at(-1)];
  if (first?.kind !== 'literal' || last?.kind !== 'literal' || !isOneLiteral(segments, source.uri))
    return undefined;

  // A line break in a value that a framework serializes would work only by accident.
  const isSerializedValue =
    line &&
    findSegments(generated, { start: line.nameStart, end: line.nameStart + 1 })[0]?.kind !== 'literal';
  if (isSerializedValue && /[\r\n]/.test(minimal.text)) return undefined;
  const escaped = escapeText(minimal.text, first.quote, variant.source.generatorKind === 'script');
  if (escaped === undefined) return undefined;
  return {
    start: first.source.start + start - first.start,
    end: last.source.end - (last.end - end),
    text: escaped,
  };
}

/** Escape sequences split a literal into segments that are adjacent in the source. */
function isOneLiteral(segments: readonly PositionedSegment[], uri: string): boolean {
  return segments.every(
    ({ kind, source }, index) =>
      kind !== 'hole' &&
      source.uri === uri &&
      source.start === (segments[index - 1]?.source.end ?? source.start),
  );
}

/** `text` as it must be written inside a literal. Undefined where the language has no safe spelling. */
function escapeText(text: string, quote: string | undefined, isScript: boolean): string | undefined {
  if (quote === undefined) return TEMPLATE_OPENER.test(text) ? undefined : text;
  if (!isScript)
    return (quote === '%w' ? /[^\w/.*?=&%-]/ : /["'`\\\r\n{}]|\$\w/).test(text) ? undefined : text;
  const escaped = text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`);
  return quote === '`'
    ? escaped.replaceAll('${', '\\${')
    : escaped.replaceAll('\r', '\\r').replaceAll('\n', '\\n');
}
