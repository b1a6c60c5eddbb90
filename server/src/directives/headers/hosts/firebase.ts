import type { Node } from 'jsonc-parser';
import picomatch from 'picomatch/posix.js';
import type { JsonFile } from '../syntax/json.ts';
import {
  createPathMatcher,
  createPatternUncertainty,
  createRegexTest,
  createRuleModel,
  type HeaderRule,
  type HostedSite,
  type Matcher,
} from './host-model.ts';
import { findProperty, findString, getItems, getRuleTags } from './json-config.ts';
import { MAX_PATTERN_LENGTH } from './regex.ts';

/** picomatch treats a leading slash specially, so patterns and paths get this as their first segment. */
const ROOT_SEGMENT = 'root';

/** `hosting` is one site or a list of them. The last matching rule wins. */
export function getFirebaseSites(root: Node, file: JsonFile): HostedSite[] {
  const hosting = findProperty(root, 'hosting');
  return (hosting?.type === 'object' ? [hosting] : getItems(root, 'hosting')).map((site) => ({
    publishDirectory: findString(site, 'public'),
    model: createRuleModel(getItems(site, 'headers').flatMap((rule) => createRule(rule, file))),
  }));
}

function createRule(rule: Node, file: JsonFile): HeaderRule[] {
  const tags = getRuleTags(file, rule);
  const [glob, regex] = [findString(rule, 'glob') ?? findString(rule, 'source'), findString(rule, 'regex')];
  if (tags.length === 0) return [];
  if (glob === undefined)
    return regex === undefined
      ? []
      : [{ action: 'replace', tags, match: createPathMatcher(regex, false), samplePaths: [] }];
  const samplePaths = /^[\w/.*-]+$/.test(glob) ? [glob.replace(/^\/?/, '/').replaceAll('**/', '')] : [];
  return [{ action: 'replace', tags, match: createGlobMatcher(glob), samplePaths }];
}

function createGlobMatcher(glob: string): Matcher {
  if (glob.length > MAX_PATTERN_LENGTH) return () => createPatternUncertainty(glob);
  const isNegated = /^!(?!\()/.test(glob);
  const rooted = `${ROOT_SEGMENT}/${glob.slice(Number(isNegated)).replace(/^\//, '')}`;
  const test = createRegexTest(picomatch.makeRe(rooted, { strictSlashes: true }).source, false, glob);
  return ({ decodedPath }) => {
    // A pattern for a file also matches its path with a final slash.
    const match = test(ROOT_SEGMENT + decodedPath) || test(ROOT_SEGMENT + decodedPath.replace(/\/$/, ''));
    return typeof match === 'boolean' ? match !== isNegated : match;
  };
}
