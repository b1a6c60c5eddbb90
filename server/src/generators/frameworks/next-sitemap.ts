import { callMethod } from '../script/calls.ts';
import { StringValue } from '../script/string-value.ts';
import { RegExpValue, unwrapPromise } from '../script/values.ts';
import type { LoadFramework } from './framework.ts';
import { Option, Writer, createUnknownText, deduplicate } from './writer.ts';

/** `next-sitemap.config.js`. Follows `RobotsTxtBuilder` of next-sitemap 4. */
export const loadNextSitemap: LoadFramework = ({ source }) => ({
  render(script) {
    const found = script.findExport(source, 'default');
    if (!found) return undefined;
    const config = new Option(script, unwrapPromise(found.value), found.site);
    if (config.unknown) return createUnknownText(config.unknown);
    if (!script.isTruthy(config.get('generateRobotsTxt').value)) return undefined;
    const options = config.get('robotsTxtOptions');
    if (options.unknown) return createUnknownText(options.unknown);

    const writer = new Writer(script);
    writePolicies(writer, options.get('policies'), config.get('generateRobotsTxt'));
    const siteUrl = config.get('siteUrl');
    writer.write(siteUrl.site, '# Host\n');
    writer.writeImplicit(siteUrl.site, 'Host: ', siteUrl.string, '\n');
    writer.write(siteUrl.site, '\n# Sitemaps\n');
    const additional = options.get('additionalSitemaps');
    for (const sitemap of deduplicate([
      ...getGeneratedSitemaps(config),
      ...(additional.isSet ? additional.items : []),
    ]))
      writer.writeField('Sitemap', sitemap);

    const transform = options.get('transformRobotsTxt');
    if (!transform.isSet) return writer.result;
    return transform.withValue(script.call(transform.value, [config.value, writer.result], transform.site))
      .string;
  },
});

function writePolicies(writer: Writer, policies: Option, generateRobotsTxt: Option): void {
  if (policies.value === undefined)
    return writer.writeImplicit(generateRobotsTxt.site, '# *\nUser-agent: *\nAllow: /\n\n');
  for (const policy of policies.items) {
    if (writer.writeIfUnknown(policy)) continue;
    const userAgent = policy.get('userAgent');
    // The comment is computed, so that a literal maps to the User-agent line alone.
    const name = userAgent.string;
    writer.write(userAgent.site, '# ', name.hasHole ? name : policy.script.readText(name), '\n');
    writer.writeField('User-agent', userAgent);
    for (const [field, key] of [
      ['Allow', 'allow'],
      ['Disallow', 'disallow'],
    ] as const) {
      const paths = policy.get(key);
      if (paths.isSet || paths.value instanceof StringValue)
        for (const path of paths.items) writer.writeField(field, path);
    }
    const crawlDelay = policy.get('crawlDelay');
    if (crawlDelay.isSet) writer.writeField('Crawl-delay', crawlDelay);
    writer.write(userAgent.site, '\n');
  }
}

/** A site with more URLs than `sitemapSize` has further numbered sitemaps, which only a build can count. */
function getGeneratedSitemaps(config: Option): Option[] {
  const { script } = config;
  const siteUrl = config.get('siteUrl');
  const { site } = siteUrl;
  const baseName = config.get('sitemapBaseFileName');
  const hasIndex =
    config.get('generateIndexSitemap').value === undefined ||
    script.isTruthy(config.get('generateIndexSitemap').value);
  const listsFirstPart =
    hasIndex && script.isTruthy(config.get('robotsTxtOptions').get('includeNonIndexSitemaps').value);
  return (listsFirstPart ? ['.xml', '-0.xml'] : ['.xml']).map((suffix) => {
    const url = new StringValue([
      siteUrl.string,
      script.createString('/', site),
      (baseName.isSet ? baseName : siteUrl.withValue('sitemap')).string,
      script.createString(suffix, site),
    ]);
    const args = [new RegExpValue('([^:])//+', 'g', site), script.createString('$1/', site)];
    return siteUrl.withValue(url.hasHole ? url : callMethod(script, url, 'replace', args, site));
  });
}
