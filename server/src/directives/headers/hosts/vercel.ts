import type { Node } from 'jsonc-parser';
import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { createReplacement } from '../../../base/span.ts';
import type { JsonFile } from '../syntax/json.ts';
import {
  createPathMatcher,
  createRuleModel,
  combineMatchers,
  type HeaderRule,
  type HostError,
  type HostedSite,
} from './host-model.ts';
import { findProperty, findString, getItems, getRuleTags } from './json-config.ts';
import { compileSourcePattern, createConditionMatcher, type RequestCondition } from './source-pattern.ts';

/** The last matching rule wins. */
export function getVercelSite(root: Node, file: JsonFile): HostedSite {
  const errors: HostError[] = [];
  const rules = getItems(root, 'headers').flatMap((rule): HeaderRule[] => {
    const [source, tags] = [findProperty(rule, 'source'), getRuleTags(file, rule)];
    if (source?.type !== 'string' || tags.length === 0) return [];
    const pattern = compileSourcePattern(String(source.value), getConditions(rule), 'vercel');
    if (pattern.syntaxError !== undefined) errors.push(createSourceError(source, pattern.syntaxError));
    return [{ action: 'replace', tags, ...pattern }];
  });
  return {
    publishDirectory: findString(root, 'outputDirectory'),
    model: { ...createRuleModel([...rules, ...createRouteRules(root, file)]), errors },
  };
}

function getConditions(rule: Node): RequestCondition[] {
  return (['has', 'missing'] as const).flatMap((list) =>
    getItems(rule, list).map((item) => ({
      list,
      type: findString(item, 'type'),
      value: findString(item, 'value'),
    })),
  );
}

/** In `routes`, `src` is a regular expression, and the first match without `continue` ends the search. */
function createRouteRules(root: Node, file: JsonFile): HeaderRule[] {
  const routes = getItems(root, 'routes');
  const firstFinalIndex = routes.findIndex((route) => findProperty(route, 'continue')?.value !== true);
  return routes.flatMap((route, index): HeaderRule[] => {
    const [source, tags] = [findString(route, 'src'), getRuleTags(file, route)];
    if (source === undefined || tags.length === 0) return [];
    const matchers = [
      createPathMatcher(`^(?:${source})$`, findProperty(route, 'caseSensitive')?.value !== true, source),
      ...getConditions(route).map(createConditionMatcher),
      () =>
        firstFinalIndex === -1 || index <= firstFinalIndex || t('an earlier route may answer the request'),
    ];
    const match = combineMatchers(matchers);
    return [{ action: 'replace', tags, match, samplePaths: [] }];
  });
}

function createSourceError(source: Node, reason: string): HostError {
  const span = { start: source.offset, end: source.offset + source.length };
  const corrected = /^[\w/.*-]+$/.test(String(source.value))
    ? String(source.value).replace(/\*+(?:\/\*+)*/g, '(.*)')
    : undefined;
  return {
    span,
    message: t('Vercel rejects this `source`: {0}. Write `(.*)` for any text.', formatCodeSpan(reason)),
    edits: corrected === undefined ? undefined : [createReplacement(span, JSON.stringify(corrected))],
  };
}
