import type { SourceText } from '../context.ts';
import { createLiteral } from '../mapped-text.ts';
import { requireEntries, tryModelled } from '../script/properties.ts';
import type { Script } from '../script/script.ts';
import { StringValue } from '../script/string-value.ts';
import { isPlainObject } from '../script/values.ts';
import { Option, deduplicate } from './writer.ts';

/** The crawlers that the options `blockNonSeoBots` and `blockAiBots` of @nuxtjs/robots 6.2 name. */
const NON_SEO_BOTS = `Nuclei WikiDo Riddler PetalBot Zoominfobot Go-http-client Node/simplecrawler CazoodleBot
  dotbot/1.0 Gigabot Barkrowler BLEXBot magpie-crawler`.split(/\s+/);
const AI_BOTS =
  `GPTBot OAI-SearchBot ChatGPT-User ClaudeBot Claude-SearchBot Claude-User Claude-Web anthropic-ai
  Google-Extended Google-CloudVertexBot Google-GeminiNotebook Google-NotebookLM Google-Agent meta-externalagent
  meta-externalfetcher FacebookBot Amazonbot Amzn-SearchBot Amzn-User bedrockbot Applebot-Extended PerplexityBot
  Perplexity-User Bytespider omgili omgilibot Webzio-Extended YandexAdditional YandexAdditionalBot CCBot cohere-ai
  Diffbot ImagesiftBot MistralAI-User MistralAI-Index AI2Bot DuckAssistBot FirecrawlAgent ICC-Crawler
  SemrushBot-OCOB`.split(/\s+/);

/** For the module, a route rule with one of these is not indexable. */
const DISALLOWING_DIRECTIVE = /(?:^|,)\s*(?:none|noindex|noai|noimageai)\s*(?:,|$)/;

type ListName =
  'comment' | 'userAgent' | 'allow' | 'disallow' | 'cleanParam' | 'contentUsage' | 'contentSignal';

export type Group = Record<ListName, Option[]> & { readonly unknown?: Option | undefined };

/** The fields that the module keeps from a merged file, with the spellings that it accepts. It drops all others. */
const LISTS_BY_FIELD: readonly (readonly [RegExp, ListName])[] = [
  [/^user[- ]?agent$/, 'userAgent'],
  [/^allow$/, 'allow'],
  [/^(?:diss?all?ow|diasllow|disallaw)$/, 'disallow'],
  [/^clean-param$/, 'cleanParam'],
  [/^content-usage$/, 'contentUsage'],
  [/^content-signal$/, 'contentSignal'],
];

/** Normalizes one item of `groups`. */
export function createGroup(group: Option): Group {
  const getField = (key: ListName): Option[] => {
    const option = group.get(key);
    return group.unknown || option.value === undefined ? [] : option.items;
  };
  const userAgent = group.get('userAgent');
  const getPreferences = (key: ListName): Option[] =>
    getField(key)
      .filter((item) => item.isSet)
      .map(formatPreferences);
  return {
    unknown: group.unknown && group,
    comment:
      group.get('comment').value instanceof StringValue
        ? splitComment(group.get('comment'))
        : getField('comment'),
    userAgent: userAgent.isSet ? getField('userAgent') : [userAgent.withValue('*')],
    allow: getField('allow').filter((path) => path.isSet),
    disallow: getField('disallow'),
    cleanParam: getField('cleanParam'),
    contentUsage: getPreferences('contentUsage'),
    contentSignal: getPreferences('contentSignal'),
  };
}

/** The module iterates over `comment`, so a string yields one line for each code point. */
function splitComment(comment: Option): Option[] {
  const { script, knownText, valueSite } = comment;
  if (knownText === undefined) return [comment.withValue(script.createUnknown(valueSite))];
  script.consumeSteps(knownText.length);
  return Array.from(knownText, (character) => comment.withValue(character));
}

/** `{ search: 'yes' }` becomes `search=yes`. */
function formatPreferences(preferences: Option): Option {
  const { script, value, site } = preferences;
  if (!isPlainObject(value)) return preferences;
  return preferences.withValue(
    tryModelled<Option['value']>(
      () =>
        new StringValue(
          requireEntries(script, value)
            .filter(([key]) => preferences.get(key).value !== undefined)
            .flatMap(([key], index) => [
              script.createString(`${index > 0 ? ', ' : ''}${key}=`, site),
              preferences.get(key).string,
            ]),
        ),
      (cause) => script.deriveUnknown(cause, site),
    ),
  );
}

/** Parses a static file as the module does, which differs from how crawlers do. */
export function parseMergedFile(
  script: Script,
  file: SourceText | undefined,
): { groups: Group[]; sitemaps: Option[] } {
  const groups: Group[] = [];
  const sitemaps: Option[] = [];
  if (!file?.text) return { groups, sitemaps };
  const { uri, text } = file;
  const startGroup = (): Group => {
    const group = { ...createGroup(new Option(script, undefined, { uri, start: 0, end: 0 })), userAgent: [] };
    groups.push(group);
    return group;
  };
  let group = startGroup();
  let hasRule = false;
  for (const { 1: name = '', 2: rest = '', index } of text.matchAll(/(?<=^|\n)([^\n#:]*):([^\n#]*)/g)) {
    script.consumeSteps(10);
    const valueStart = index + name.length + 1 + rest.length - rest.trimStart().length;
    const site = { uri, start: index + name.length - name.trimStart().length, end: index + name.length };
    const value = new Option(script, new StringValue([createLiteral(rest.trim(), uri, valueStart)]), site);
    const field = name.trim().toLowerCase();
    const list = LISTS_BY_FIELD.find(([pattern]) => pattern.test(field))?.[1];
    if (/^site-?map$/.test(field)) sitemaps.push(value);
    if (list === 'userAgent' && hasRule) [group, hasRule] = [startGroup(), false];
    hasRule ||= list === 'allow' || list === 'disallow';
    if (list === 'cleanParam' && !group.userAgent.some((agent) => /yandex/i.test(agent.knownText ?? '')))
      continue;
    if (list && (value.isSet || list === 'disallow' || list === 'userAgent')) group[list].push(value);
  }
  return { groups, sitemaps };
}

export function getList(option: Option): Option[] {
  return option.value === undefined || option.value === null ? [] : option.items;
}

export function collectGroups(config: Option, options: Option, fileGroups: readonly Group[]): Group[] {
  const { script } = config;
  const groups = getList(options.get('groups')).map(createGroup);
  for (const [key, names, comment] of [
    ['blockNonSeoBots', NON_SEO_BOTS, 'Block non helpful bots'],
    ['blockAiBots', AI_BOTS, 'Block AI Crawlers'],
  ] as const) {
    const flag = options.get(key);
    if (!script.isTruthy(flag.value)) continue;
    const userAgent = names.map((name) => flag.withValue(name));
    groups.push({
      ...createGroup(flag.withValue(undefined)),
      comment: [flag.withValue(comment)],
      userAgent,
      disallow: [flag.withValue('/')],
    });
  }
  groups.push(...fileGroups);

  const [allow, disallow] = [getList(options.get('allow')), getList(options.get('disallow'))];
  const wildcardGroup = groups.find(
    ({ userAgent }) => userAgent.length === 1 && userAgent[0]?.knownText === '*',
  );
  if (wildcardGroup) {
    const paths = deduplicate([...wildcardGroup.disallow, ...disallow]);
    wildcardGroup.disallow = paths.length > 1 ? paths.filter((path) => path.isSet) : paths;
    wildcardGroup.allow = deduplicate([...wildcardGroup.allow, ...allow]);
  } else {
    const empty = options.get('disallow');
    groups.unshift({
      ...createGroup(empty.withValue(undefined)),
      allow: allow.filter((path) => path.isSet),
      disallow: disallow.length > 0 ? disallow : [empty.withValue('')],
    });
  }
  const firstGroup = groups.find(({ userAgent }) => userAgent.some((name) => name.knownText === '*'));
  const routeFlag = options.get('disallowNonIndexableRoutes');
  const routePaths = script.isTruthy(routeFlag.value)
    ? [
        ...[config, config.get('nitro')].flatMap((section) =>
          getNonIndexableRoutes(section.get('routeRules')),
        ),
        ...getAssetRoutes(config, options, routeFlag),
      ]
    : [];
  if (firstGroup) firstGroup.disallow = deduplicate([...firstGroup.disallow, ...routePaths]);
  return groups;
}

/** The module gives the build assets a route rule with noindex, so `routeFlag` disallows them too. */
function getAssetRoutes(config: Option, options: Option, routeFlag: Option): Option[] {
  if (options.get('header').value === false) return [];
  const directory = config.get('app').get('buildAssetsDir');
  const path = directory.isSet ? directory.knownText : '/_nuxt/';
  if (path === undefined) return [directory];
  return [path.replace(/\/$/, ''), `${path}*`].map((route) => routeFlag.withValue(route));
}

function getNonIndexableRoutes(routeRules: Option): Option[] {
  const { script } = routeRules;
  if (!routeRules.isSet) return [];
  return tryModelled(
    () =>
      requireEntries(script, routeRules.value).flatMap(([route]) => {
        const rule = routeRules.get(route);
        const robots = rule.get('robots');
        if (robots.value === undefined || robots.value === true) return [];
        const path = route.replace(/(?<=\/):[^/]*/g, '*').replaceAll('**', '*');
        if (robots.knownText !== undefined)
          return DISALLOWING_DIRECTIVE.test(robots.knownText) ? [rule.withValue(path)] : [];
        return [rule.withValue(robots.value === false ? path : script.createUnknown(robots.valueSite))];
      }),
    (cause) => [routeRules.withValue(script.deriveUnknown(cause, routeRules.valueSite))],
  );
}
