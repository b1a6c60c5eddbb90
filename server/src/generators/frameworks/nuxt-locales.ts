import { StringValue } from '../script/string-value.ts';
import { isPlainObject } from '../script/values.ts';
import type { Option } from './writer.ts';

/** With these options of @nuxtjs/i18n, a path has other translations than a prefix. */
const TRANSLATION_OPTIONS = ['pages', 'customRoutes', 'multiDomainLocales', 'differentDomains'];

/** The locale codes that prefix routes. Undefined if the options `i18n` do not determine them. */
export function findLocalePrefixes(i18n: Option): string[] | undefined {
  const [strategy, defaultLocale] = [i18n.get('strategy'), i18n.get('defaultLocale')];
  if (strategy.knownText === 'no_prefix') return [];
  const codes = i18n
    .get('locales')
    .items.map((locale) => (isPlainObject(locale.value) ? locale.get('code') : locale).knownText);
  const isKnown = [strategy, defaultLocale].every(
    ({ isSet, knownText }) => !isSet || knownText !== undefined,
  );
  if (!isKnown || TRANSLATION_OPTIONS.some((key) => i18n.get(key).isSet)) return undefined;
  if (!codes.every((code) => code !== undefined)) return undefined;
  const omitsDefault = (strategy.knownText ?? 'prefix_except_default') === 'prefix_except_default';
  return codes.filter((code) => !omitsDefault || code !== defaultLocale.knownText);
}

/** Each of `paths`, followed by a copy for each of `codes`, as @nuxtjs/robots writes them. */
export function addLocalePrefixes(paths: readonly Option[], codes: readonly string[]): Option[] {
  return paths.flatMap((path) => {
    const { script, site, string } = path;
    const text = script.readText(string);
    const hasPrefix = codes.some((code) => `${text}/`.startsWith(`/${code}/`));
    if (!path.isSet || text.startsWith('/_') || hasPrefix) return [path];
    const copies = codes.map((code) => {
      const prefix = script.createString(`/${code}${/^[/{]/.test(text) ? '' : '/'}`, site);
      return path.withValue(text === '/' ? prefix : new StringValue([prefix, string]));
    });
    return [path, ...copies];
  });
}
