import { formatCodeSpan } from '../../../base/format-text.ts';
import { InputError } from '../../../base/input-error.ts';
import { MAX_HOST_HEADER_COUNT } from '../../../base/limits.ts';
import { t, type Message } from '../../../base/message.ts';
import { WILDCARD_SENTINEL } from '../../../robots/matching/symbolic-path.ts';
import { encodePath } from '../../../robots/url.ts';
import { markUncertain, mergeAlternatives, type AppliedTag } from '../../indexability.ts';
import { getHeaderTag } from '../header-tag.ts';
import { isHeaderName, type Header, type HeaderError } from '../header.ts';
import { compileRegex } from './regex.ts';

export interface HeaderRequest {
  /** Percent-encoded, without the query. */
  readonly path: string;
  readonly decodedPath: string;
  /** The decoded path of the file that is served, such as `/docs/index.html` for `/docs/`. */
  readonly filePath: string;
  /** Without the port. Undefined if the origin of the site is unknown. */
  readonly hostName: string | undefined;
  /** No other server is configured, so one without a public name answers the request. */
  readonly isOnlyServer?: boolean | undefined;
}

export type HostError = Omit<HeaderError, 'code'>;

/** How one host answers requests under one configuration. */
export interface HostModel {
  /** The X-Robots-Tag headers of a response with status 200. */
  getTags(request: HeaderRequest): readonly AppliedTag[];
  /** Paths that the rules match, with `WILDCARD_SENTINEL` for any text. */
  readonly symbolicPaths: readonly string[];
  /** The rules that this host rejects, although their file is well-formed. */
  readonly errors?: readonly HostError[] | undefined;
}

export interface HostedSite {
  /** Relative to the configuration file. */
  readonly publishDirectory: string | undefined;
  readonly model: HostModel;
}

/** A message says why the match cannot be decided. */
export type Match = boolean | Message;

export type Matcher = (request: HeaderRequest) => Match;

export interface HeaderRule {
  /** What it does with the values of earlier rules. `default` sets a value only if there is none. */
  readonly action: 'replace' | 'append' | 'default';
  readonly tags: readonly AppliedTag[];
  readonly match: Matcher;
  /** With `*` for any text. */
  readonly samplePaths: readonly string[];
}

/** A misspelt header has no tag, since crawlers ignore it. */
export function getAppliedTags(headers: readonly Header[]): AppliedTag[] {
  return headers
    .filter(({ name }) => isHeaderName(name.text))
    .map((header) => ({
      tag: getHeaderTag(header),
      uncertainty: header.isInvalid
        ? t('its line has a syntax error')
        : header.isConditional
          ? t('it is printed only under a condition')
          : undefined,
    }));
}

/** Applies `rules` in order. */
export function createRuleModel(rules: readonly HeaderRule[]): HostModel {
  return {
    symbolicPaths: rules.flatMap(({ samplePaths }) => samplePaths.map(toSymbolicPath)),
    getTags: (request) =>
      rules.reduce<readonly AppliedTag[]>((tags, rule) => applyRule(tags, rule, rule.match(request)), []),
  };
}

function applyRule(previous: readonly AppliedTag[], rule: HeaderRule, match: Match): readonly AppliedTag[] {
  if (match === false) return previous;
  let next = rule.action === 'replace' ? rule.tags : [...previous, ...rule.tags];
  if (rule.action === 'default' && previous.length > 0) {
    const uncertainty = previous.every((applied) => applied.uncertainty) && previous[0]?.uncertainty;
    next = uncertainty ? [...previous, ...markUncertain(rule.tags, uncertainty)] : previous;
  }
  return match === true ? next : mergeAlternatives([previous, next], match);
}

/** For a configuration that any of `models` may serve. */
export function mergeModels(models: readonly HostModel[], uncertainty: Message): HostModel {
  return {
    symbolicPaths: models.flatMap(({ symbolicPaths }) => symbolicPaths),
    getTags: (request) =>
      mergeAlternatives(
        models.map((model) => model.getTags(request)),
        uncertainty,
      ),
    errors: models.every(({ errors }) => errors?.length) ? models[0]?.errors : undefined,
  };
}

export function combineMatchers(matchers: readonly Matcher[]): Matcher {
  return (request) => {
    let result: Match = true;
    for (const matcher of matchers) {
      const match = matcher(request);
      if (match === false) return false;
      if (result === true) result = match;
    }
    return result;
  };
}

/** @param pattern The user's text from which `source` was made, for the message. */
export function createRegexTest(
  source: string,
  ignoreCase: boolean,
  pattern = source,
): (text: string) => Match {
  const test = compileRegex(source, ignoreCase);
  return test ?? (() => createPatternUncertainty(pattern));
}

export function createPatternUncertainty(pattern: string): Message {
  return t('the pattern {0} is invalid, too large, or needs backtracking', formatCodeSpan(pattern));
}

export function createConditionUncertainty(condition: string): Message {
  return t('it depends on {0}', formatCodeSpan(condition));
}

/** Hosts differ in whether they decode a path first, and a rule matches at most one spelling. */
export function createPathMatcher(source: string, ignoreCase: boolean, pattern = source): Matcher {
  const test = createRegexTest(source, ignoreCase, pattern);
  return ({ path, decodedPath }) => test(path) || (decodedPath !== path && test(decodedPath));
}

export function matchHostName(
  { hostName }: HeaderRequest,
  pattern: string,
  test: (name: string) => Match,
): Match {
  return hostName === undefined
    ? t('it is for the host {0}, and the origin of this site is not configured', formatCodeSpan(pattern))
    : test(hostName);
}

export function toSymbolicPath(samplePath: string): string {
  return encodePath(samplePath).replace(/\*+/g, WILDCARD_SENTINEL);
}

/** Each rule is tried on every URL of a sitemap. @throws InputError */
export function assertRuleCount(ruleCount: number): void {
  if (ruleCount > MAX_HOST_HEADER_COUNT)
    throw new InputError(
      t('It has {0} header rules, and the limit is {1}.', ruleCount, MAX_HOST_HEADER_COUNT),
    );
}
