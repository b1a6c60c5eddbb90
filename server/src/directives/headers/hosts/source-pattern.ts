// The `source`, `has` and `missing` of a header rule, which Vercel and Next.js share.
import { parse, tokensToRegexp, type Token } from 'path-to-regexp';
import { getErrorMessage } from '../../../base/input-error.ts';
import {
  createConditionUncertainty,
  createPathMatcher,
  createPatternUncertainty,
  createRegexTest,
  combineMatchers,
  matchHostName,
  type HeaderRule,
  type Matcher,
} from './host-model.ts';
import { MAX_PATTERN_LENGTH } from './regex.ts';

export interface RequestCondition {
  readonly list: 'has' | 'missing';
  readonly type: string | undefined;
  readonly value: string | undefined;
}

export interface SourcePattern extends Pick<HeaderRule, 'match' | 'samplePaths'> {
  /** Why path-to-regexp rejects the source. */
  readonly syntaxError?: string | undefined;
}

/** Only path-to-regexp 6.3 raises these. The hosts accept such sources. */
const VERSION_SPECIFIC_ERROR = /^(?:Can not repeat|Must have text)/;

/** Vercel matches case and a final slash exactly. Next.js ignores both. */
export function compileSourcePattern(
  source: string,
  conditions: readonly RequestCondition[],
  host: 'vercel' | 'next',
): SourcePattern {
  const unresolved = { match: () => createPatternUncertainty(source), samplePaths: [] };
  if (source.length > MAX_PATTERN_LENGTH) return unresolved;
  const options = { strict: host === 'vercel', delimiter: '/' };
  let tokens: Token[];
  let regex: RegExp;
  try {
    tokens = parse(source, options);
    regex = tokensToRegexp(tokens, undefined, options);
  } catch (error) {
    const message = getErrorMessage(error);
    return { ...unresolved, syntaxError: VERSION_SPECIFIC_ERROR.test(message) ? undefined : message };
  }
  const matchers = [
    createPathMatcher(regex.source, host === 'next', source),
    ...conditions.map(createConditionMatcher),
  ];
  return {
    match: combineMatchers(matchers),
    samplePaths: [...new Set([formatSamplePath(tokens, true), formatSamplePath(tokens, false)])].filter(
      (path) => path.startsWith('/'),
    ),
  };
}

export function createConditionMatcher({ list, type, value }: RequestCondition): Matcher {
  if (type !== 'host' || value === undefined) return () => createConditionUncertainty(list);
  const test = createRegexTest(`^(?:${value})$`, true, value);
  return (request) => {
    const match = matchHostName(request, value, test);
    return typeof match === 'boolean' ? match === (list === 'has') : match;
  };
}

function formatSamplePath(tokens: readonly Token[], includesOptional: boolean): string {
  const parts = tokens.map((token) => {
    if (typeof token === 'string') return token;
    const isOmitted = !includesOptional && /[*?]/.test(token.modifier);
    return isOmitted ? '' : token.prefix + (token.pattern && '*') + token.suffix;
  });
  return parts.join('');
}
