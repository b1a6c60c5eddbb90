import { encodeText } from '../script/builtins/globals.ts';
import { StringValue } from '../script/string-value.ts';
import { isArray } from '../script/values.ts';
import type { Option, Writer } from './writer.ts';

/** One line for each item, or one without a value for an empty array. Paths pass through `encodeURI`. */
export function writeLines(writer: Writer, name: string, option: Option): void {
  const items = option.items.length > 0 ? option.items : [option.withValue('')];
  for (const item of items) {
    const isPath = name === 'Allow' || name === 'Disallow';
    const value = isPath ? encodeText(item.script, item.string, item.valueSite, encodeURI) : item.string;
    writer.write(item.site, value.length > 0 ? `${name}: ` : `${name}:`, value, '\n');
  }
}

/** The `policy` option of generate-robotstxt and astro-robots-txt, which differ in the order of their `pathFields`. */
export function writePolicyList(
  writer: Writer,
  policies: Option,
  pathFields: readonly ('Allow' | 'Disallow')[],
): void {
  if (policies.value === undefined) return writer.writeImplicit(policies.site, 'User-agent: *\nAllow: /\n');
  for (const [index, policy] of policies.items.entries()) {
    if (index > 0) writer.write(policies.site, '\n');
    if (writer.writeIfUnknown(policy)) continue;
    const userAgent = policy.get('userAgent');
    if (!userAgent.isSet) policy.script.throwException(userAgent.site);
    writeLines(writer, 'User-agent', userAgent);
    for (const field of pathFields) {
      const paths = policy.get(field.toLowerCase());
      if (paths.isSet || (field === 'Disallow' && paths.value instanceof StringValue))
        writeLines(writer, field, paths);
    }
    const [crawlDelay, cleanParam] = [policy.get('crawlDelay'), policy.get('cleanParam')];
    if (crawlDelay.isSet) writeLines(writer, 'Crawl-delay', crawlDelay);
    if (isArray(cleanParam.value) ? cleanParam.items.length > 0 : cleanParam.isSet)
      writeLines(writer, 'Clean-param', cleanParam);
  }
}
