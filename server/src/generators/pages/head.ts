// What the evaluation of a page's head settings yields, whatever the framework.
import { formatCodeSpan } from '../../base/format-text.ts';
import { concat, t, type Message } from '../../base/message.ts';
import { createSpan, type Span } from '../../base/span.ts';
import { findSimilarDirective } from '../../directives/directive-list.ts';
import { createSyntheticTag, type AppliedTag } from '../../directives/indexability.ts';
import type { SourceText } from '../context.ts';
import type { SourceSpan } from '../mapped-text.ts';
import type { Data, PresentData } from '../script/index.ts';
import type { Outcome } from '../variants.ts';

/** What a page or layout does to the tags that it inherits. */
export interface HeadChange {
  /** Inherited tags for which `getTagName` returns one of these are removed. */
  readonly replacedNames: readonly string[];
  readonly tags: readonly AppliedTag[];
}

export interface HeadSetting {
  /** One for each variant that may be production. */
  readonly changes: readonly HeadChange[];
  /** Why the variants differ. */
  readonly uncertainty: Message;
}

/** A value that the framework or the search engine drops. */
export interface DroppedValue {
  readonly span: Span;
  readonly message: Message;
  /** The page stays indexable, although the author asked for noindex. */
  readonly losesNoindex: boolean;
  /** The text to write instead of `span`. */
  readonly replacement: string | undefined;
}

/** One directive that a framework writes for a property. */
export interface EmittedValue {
  readonly text: string;
  readonly source: SourceSpan;
}

export const NO_CHANGE: HeadChange = { replacedNames: [], tags: [] };

export const HEADER_NAME = 'x-robots-tag';

/** In lower case. Empty for a tag that stands for unread input, so that no change replaces it. */
export function getTagName({ tag }: AppliedTag): string {
  return tag.name?.text.toLowerCase() ?? (tag.content ? HEADER_NAME : '');
}

/** Makes the tags of one file. A value from an imported file is located at the word `anchor` of this one. */
export class TagFactory {
  readonly droppedValues = new Map<string, DroppedValue>();
  readonly file: SourceText;
  private readonly anchor: Span;

  constructor(file: SourceText, anchor: RegExp) {
    const match = anchor.exec(file.text);
    this.file = file;
    this.anchor = createSpan(match?.index ?? 0, match?.[0] ?? '');
  }

  getSpan({ uri, start, end }: SourceSpan): Span {
    return uri === this.file.uri ? { start, end } : this.anchor;
  }

  /** @param name Undefined for a header. */
  createTag(source: SourceSpan, values: readonly EmittedValue[], name: string | undefined): AppliedTag {
    const content = values.map(({ text }) => text).join(', ');
    const tag = {
      ...createSyntheticTag(this.getSpan(source), content, name),
      directives: values.flatMap(
        (value) => createSyntheticTag(this.getSpan(value.source), value.text, name).directives,
      ),
    };
    return { tag };
  }

  createUnknownTag(source: SourceSpan, name: string | undefined): AppliedTag {
    return { tag: createSyntheticTag(this.getSpan(source), undefined, name) };
  }

  /** The tag whose content is the string `data`. Its unknown directives are recorded as dropped. */
  createStringTag(data: PresentData, name: string | undefined): AppliedTag {
    if (data.kind !== 'string' || data.hasHole) return this.createUnknownTag(data.source, name);
    const source = data.segments.length === 1 ? (data.segments[0]?.source ?? data.source) : data.source;
    const applied = this.createTag(data.source, [{ text: data.text, source }], name);
    for (const { known, key } of applied.tag.directives) {
      if (known) continue;
      const similar = findSimilarDirective(key);
      const problem = t('Search engines ignore {0}: they know no such value.', formatCodeSpan(key));
      const message = similar ? concat`${problem} ${t('Write {0}.', formatCodeSpan(similar))}` : problem;
      this.addDroppedValue(source, message, similar === 'noindex' || /\bnoindex\b/.test(key));
    }
    return applied;
  }

  /** @param replacement The text to write instead of `source`. */
  addDroppedValue(source: SourceSpan, message: Message, losesNoindex: boolean, replacement?: string): void {
    const span = this.getSpan(source);
    this.droppedValues.set(`${source.uri} ${source.start}`, {
      span,
      message,
      losesNoindex,
      replacement: source.uri === this.file.uri ? replacement : undefined,
    });
  }
}

/** From the key of a property to the end of its value. */
export function getPropertySpan({
  keySource,
  source,
}: Record<'keySource' | 'source', SourceSpan>): SourceSpan {
  const isAdjacent =
    source.uri === keySource.uri && source.start >= keySource.end && source.start - keySource.end < 20;
  return isAdjacent ? { ...keySource, end: source.end } : keySource;
}

/** The outcomes that may be production. One that throws is left out, since it yields an error page instead. */
export function selectProductionOutcomes<Result extends Data | readonly Data[]>(
  outcomes: readonly Outcome<Result>[],
): readonly Outcome<Result>[] {
  const selected = outcomes.filter(
    ({ mayBeProduction, result }) =>
      mayBeProduction &&
      !([result].flat() as Data[]).some((data) => data.kind === 'unknown' && data.isThrown),
  );
  return selected.length > 0 ? selected : outcomes;
}

export function describeCondition(outcomes: readonly Outcome<unknown>[]): Message {
  const name = outcomes[0]?.conditions[0]?.name;
  return name === undefined ? t('its value is computed') : t('it depends on {0}', formatCodeSpan(name));
}

/** @param getChanges Returns two changes for a value that may or may not replace the inherited one. */
export function createSetting<Result extends Data | readonly Data[]>(
  allOutcomes: readonly Outcome<Result>[],
  getChanges: (result: Result) => readonly HeadChange[],
): HeadSetting {
  const outcomes = selectProductionOutcomes(allOutcomes);
  return {
    changes: outcomes.flatMap(({ result }) => getChanges(result)),
    uncertainty: describeCondition(outcomes),
  };
}
