import { formatCodeSpan, formatList } from '../../base/format-text.ts';
import { concat, t, type Message } from '../../base/message.ts';
import type { Location, Span } from '../../base/span.ts';
import {
  findSegments,
  findSourceSpan,
  type HoleSegment,
  type SourceSpan,
} from '../../generators/mapped-text.ts';
import type { Variant } from '../../generators/variants.ts';
import { findDecisiveHole, getHoles } from '../../robots/analysis/holes.ts';
import type { RobotsFile } from '../../robots/robots-file.ts';
import type { TestOptions, Verdict } from '../../robots/robots.ts';
import { getContentSpan } from '../../robots/syntax/lines.ts';
import { SourceFile } from '../source-file.ts';
import { explainPath } from '../../robots/explain/explain-verdict.ts';

/** A verdict whose `line` is that of the generator's source. */
export interface SourceVerdict extends Omit<Verdict, 'allowed'> {
  /** Null where `hole` could change it. Then no line decides. */
  readonly allowed: boolean | null;
  /** The deciding rule of generated text. It may be in an imported file. */
  readonly location?: Location | undefined;
  readonly hole?: HoleSegment | undefined;
}

export interface VariantVerdict {
  readonly variant: RobotsVariant;
  readonly verdict: SourceVerdict;
  /** Set only where the variants disagree. */
  readonly label: string | undefined;
}

/**
 * One text that a site may serve as its robots.txt: a static file, or one outcome of a generator.
 * Spans are offsets in that text, and `getLocation` maps them to the source.
 */
export class RobotsVariant extends SourceFile {
  /** The static file, or the generator. */
  readonly source: SourceFile;
  /** Undefined for a static file. */
  readonly generated: Variant | undefined;
  /** The files that the generator read, by URI. */
  private readonly sources: ReadonlyMap<string, SourceFile | undefined>;

  constructor(source: SourceFile, generated?: Variant, sources: RobotsVariant['sources'] = new Map()) {
    super(generated?.text ?? source.text, {
      ...source.options,
      kind: 'robots',
      generated: generated && {
        holes: generated.segments.filter(({ kind }) => kind === 'hole'),
        formatLineNumber: (line) => this.formatSourceLine(this.getSourceSpan(getContentSpan(line))),
      },
    });
    this.source = source;
    this.generated = generated;
    this.sources = sources;
  }

  override get robotsFile(): RobotsFile {
    return this.generated ? super.robotsFile : this.source.robotsFile;
  }

  /** Its conditions, as code. Empty if it has none. */
  get label(): string {
    return this.generated?.label ?? '';
  }

  /** The other files that the generator read. */
  get dependencyUris(): string[] {
    return [...this.sources.values()].flatMap((source) => source?.uri ?? []);
  }

  /** The holes that could change some verdict. */
  get holes(): HoleSegment[] {
    return this.generated
      ? getHoles(this.robotsFile).flatMap(({ span }) => this.findHoleSegment(span) ?? [])
      : [];
  }

  get isComplete(): boolean {
    return !this.generated || getHoles(this.robotsFile).length === 0;
  }

  testPath(path: string, crawler: string, options?: TestOptions): SourceVerdict {
    const verdict = this.robotsFile.robots.testPath(path, crawler, options);
    if (!this.generated) return verdict;
    const hole = findDecisiveHole(this.robotsFile, path, crawler, options);
    if (hole)
      return { ...verdict, allowed: null, line: null, rule: null, hole: this.findHoleSegment(hole.span) };
    const location = this.findLineLocation(verdict.line);
    return location ? { ...verdict, line: location.range.start.line + 1, location } : verdict;
  }

  /** Why `testPath` gives its verdict, one sentence per item. */
  explainPath(path: string, crawler: string, options?: TestOptions): Message[] {
    const { hole } = this.testPath(path, crawler, options);
    return hole ? [this.describeHole(hole)] : explainPath(this.robotsFile.robots, path, crawler, options);
  }

  /** Maps a line number of the served text to the source. Both count from 1. */
  findSourceLine(lineNumber: number | null): number | undefined {
    const location = this.findLineLocation(lineNumber);
    return location && location.range.start.line + 1;
  }

  findLineLocation(lineNumber: number | null): Location | undefined {
    const line = this.robotsFile.robots.lines[(lineNumber ?? 0) - 1];
    return line && this.getLocation(getContentSpan(line));
  }

  override getLocation(span: Span): Location {
    const sourceSpan = this.getSourceSpan(span);
    return this.getSourceFile(sourceSpan.uri).getLocation(sourceSpan);
  }

  getSourceSpan(span: Span): SourceSpan {
    const { uri } = this;
    if (!this.generated) return { uri, start: span.start, end: span.end };
    return findSourceSpan(this.generated, span) ?? { uri, start: 0, end: 0 };
  }

  getSourceFile(uri: string): SourceFile {
    return this.sources.get(uri) ?? this.source;
  }

  /** Names the variables that were not set, and took their production values. */
  describeAssumptions(): Message | undefined {
    const assumptions =
      this.generated?.assumedVariables.map((name) => formatCodeSpan(`${name}=production`)) ?? [];
    return assumptions.length > 0
      ? t('Evaluated for production, with {0}.', formatList(assumptions))
      : undefined;
  }

  /** A sentence that names the expression, its line and the reason. */
  describeHole({ text, source, reason }: HoleSegment): Message {
    const expression = formatCodeSpan(text.slice(2, -2));
    return concat`${t('{0} on line {1} cannot be evaluated.', expression, this.formatSourceLine(source))} ${reason}`;
  }

  private formatSourceLine(span: SourceSpan): Message {
    const file = this.getSourceFile(span.uri);
    const lineNumber = file.getRange(span).start.line + 1;
    return span.uri === this.uri ? String(lineNumber) : t('{0} of {1}', lineNumber, file.name);
  }

  private findHoleSegment(span: Span): HoleSegment | undefined {
    const [segment] = this.generated ? findSegments(this.generated, span) : [];
    return segment?.kind === 'hole' ? segment : undefined;
  }
}

export type RobotsVariants = readonly [RobotsVariant, ...RobotsVariant[]];

/** The verdict of the first variant if all agree on `allowed`, else that of each. */
export function testVariants(
  variants: RobotsVariants,
  path: string,
  crawler: string,
  options?: TestOptions,
): VariantVerdict[] {
  const [first] = variants;
  if (variants.length === 1)
    return [{ variant: first, verdict: first.testPath(path, crawler, options), label: undefined }];
  const results = variants.map((variant) => ({
    variant,
    verdict: variant.testPath(path, crawler, options),
    label: undefined,
  }));
  const isUnanimous = results.every(({ verdict }) => verdict.allowed === results[0]?.verdict.allowed);
  return isUnanimous
    ? results.slice(0, 1)
    : results.map((result) => ({ ...result, label: result.variant.label }));
}
