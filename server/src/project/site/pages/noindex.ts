import type { Location, Span } from '../../../base/span.ts';
import { majorEngines, type ResolvedCrawler } from '../../../catalog/crawler-lookup.ts';
import type { Directive } from '../../../directives/directive-list.ts';
import { evaluateNoindex } from '../../../directives/indexability.ts';
import type { SourceTag } from './source-tags.ts';

/** A directive that is sure to keep a URL out of search results. It does not retain the text of its file. */
export interface Noindex {
  /** Those of `majorEngines` that obey it. */
  readonly engines: readonly ResolvedCrawler[];
  readonly span: Span;
  readonly location: Location;
  /** The time of `unavailable_after`, or `-Infinity`. */
  readonly since: number;
}

/** @param now Milliseconds since the epoch. Pass `Infinity` for a result to cache, and compare `since` on use. */
export function summarizeNoindex(tags: readonly SourceTag[], now: number): Noindex | undefined {
  if (!tags.some(({ tag }) => tag.directives.some(mayMeanNoindex))) return undefined;
  const states = majorEngines.map((engine) => evaluateNoindex(tags, engine, now));
  const first = states.find((state) => state.kind === 'noindex');
  if (!first) return undefined;
  const { applied, directive, since } = first;
  return {
    engines: majorEngines.filter((_, index) => states[index]?.kind === 'noindex'),
    span: { start: directive.start, end: directive.end },
    location: applied.source.getLocation(directive),
    since,
  };
}

/** Rules out the tags of most pages without evaluating them for each engine. */
function mayMeanNoindex({ key, known }: Directive): boolean {
  return (known?.standsFor ?? [key]).includes('noindex') || known?.argument === 'date';
}

/** Equal for the URLs that get their noindex from one header or one layout. */
export function getNoindexKey({ location, span }: Noindex): string {
  return `${span.start} ${location.uri}`;
}
