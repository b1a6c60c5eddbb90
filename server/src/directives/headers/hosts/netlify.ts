import { parse, TomlError } from 'smol-toml';
import { groupBy } from '../../../base/collections.ts';
import { InputError } from '../../../base/input-error.ts';
import { t } from '../../../base/message.ts';
import { applyEdits, createReplacement } from '../../../base/span.ts';
import type { Header } from '../header.ts';
import type { HeadersFile } from '../syntax/headers-file.ts';
import type { TomlFile } from '../syntax/toml.ts';
import { createPathMatcher, getAppliedTags, type HeaderRule, type HostError } from './host-model.ts';
import { escapeRegex } from './regex.ts';

export interface NetlifyConfig {
  readonly rules: readonly HeaderRule[];
  readonly errors: readonly HostError[];
  /** Relative to the file. */
  readonly publishDirectory: string | undefined;
}

/** Netlify takes a line that starts with `https://` for a header, so the lines below it stay with the last path. */
export function createNetlifyRules({ rules }: HeadersFile): HeaderRule[] {
  let lastPath: string | undefined;
  return rules.flatMap(({ path, headers }) => {
    if (path.text.startsWith('/')) lastPath = path.text;
    return lastPath === undefined ? [] : createRule(lastPath, headers);
  });
}

/** @throws InputError if `text` is not TOML. */
export function parseNetlifyConfig(text: string, { headers }: TomlFile): NetlifyConfig {
  // The parser gives no ranges. With its offset as its name, each header can be found in the result.
  const headersByKey = groupBy(headers, ({ name }) => `header-${name.start}`);
  const config = parseToml(
    applyEdits(
      text,
      Array.from(headersByKey, ([key, [{ name }]]) => createReplacement(name, key)),
    ),
  );
  const rules = [getProperty(config, 'headers')].flat().flatMap((table) => {
    const [path, values] = [getProperty(table, 'for'), getProperty(table, 'values')];
    if (typeof path !== 'string') return [];
    const keys = Object.keys(values ?? {}).filter((key) => headersByKey.has(key));
    const ruleHeaders = keys.flatMap((key) => headersByKey.get(key) ?? []);
    for (const key of keys) headersByKey.delete(key);
    return createRule(path.trim(), ruleHeaders);
  });
  const [base, publish] = ['base', 'publish'].map((key) => getProperty(getProperty(config, 'build'), key));
  return {
    rules,
    errors: Array.from(headersByKey.values(), ([{ name }]) => ({
      span: name,
      message: t(
        'Netlify does not send this header. It reads headers only from the `values` of a top-level `[[headers]]` table with a `for` path, not from a deploy context.',
      ),
    })),
    publishDirectory:
      typeof publish === 'string' ? `./${typeof base === 'string' ? base : ''}/${publish}` : undefined,
  };
}

function parseToml(text: string): unknown {
  try {
    return parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new InputError(t('It has a syntax error on line {0}.', error.line));
  }
}

function getProperty(table: unknown, key: string): unknown {
  return (table as Record<string, unknown> | undefined)?.[key];
}

/** The last matching rule wins. Case and a final slash do not count, and `/a/*` matches `/a` too. */
function createRule(path: string, headers: readonly Header[]): HeaderRule[] {
  const tags = getAppliedTags(headers);
  if (tags.length === 0) return [];
  const segments = path.split('/').filter(Boolean);
  const sources = segments.map((segment) => {
    if (segment.startsWith(':')) return '[^/]+';
    return segment === '*' ? '?.*' : segment.split('*').map(escapeRegex).join('.*');
  });
  const samplePath = `/${path}`.replace(/^\/+/, '/').replace(/\/:[^/]*/g, '/*');
  const match = createPathMatcher(`^/${sources.join('/')}/?$`, true, path);
  return [{ action: 'replace', tags, match, samplePaths: [samplePath] }];
}
