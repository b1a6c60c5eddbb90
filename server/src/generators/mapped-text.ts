import { findPartitionPoint } from '../base/collections.ts';
import { truncateText } from '../base/format-text.ts';
import type { Message } from '../base/message.ts';
import type { Span } from '../base/span.ts';

const MAX_PLACEHOLDER_LENGTH = 60;

export interface SourceSpan extends Span {
  readonly uri: string;
}

interface BaseSegment {
  readonly text: string;
  readonly source: SourceSpan;
}

/** `text` equals the source text at `source`, so offsets map one to one and edits can be written back. */
export interface LiteralSegment extends BaseSegment {
  readonly kind: 'literal';
  /** The delimiter of the enclosing string literal. Absent for the plain text of a template. */
  readonly quote?: string | undefined;
}

/** Known text that derives from `source` as a whole: an escape sequence, or a field name that a serializer adds. */
export interface ComputedSegment extends BaseSegment {
  readonly kind: 'computed';
  /** Starts a line that a framework adds by default, which the author cannot correct. */
  readonly isImplicit?: boolean | undefined;
}

/** Text that cannot be computed. `text` is a one-line placeholder, such as `{{site.url}}`. */
export interface HoleSegment extends BaseSegment {
  readonly kind: 'hole';
  /** A sentence that says why. */
  readonly reason: Message;
}

export type Segment = LiteralSegment | ComputedSegment | HoleSegment;

/** A segment with its offsets in the generated text. */
export type PositionedSegment = Segment & Span;

/** Generated text with its source map. `segments` are non-empty and cover `text` in order. */
export interface MappedText {
  readonly text: string;
  readonly segments: readonly PositionedSegment[];
}

export function createLiteral(text: string, uri: string, start: number, quote?: string): LiteralSegment {
  return { kind: 'literal', text, source: { uri, start, end: start + text.length }, quote };
}

export function createComputed(text: string, source: SourceSpan): ComputedSegment {
  return { kind: 'computed', text, source };
}

/** @param expression The source code that the placeholder shows. */
export function createHole(expression: string, source: SourceSpan, reason: Message): HoleSegment {
  // `#` would start a comment, and a brace would end the placeholder.
  const name = expression.slice(0, 4 * MAX_PLACEHOLDER_LENGTH).replace(/[\s#{}]+/g, ' ');
  return { kind: 'hole', text: `{{${truncateText(name.trim(), MAX_PLACEHOLDER_LENGTH)}}}`, source, reason };
}

export function joinSegments(segments: readonly Segment[]): string {
  return segments.map(({ text }) => text).join('');
}

export function createMappedText(segments: readonly Segment[]): MappedText {
  let offset = 0;
  return {
    text: joinSegments(segments),
    segments: segments
      .filter(({ text }) => text !== '')
      .map((segment) => ({ ...segment, start: offset, end: (offset += segment.text.length) })),
  };
}

/** As `String.prototype.slice` for non-negative offsets. A hole that overlaps the range is kept whole. */
export function sliceSegments(segments: readonly Segment[], start: number, end = Infinity): Segment[] {
  const slices: Segment[] = [];
  let offset = 0;
  for (const segment of segments) {
    if (offset >= end) break;
    const from = Math.max(start - offset, 0);
    const to = Math.min(end - offset, segment.text.length);
    offset += segment.text.length;
    if (from < to) slices.push(sliceSegment(segment, from, to));
  }
  return slices;
}

export function sliceSegment(segment: Segment, start: number, end: number): Segment {
  if (segment.kind === 'hole' || end - start === segment.text.length) return segment;
  const text = segment.text.slice(start, end);
  return segment.kind === 'literal'
    ? createLiteral(text, segment.source.uri, segment.source.start + start, segment.quote)
    : { ...segment, text };
}

/** The segments that overlap `span` of the generated text. For an empty `span`, those that touch it. */
export function findSegments({ segments }: MappedText, { start, end }: Span): PositionedSegment[] {
  const margin = start === end ? 1 : 0;
  return segments.slice(
    findPartitionPoint(segments, (segment) => segment.end + margin <= start),
    findPartitionPoint(segments, (segment) => segment.start - margin < end),
  );
}

/**
 * The source range to show for `span` of the generated text: its last run of literal segments that are adjacent in
 * the source, since a line's value follows its field name; else its last hole or computed segment.
 */
export function findSourceSpan(mapped: MappedText, span: Span): SourceSpan | undefined {
  const overlapping = findSegments(mapped, span).map((segment) =>
    sliceSegment(
      segment,
      Math.max(span.start - segment.start, 0),
      Math.min(span.end, segment.end) - segment.start,
    ),
  );
  const visible = overlapping.filter(({ text }) => text.trim() !== '');
  const last = visible.at(-1) ?? overlapping.at(-1);
  if (last?.kind !== 'literal') return last?.source;
  let { start } = last.source;
  for (const { source } of overlapping.slice(0, overlapping.indexOf(last)).reverse()) {
    if (source.uri !== last.source.uri || source.end !== start) break;
    start = source.start;
  }
  return { ...last.source, start };
}

/** The offsets in the generated text that `offset` of the file `uri` maps to: one for each use of that literal. */
export function findGeneratedOffsets({ segments }: MappedText, uri: string, offset: number): number[] {
  return segments
    .filter(
      ({ kind, source }) =>
        kind === 'literal' && source.uri === uri && source.start <= offset && offset <= source.end,
    )
    .map(({ start, source }) => start + offset - source.start);
}
