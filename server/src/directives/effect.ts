import type { ResolvedCrawler } from '../catalog/crawler-lookup.ts';
import {
  ALL_ENGINES,
  engineCrawlers,
  engines,
  metaNames,
  pageDirectives,
  type Engine,
} from '../catalog/page-directives.ts';
import { isValidArgument, parseDate } from './arguments.ts';
import type { Directive } from './directive-list.ts';
import type { Page, RobotsTag } from './page.ts';

/** One restriction or permission that a directive expresses. `none` yields two. */
export interface EffectiveDirective {
  readonly key: string;
  readonly directive: Directive;
  readonly tag: RobotsTag;
}

/** @param now Milliseconds since the epoch. A date before it means `noindex`. */
export function getEffectiveDirectives(tags: readonly RobotsTag[], now: number): EffectiveDirective[] {
  return tags.flatMap((tag) =>
    tag.directives.flatMap((directive) => {
      const keys = hasExpired(directive, now) ? ['noindex'] : (directive.known?.standsFor ?? [directive.key]);
      return keys.map((key) => ({ key, directive, tag }));
    }),
  );
}

export function findExpiryTime({ known, argument }: Directive): number | undefined {
  return known?.argument === 'date' && argument ? parseDate(argument.text) : undefined;
}

export function hasExpired(directive: Directive, now: number): boolean {
  return (findExpiryTime(directive) ?? Infinity) < now;
}

/** The tags that are printed whenever `tag` is. */
export function getTagsInSameBranch(page: Page, tag: RobotsTag): RobotsTag[] {
  return page.tags.filter(({ branch }) => branch === tag.branch || branch === 0);
}

export function addressesEngine(audience: string, engine: Engine): boolean {
  return (
    audience === ALL_ENGINES ||
    engineCrawlers[engine].names.includes(audience) ||
    (audience === 'google' && engine === 'Google')
  );
}

/** Whether engines read the directive under its meta name or header prefix. */
export function isUnderRightName({
  known,
  key,
  audience,
}: Pick<Directive, 'known' | 'key' | 'audience'>): boolean {
  if (known?.onlyUnder !== undefined) return audience === known.onlyUnder;
  // The name `google` is for a few special values, not for indexing.
  return audience !== 'google' || key === 'notranslate';
}

function isHonoured(directive: Directive, engine: Engine): boolean {
  const { known, audience, argument } = directive;
  const support = known?.support[engine];
  if (!support || support === 'retired' || !addressesEngine(audience, engine) || !isUnderRightName(directive))
    return false;
  return !known.argument || isValidArgument(known.argument, argument?.text ?? '');
}

/** The restrictions that `engine` obeys. In a conflict the stricter value wins, but at Yandex the more permissive. */
export function getRestrictions(
  engine: Engine,
  tags: readonly RobotsTag[],
  now: number,
): EffectiveDirective[] {
  const honoured = getEffectiveDirectives(tags, now).filter(({ directive }) => isHonoured(directive, engine));
  const keys = new Set(honoured.map(({ key }) => key));
  const overriddenKeys = new Set<string | undefined>(
    engine === 'Yandex' ? [...keys].map((key) => pageDirectives.get(key)?.lifts) : [],
  );
  if (keys.has('nosnippet')) overriddenKeys.add('max-snippet');
  if (keys.has('nocache')) overriddenKeys.add('noarchive');
  if (!keys.has('noindex')) overriddenKeys.add('indexifembedded');

  const strictestByKey = new Map<string, EffectiveDirective>();
  for (const effective of honoured) {
    if (overriddenKeys.has(effective.key) || pageDirectives.get(effective.key)?.lifts) continue;
    const previous = strictestByKey.get(effective.key);
    if (!previous || getPermissivenessRank(effective.directive) < getPermissivenessRank(previous.directive))
      strictestByKey.set(effective.key, effective);
  }
  return [...strictestByKey.values()];
}

/** Orders the arguments of one directive, the strictest first. */
export function getPermissivenessRank({ known, argument }: Directive): number {
  const text = argument?.text.toLowerCase() ?? '';
  if (known?.argument === 'number') return Number(text) < 0 ? Infinity : Number(text);
  if (known?.argument === 'date') return parseDate(text) ?? 0;
  return ['none', 'disallow', 'standard', 'disallowextended', 'large', 'allow'].indexOf(text);
}

/** A search crawler that is named after an engine's main crawler, as Googlebot-Image is, feeds the same index. */
function findEngine({ name, purpose }: ResolvedCrawler): Engine | undefined {
  const [mainName] = purpose === 'search' ? name.split('-', 1) : [name];
  return engines.find((engine) => engineCrawlers[engine].crawler === mainName);
}

/** @param audience A meta name or a header's prefix, in lower case. */
export function addressesCrawler(audience: string, crawler: ResolvedCrawler): boolean {
  const engine = findEngine(crawler);
  const isOwnName = (name: string): boolean => name.toLowerCase() === audience;
  // Of the names of its other crawlers, Google Search reads only `googlebot-news`.
  if (engine)
    return (
      (audience !== 'google' && addressesEngine(audience, engine)) ||
      (isOwnName(crawler.name) && metaNames.has(audience))
    );
  return [ALL_ENGINES, crawler.name, ...(crawler.fallbacks ?? [])].some(isOwnName);
}

export function mayMeanNoindex({ key, known }: Directive): boolean {
  return key === 'noindex' || key === 'none' || known?.argument === 'date';
}

export function findNoindexInTags(
  tags: readonly RobotsTag[],
  crawler: ResolvedCrawler,
  now: number,
): EffectiveDirective | undefined {
  const engine = findEngine(crawler);
  const isNoindex = ({ key }: EffectiveDirective): boolean => key === 'noindex';
  return (
    (engine && getRestrictions(engine, tags, now).find(isNoindex)) ??
    getEffectiveDirectives(tags, now).find(
      (effective) =>
        isNoindex(effective) &&
        addressesCrawler(effective.directive.audience, crawler) &&
        !(engine && addressesEngine(effective.directive.audience, engine)),
    )
  );
}
