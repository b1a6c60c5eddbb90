// The noindex that @nuxtjs/robots sends for a site that is not indexable, and for the paths that its groups disallow.
import { t } from '../../base/message.ts';
import type { HeaderRule } from '../../directives/headers/hosts/host-model.ts';
import { markUncertain, type AppliedTag } from '../../directives/indexability.ts';
import { dialects } from '../../robots/matching/dialects.ts';
import { compilePattern, escapePattern, matchesPattern } from '../../robots/matching/pattern.ts';
import type { GeneratorContext, SourceText } from '../context.ts';
import { collectGroups, parseMergedFile, type Group } from '../frameworks/nuxt-groups.ts';
import { addLocalePrefixes } from '../frameworks/nuxt-locales.ts';
import { applyStageOverrides } from '../frameworks/nuxt-overrides.ts';
import {
  MODULE_NAMES,
  findBlockingPath,
  findLocaleCodes,
  findModule,
  generatesRobotsTxt,
  getSiteOption,
  isDisabled,
  isModuleEnabled,
  isSiteIndexable,
  mentionsCurrentModule,
  mergeInlineOptions,
  readMergedFile,
} from '../frameworks/nuxt.ts';
import { Option } from '../frameworks/writer.ts';
import type { SourceSpan } from '../mapped-text.ts';
import { evaluateData } from '../script/index.ts';
import { unwrapPromise } from '../script/values.ts';
import type { Outcome } from '../variants.ts';
import { describeCondition, getPropertySpan, type HeadSetting, type TagFactory } from './head.ts';

/** A setting for which the module sends `robotsDisabledValue`. */
interface NoindexCause {
  readonly source: SourceSpan;
  /** The value of `robotsDisabledValue`. Undefined if it is computed. */
  readonly content: string | undefined;
  /** Without it, the module writes only a meta tag. */
  readonly hasHeader: boolean;
  /** Undefined for a setting of the whole site. */
  readonly group?: GroupRules;
}

/** Each hole is a `*`. */
type GroupRules = Readonly<Record<'userAgents' | 'allow' | 'disallow', readonly string[]>>;

const DEFAULT_CONTENT = 'noindex, nofollow';

/** The noindex of a site that is not indexable. It is a head setting, since a page can replace it. */
export async function evaluateSiteNoindex(
  context: GeneratorContext,
  factory: TagFactory,
): Promise<HeadSetting[]> {
  const outcomes = await evaluateCauses(context);
  const changes = outcomes.map(({ result }) => ({
    replacedNames: [],
    tags: result.flatMap((cause) =>
      cause.group ? [] : createTags(cause, cause.hasHeader ? undefined : 'robots', factory),
    ),
  }));
  return changes.some(({ tags }) => tags.length > 0)
    ? [{ changes, uncertainty: describeCondition(outcomes) }]
    : [];
}

/** The noindex of disallowed paths. It is uncertain, since it depends on the request's User-Agent and on prerendering. */
export async function evaluateGroupNoindex(
  context: GeneratorContext,
  factory: TagFactory,
): Promise<HeaderRule[]> {
  const causes = (await evaluateCauses(context)).flatMap(({ result }) => result);
  return causes.flatMap((cause): HeaderRule[] => {
    if (!cause.group) return [];
    const { userAgents, allow, disallow } = cause.group;
    // The module applies the groups for `*` also to a crawler that has a group of its own.
    const names = userAgents.includes('*') ? [undefined] : userAgents;
    const tags = markUncertain(
      names.flatMap((name) => createTags(cause, name, factory)),
      t('@nuxtjs/robots adds a noindex to disallowed paths'),
    );
    const [getAllowLength, getDisallowLength] = [createLengthMatcher(allow), createLengthMatcher(disallow)];
    return [
      {
        action: 'append',
        tags,
        match: ({ path }) => getDisallowLength(path) > getAllowLength(path),
        samplePaths: [],
      },
    ];
  });
}

/** @param name Undefined for a header. */
function createTags(
  { source, content }: NoindexCause,
  name: string | undefined,
  factory: TagFactory,
): AppliedTag[] {
  const tags = [factory.createTag(source, [{ text: content ?? DEFAULT_CONTENT, source }], name)];
  return content === undefined ? markUncertain(tags, t('its value is computed')) : tags;
}

/** One outcome for each variant that may be production. */
async function evaluateCauses(context: GeneratorContext): Promise<Outcome<NoindexCause[]>[]> {
  const { source } = context;
  if (!(await mentionsCurrentModule(context))) return [];
  const { mergedFile } = await readMergedFile(context);
  const outcomes = await evaluateData<NoindexCause[]>(
    context,
    {},
    // The generator reports a configuration that cannot be evaluated.
    () => [],
    (script) => {
      const found = script.findExport(source, 'default');
      if (!found) return [];
      return listCauses(
        applyStageOverrides(new Option(script, unwrapPromise(found.value), found.site)),
        mergedFile,
      );
    },
  );
  return outcomes.filter(({ mayBeProduction }) => mayBeProduction);
}

function listCauses(config: Option, mergedFile: SourceText | undefined): NoindexCause[] {
  const entry = findModule(config, MODULE_NAMES);
  const options = entry && mergeInlineOptions(config.get('robots'), entry);
  // Unknown options make the generated robots.txt unknown.
  if (!options || options.unknown || !isModuleEnabled(config, options)) return [];
  const hasHeader = !isDisabled(options.get('header'));
  if (!hasHeader && isDisabled(options.get('metaTag'))) return [];
  const disabledValue = options.get('robotsDisabledValue');
  const content = disabledValue.value === undefined ? DEFAULT_CONTENT : disabledValue.knownText;
  const hasRobotsTxt = generatesRobotsTxt(config, options);
  const isMerged = hasRobotsTxt && !isDisabled(options.get('mergeWithRobotsTxtPath'));
  const groups = collectGroups(
    config,
    options,
    parseMergedFile(config.script, isMerged ? mergedFile : undefined).groups,
  );
  const blockingPath = findBlockingPath(groups);
  if (blockingPath || !isSiteIndexable(config)) {
    // The generated robots.txt then blocks every URL, so no crawler reads the noindex.
    if (hasRobotsTxt) return [];
    const settings = [blockingPath, getSiteOption(config, 'indexable'), getSiteOption(config, 'env')];
    const { site, valueSite } = settings.find((option) => option?.value !== undefined) ?? options;
    return [{ source: getPropertySpan({ keySource: site, source: valueSite }), content, hasHeader }];
  }
  // With one group, the generated robots.txt blocks exactly the paths that get the noindex.
  if (hasRobotsTxt && groups.length === 1 && groups[0]?.userAgent.length === 1) return [];
  const codes = findLocaleCodes(config, options);
  return groups.flatMap((group) => {
    const rules = getGroupRules(group, codes);
    const { site } = group.unknown ?? group.disallow[0] ?? options;
    return rules.disallow.length > 0 ? { source: site, content, hasHeader, group: rules } : [];
  });
}

/** @param codes The locale prefixes. If they are undefined, a disallowed path may have any prefix. */
function getGroupRules(group: Group, codes: readonly string[] | undefined): GroupRules {
  if (group.unknown) return { userAgents: ['*'], allow: [], disallow: ['*'] };
  const toPattern = ({ string }: Option): string =>
    string.segments.map(({ kind, text }) => (kind === 'hole' ? '*' : text)).join('');
  const disallow = addLocalePrefixes(
    group.disallow.filter(({ isSet }) => isSet),
    codes ?? [],
  ).map(toPattern);
  return {
    userAgents: group.userAgent.map(({ knownText }) => knownText?.toLowerCase() ?? '*'),
    allow: addLocalePrefixes(group.allow, codes ?? []).flatMap(({ knownText }) => knownText ?? []),
    disallow: codes ? disallow : disallow.map((pattern) => `*${pattern}`),
  };
}

/** The returned function gives the length of the longest of `patterns` that matches a path, or 0. */
function createLengthMatcher(patterns: readonly string[]): (path: string) => number {
  const rules = patterns
    .map((text) => ({ length: text.length, pattern: compilePattern(escapePattern(text), dialects.google) }))
    .sort((a, b) => b.length - a.length);
  return (path) => rules.find(({ pattern }) => pattern && matchesPattern(pattern, path))?.length ?? 0;
}
