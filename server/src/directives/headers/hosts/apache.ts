import { memoizeWeakly } from '../../../base/collections.ts';
import type { ApacheFile, ApacheSection, ApacheStatement } from '../syntax/apache.ts';
import { isHeaderName } from '../header.ts';
import {
  createConditionUncertainty,
  createRegexTest,
  createRuleModel,
  getAppliedTags,
  combineMatchers,
  type HeaderRule,
  type HostModel,
  type Matcher,
} from './host-model.ts';
import { escapeRegex } from './regex.ts';
import { createServerNameMatcher } from './server-names.ts';

export interface ApacheSource {
  readonly file: ApacheFile;
  /** The decoded URL path of the directory of a `.htaccess`. Undefined for a server configuration. */
  readonly directoryPath: string | undefined;
}

/** Apache applies sections by kind in this order, whatever their position. */
const SECTION_PHASES = [/^directory/, /^files/, /^location/, /^(?:if|else|elseif)$/];

/** @param sources Server configurations, then `.htaccess` files with the outermost first. */
export function createApacheModel(sources: readonly ApacheSource[]): HostModel {
  const statements = sources
    .flatMap(({ file, directoryPath }) => file.statements.map((statement) => ({ statement, directoryPath })))
    .filter(({ statement: { header } }) => !header || isHeaderName(header.name.text))
    .sort((a, b) => getPhase(a.statement, a.directoryPath) - getPhase(b.statement, b.directoryPath));
  // `Header always` writes to a table of its own, and the response has the fields of both.
  const models = [...Map.groupBy(statements, ({ statement }) => statement.isAlways).values()].map((group) =>
    createRuleModel(group.map(({ statement, directoryPath }) => createRule(statement, directoryPath))),
  );
  return {
    symbolicPaths: models.flatMap(({ symbolicPaths }) => symbolicPaths),
    getTags: (request) => models.flatMap((model) => model.getTags(request)),
  };
}

function getPhase({ sections }: ApacheStatement, directoryPath: string | undefined): number {
  const phase = SECTION_PHASES.findLastIndex((kind) => sections.some(({ name }) => kind.test(name)));
  return Math.max(phase, directoryPath === undefined ? -1 : 0);
}

function createRule(
  { action, condition, sections, header }: ApacheStatement,
  directoryPath: string | undefined,
): HeaderRule {
  const matchers = sections.map(getSectionMatcher);
  if (directoryPath !== undefined) matchers.unshift(({ filePath }) => filePath.startsWith(directoryPath));
  else if (!sections.some(({ name }) => name === 'virtualhost')) matchers.push(createServerNameMatcher([]));
  const undecided = condition ?? (!header && action !== 'unset' ? action : undefined);
  if (undecided !== undefined) matchers.push(() => createConditionUncertainty(undecided));
  return {
    action:
      action === 'setifempty' ? 'default' : /^(?:add|append|merge)$/.test(action) ? 'append' : 'replace',
    tags: getAppliedTags(header ? [header] : []),
    match: combineMatchers(matchers),
    samplePaths: directoryPath === undefined ? [] : [`${directoryPath}*`],
  };
}

const getSectionMatcher = memoizeWeakly(({ name, parameters, serverNames }: ApacheSection): Matcher => {
  const pattern = parameters.at(-1) ?? '';
  const isRegex = name.endsWith('match') || parameters[0] === '~';
  if (name === 'virtualhost') return createServerNameMatcher(serverNames);
  // A header is only ever written for a server that has the module.
  if (name === 'ifmodule' && /header/i.test(pattern)) return () => !pattern.startsWith('!');
  if (name === 'ifmodule' && /^(?:mod_)?(?:rewrite|setenvif)/.test(pattern)) return () => true;
  if (name.startsWith('files')) {
    const test = createRegexTest(isRegex ? pattern : `^${toRegexSource(pattern)}$`, false, pattern);
    return ({ filePath }) => test(filePath.slice(filePath.lastIndexOf('/') + 1));
  }
  if (name.startsWith('location')) {
    const suffix = /[*?[]/.test(pattern) ? '$' : pattern.endsWith('/') ? '' : '(?:/|$)';
    const test = createRegexTest(isRegex ? pattern : `^${toRegexSource(pattern)}${suffix}`, false, pattern);
    return ({ decodedPath }) => test(decodedPath);
  }
  return () => createConditionUncertainty(`<${[name, ...parameters].join(' ')}>`);
});

/** Translates the shell wildcards `*`, `?` and `[…]`. */
function toRegexSource(pattern: string): string {
  return pattern.replace(/\[!?[^[\]]+\]|./gs, (token) => {
    if (token.length > 1) return token.replace('[!', '[^');
    return token === '*' ? '[^/]*' : token === '?' ? '[^/]' : escapeRegex(token);
  });
}
