import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import type { SourceText } from '../context.ts';
import type { SourceSpan } from '../mapped-text.ts';
import { createUnknownObject } from '../script/builtins/globals.ts';
import { convertToString } from '../script/coercion.ts';
import { getFileSite, type Script } from '../script/script.ts';
import { ThrownValue } from '../script/signals.ts';
import { StringValue } from '../script/string-value.ts';
import { ResponseValue, Unknown, type Value } from '../script/values.ts';
import { createUnknownText } from './writer.ts';

export function createRequest(script: Script, site: SourceSpan): Unknown {
  return createUnknownObject(
    script,
    site,
    script.createUnknown(site, t('The value depends on the request.')),
  );
}

/** Calls the first of the exports `names` that exists. */
export function callExport(
  script: Script,
  file: SourceText,
  names: readonly [string, ...string[]],
  createArguments: (site: SourceSpan) => Value[],
): { readonly value: Value; readonly site: SourceSpan } {
  for (const name of names) {
    const found = script.findExport(file, name);
    if (found)
      return { value: script.call(found.value, createArguments(found.site), found.site), site: found.site };
  }
  const site = getFileSite(file);
  return {
    value: script.createUnknown(site, t('The file has no export {0}.', formatCodeSpan(names[0]))),
    site,
  };
}

/** The body of the `Response` that a route handler returned. */
export function getResponseText(script: Script, value: Value, site: SourceSpan): StringValue {
  if (value instanceof Unknown) return createUnknownText(value);
  if (!(value instanceof ResponseValue))
    return createUnknownText(script.createUnknown(site, t('The handler does not return a `Response`.')));
  const { body, status, source } = value;
  if (status instanceof Unknown) return createUnknownText(status);
  if (typeof status === 'number' && status >= 500) throw new ThrownValue(value, source);
  if (typeof status === 'number' && (status < 200 || status > 299))
    return createUnknownText(
      script.createUnknown(
        source,
        t('The response has status {0}, so crawlers do not read its body.', status),
      ),
    );
  return body === undefined || body === null ? new StringValue([]) : convertToString(script, body, source);
}

/** A route handler whose first argument describes the request. */
export function renderHandler(
  script: Script,
  file: SourceText,
  names: readonly [string, ...string[]],
): StringValue {
  const { value, site } = callExport(script, file, names, (exportSite) => [
    createRequest(script, exportSite),
    createRequest(script, exportSite),
  ]);
  return getResponseText(script, value, site);
}
