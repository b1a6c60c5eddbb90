import { memoizeWeakly } from '../base/collections.ts';
import { t, type Message } from '../base/message.ts';
import type { Span } from '../base/span.ts';
import type { ResolvedCrawler } from '../catalog/crawler-lookup.ts';
import { ALL_ENGINES } from '../catalog/page-directives.ts';
import { createTrimmedToken, parseDirectives, type Directive } from './directive-list.ts';
import { addressesCrawler, findExpiryTime, findNoindexInTags, mayMeanNoindex } from './effect.ts';
import type { Page, RobotsTag } from './page.ts';

/** A meta tag or header that a response has, or may have. */
export interface AppliedTag {
  readonly tag: RobotsTag;
  /** Why the response may lack it, as a clause in lower case. */
  readonly uncertainty?: Message | undefined;
  /** The tag stands for a file that is unreadable, invalid or past a limit. */
  readonly fileError?: Message;
}

export type NoindexState<Tag extends AppliedTag = AppliedTag> =
  | { readonly kind: 'none' }
  | {
      readonly kind: 'noindex';
      readonly applied: Tag;
      readonly directive: Directive;
      /** The time of `unavailable_after`, or `-Infinity`. */
      readonly since: number;
    }
  /** `cause` is a clause in lower case. */
  | { readonly kind: 'unknown'; readonly applied: Tag; readonly cause: Message };

/**
 * Whether `tags` tell `crawler` not to index a response.
 * @param now Milliseconds since the epoch. Pass `Infinity` for a result to cache, and compare `since` on use.
 */
export function evaluateNoindex<Tag extends AppliedTag>(
  tags: readonly Tag[],
  crawler: ResolvedCrawler,
  now: number,
): NoindexState<Tag> {
  if (tags.every(({ tag }) => tag.content && !tag.directives.some(mayMeanNoindex))) return { kind: 'none' };
  const certainTags = tags.filter(({ uncertainty }) => !uncertainty).map(({ tag }) => tag);
  const noindex = findNoindexInTags(certainTags, crawler, now);
  const applied = noindex && tags.find(({ tag }) => tag === noindex.tag);
  if (noindex && applied) {
    const { directive } = noindex;
    return { kind: 'noindex', applied, directive, since: findExpiryTime(directive) ?? -Infinity };
  }
  const undecided = tags.find(({ tag, uncertainty }) =>
    tag.content
      ? uncertainty && findNoindexInTags([tag], crawler, now)
      : addressesCrawler(tag.name?.text.trim().toLowerCase() ?? ALL_ENGINES, crawler),
  );
  return undecided
    ? { kind: 'unknown', applied: undecided, cause: undecided.uncertainty ?? t('its value is computed') }
    : { kind: 'none' };
}

export function markUncertain<Tag extends AppliedTag>(tags: readonly Tag[], uncertainty: Message): Tag[] {
  return tags.map((applied) => ({ ...applied, uncertainty: applied.uncertainty ?? uncertainty }));
}

/**
 * The tags of a response that may be any of `alternatives`. A tag is certain only if each alternative has it, or
 * has another that forbids indexing in the same way.
 */
export function mergeAlternatives<Tag extends AppliedTag>(
  alternatives: readonly (readonly Tag[])[],
  uncertainty: Message,
): readonly Tag[] {
  if (alternatives.length === 1) return alternatives[0] ?? [];
  const certainKeys = alternatives.map(
    (tags) =>
      new Set(tags.filter((applied) => !applied.uncertainty).map(({ tag }) => getEquivalenceKey(tag))),
  );
  const distinctTags = new Map(alternatives.flat().map((applied) => [applied.tag, applied]));
  return Array.from(distinctTags.values(), (applied) => {
    const isCertain = certainKeys.every((keys) => keys.has(getEquivalenceKey(applied.tag)));
    return isCertain ? applied : { ...applied, uncertainty: applied.uncertainty ?? uncertainty };
  });
}

const getEquivalenceKey = memoizeWeakly((tag: RobotsTag): string | RobotsTag => {
  const keys = tag.directives
    .filter(mayMeanNoindex)
    .map(({ audience, key, argument }) => [audience, key, argument?.text]);
  return keys.length > 0 ? JSON.stringify(keys) : tag;
});

/**
 * A tag that has no source text of its own.
 * @param content Undefined if it is unknown.
 * @param name Undefined for a header.
 */
export function createSyntheticTag({ start, end }: Span, content?: string, name?: string): RobotsTag {
  const list = parseDirectives(createTrimmedToken(content ?? '', 0), name?.toLowerCase());
  return {
    start,
    end,
    directives: list.directives.map((directive) => ({ ...directive, start, end })),
    prefixes: [],
    name: name === undefined ? undefined : { start, end, text: name },
    content: content === undefined ? undefined : { start, end, text: content },
    branch: 0,
    separator: ', ',
    isRemovable: false,
  };
}

/** Stands for input at `offset` that may hold any directive. */
export function createUnknownTag(offset: number, uncertainty: Message): AppliedTag {
  return { tag: createSyntheticTag({ start: offset, end: offset }), uncertainty };
}

/** The X-Robots-Tag fields of a response. */
export function parseResponseHeaders(values: readonly string[]): AppliedTag[] {
  return values.map((value) => ({ tag: createSyntheticTag({ start: 0, end: value.length }, value) }));
}

/** The meta tags of a page, with an unknown tag for each part of it that may add another. */
export function getPageTags({ tags, unreadFrom, headerOffset }: Page): AppliedTag[] {
  const applied: AppliedTag[] = tags.map((tag) => ({
    tag,
    uncertainty: tag.branch === 0 ? undefined : t('it is printed only under a condition'),
  }));
  if (headerOffset !== undefined)
    applied.push(createUnknownTag(headerOffset, t('code may set the header there')));
  if (unreadFrom !== undefined)
    applied.push(createUnknownTag(unreadFrom, t('the file was not read beyond it')));
  return applied;
}
