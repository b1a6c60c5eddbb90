import { requireEntries, tryModelled } from '../script/properties.ts';
import type { StringValue } from '../script/string-value.ts';
import { isPrimitive } from '../script/values.ts';
import type { LoadFramework } from './framework.ts';
import { callExport, renderHandler } from './handler.ts';
import { Option, Writer } from './writer.ts';

/** `app/robots.ts`. */
export const loadNextMetadata: LoadFramework = ({ source }) => ({
  render(script) {
    const { value, site } = callExport(script, source, ['default'], () => []);
    return serializeRobots(new Option(script, value, site));
  },
});

/** `app/robots.txt/route.ts`. */
export const loadNextRoute: LoadFramework = ({ source }) => ({
  render: (script) => renderHandler(script, source, ['GET']),
});

/** Follows `resolveRobots` of next 16. */
function serializeRobots(data: Option): StringValue {
  const { script } = data;
  const writer = new Writer(script);
  if (writer.writeIfUnknown(data)) return writer.result;
  for (const rule of data.get('rules').items) {
    if (rule.value === undefined || rule.value === null) script.throwException(rule.site);
    if (writer.writeIfUnknown(rule)) continue;
    const userAgent = rule.get('userAgent');
    writer.writeFields('User-Agent', userAgent.isSet ? userAgent : userAgent.withValue('*'));
    writer.writeFields('Allow', rule.get('allow'));
    writer.writeFields('Disallow', rule.get('disallow'));
    const crawlDelay = rule.get('crawlDelay');
    if (crawlDelay.isSet) writer.writeField('Crawl-delay', crawlDelay);
    writeOtherFields(writer, rule.get('other'));
    writer.write(userAgent.site, '\n');
  }
  const host = data.get('host');
  if (host.isSet) writer.writeField('Host', host);
  writer.writeFields('Sitemap', data.get('sitemap'));
  return writer.result;
}

function writeOtherFields(writer: Writer, other: Option): void {
  if (isPrimitive(other.value)) return;
  tryModelled(
    () => {
      for (const [name] of requireEntries(other.script, other.value)) {
        const field = other.get(name);
        if (field.value !== undefined && field.value !== null)
          for (const item of field.items) writer.writeField(name, item);
      }
    },
    (cause) =>
      void writer.writeIfUnknown(other.withValue(cause ?? other.script.createUnknown(other.valueSite))),
  );
}
