import {
  createComputed,
  createMappedText,
  findSegments,
  joinSegments,
  sliceSegment,
  type MappedText,
  type Segment,
} from '../mapped-text.ts';
import { assertOutputLength } from '../variants.ts';

/** A string with its source map. It is a rope, so that `+=` in a loop takes linear time. */
export class StringValue {
  readonly length: number = 0;
  readonly segmentCount: number = 0;
  readonly hasHole: boolean = false;
  private readonly parts: readonly (Segment | StringValue)[];
  private flattened: Segment[] | undefined;
  private joined: string | undefined;
  private mapped: MappedText | undefined;

  /** @throws InputError past `MAX_OUTPUT_LENGTH`. */
  constructor(parts: readonly (Segment | StringValue)[]) {
    this.parts = parts.filter((part) => (part instanceof StringValue ? part : part.text).length > 0);
    for (const part of this.parts) {
      const isRope = part instanceof StringValue;
      this.length += isRope ? part.length : part.text.length;
      this.segmentCount += isRope ? part.segmentCount : 1;
      this.hasHole ||= isRope ? part.hasHole : part.kind === 'hole';
    }
    assertOutputLength(this.length);
  }

  get segments(): readonly Segment[] {
    if (this.flattened) return this.flattened;
    const segments: Segment[] = [];
    const stack = this.parts.toReversed();
    for (let part = stack.pop(); part; part = stack.pop()) {
      if (part instanceof StringValue) for (const child of part.parts.toReversed()) stack.push(child);
      else segments.push(part);
    }
    return (this.flattened = segments);
  }

  /** A hole appears as its placeholder. */
  get text(): string {
    return (this.joined ??= joinSegments(this.segments));
  }

  /** A hole that overlaps the range is kept whole. */
  slice(start: number, end = this.length): StringValue {
    if (start >= end) return new StringValue([]);
    this.mapped ??= createMappedText(this.segments);
    return new StringValue(
      findSegments(this.mapped, { start, end }).map((segment) =>
        sliceSegment(segment, Math.max(start - segment.start, 0), Math.min(end, segment.end) - segment.start),
      ),
    );
  }

  /** Applies a transformation that works character by character. Segments that it leaves unchanged stay literal. */
  mapText(transform: (text: string) => string): StringValue {
    return new StringValue(
      this.segments.map((segment) => {
        const text = segment.kind === 'hole' ? segment.text : transform(segment.text);
        return text === segment.text ? segment : createComputed(text, segment.source);
      }),
    );
  }
}
