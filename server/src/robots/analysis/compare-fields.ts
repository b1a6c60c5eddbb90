import { resolveCrawler } from '../../catalog/crawler-lookup.ts';
import { dialects } from '../matching/dialects.ts';
import type { Line } from '../syntax/lines.ts';
import type { Robots } from '../robots.ts';

/** A site-wide line that was added or removed, or a setting of a group that changed. */
export interface FieldChange {
  readonly field: (typeof SITE_SETTINGS | typeof GROUP_SETTINGS)[number];
  /** The crawler that the setting addresses. Null for a line that belongs to no group, such as Sitemap. */
  readonly crawler: string | null;
  readonly before: FieldValue | null;
  readonly after: FieldValue | null;
  /** @internal */
  readonly variant?: string | undefined;
}

export interface FieldValue {
  readonly value: string;
  readonly line: number;
}

interface Setting extends FieldValue {
  readonly crawler: string | null;
}

const SITE_SETTINGS = ['Sitemap', 'Clean-param'] as const;
const GROUP_SETTINGS = ['Crawl-delay', 'Request-rate', 'Content-Signal', 'Content-Usage'] as const;

export function compareFields(before: Robots, after: Robots): FieldChange[] {
  return [
    ...SITE_SETTINGS.flatMap((field) =>
      compareSettings(field, getSiteSettings(before, field), getSiteSettings(after, field)),
    ),
    ...GROUP_SETTINGS.flatMap((field) =>
      compareSettings(field, getGroupSettings(before, field), getGroupSettings(after, field)),
    ),
  ];
}

function compareSettings(
  field: FieldChange['field'],
  before: Map<string, Setting>,
  after: Map<string, Setting>,
): FieldChange[] {
  const toFieldValue = (setting?: Setting): FieldValue | null =>
    setting ? { value: setting.value, line: setting.line } : null;
  return [...new Map([...before, ...after])]
    .map(([key, { crawler }]) => ({
      field,
      crawler,
      before: toFieldValue(before.get(key)),
      after: toFieldValue(after.get(key)),
    }))
    .filter(
      ({ before: old, after: current }) =>
        old?.value !== current?.value && parseNumericValue(old) !== parseNumericValue(current),
    );
}

/** `5` and `5.0` are one delay. Anything else is NaN, which equals nothing. */
function parseNumericValue(setting: FieldValue | null): number {
  return setting && setting.value.length < 20 ? Number(setting.value) : NaN;
}

export function getSitemapLines(robots: Robots): Line[] {
  return robots.lines.filter((line) => line.lenientField === 'sitemap' && line.value !== '');
}

function getSiteSettings(robots: Robots, name: (typeof SITE_SETTINGS)[number]): Map<string, Setting> {
  const lines =
    name === 'Sitemap'
      ? getSitemapLines(robots)
      : robots.lines.filter(({ field }) => field === 'clean-param');
  return new Map(lines.map(({ value, number }) => [value, { crawler: null, value, line: number }]));
}

/** Read as Bing does, where such a line belongs to the User-agent lines right above it. */
function getGroupSettings(robots: Robots, name: (typeof GROUP_SETTINGS)[number]): Map<string, Setting> {
  const settings = new Map<string, Setting>();
  for (const { agents, others } of robots.getView(dialects.bing).groups) {
    const lines = others.filter(({ field }) => field === name.toLowerCase());
    const [first] = lines;
    if (!first) continue;
    const value = lines.map((line) => line.value).join('; ');
    for (const agent of agents.filter((line) => line.value.trim() !== '')) {
      const crawler = resolveCrawler(agent.value).name;
      if (!settings.has(crawler.toLowerCase()))
        settings.set(crawler.toLowerCase(), { crawler, value, line: first.number });
    }
  }
  return settings;
}
