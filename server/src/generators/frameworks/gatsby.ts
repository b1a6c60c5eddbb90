import { t } from '../../base/message.ts';
import { createUrl } from '../script/builtins/globals.ts';
import { copyProperties, getComputedProperty } from '../script/properties.ts';
import type { StringValue } from '../script/string-value.ts';
import { FunctionValue, ObjectValue, isArray, isPlainObject } from '../script/values.ts';
import type { LoadFramework } from './framework.ts';
import { writeLines, writePolicyList } from './policy-list.ts';
import { Option, Writer, createUnknownText } from './writer.ts';

const PLUGIN_NAME = 'gatsby-plugin-robots-txt';

/** The options of gatsby-plugin-robots-txt in `gatsby-config.*`. Follows its version 1.8. */
export const loadGatsby: LoadFramework = ({ source }) => ({
  render(script) {
    const found = source.text.includes(PLUGIN_NAME) ? script.findExport(source, 'default') : undefined;
    if (!found) return undefined;
    const { value, site } = found;
    const config = new Option(
      script,
      value instanceof FunctionValue ? script.call(value, [new ObjectValue(site)], site) : value,
      site,
    );
    const plugins = config.get('plugins').items;
    const plugin = plugins.findLast(
      (item) => (isPlainObject(item.value) ? item.get('resolve') : item).knownText === PLUGIN_NAME,
    );
    if (plugin) return serializePlugin(config, mergeEnvironmentOptions(plugin.get('options')));
    const unknown = plugins.find((item) => item.isSet && item.unknown)?.unknown;
    return unknown && createUnknownText(unknown);
  },
});

/** `env[name]`, or else `env.development`, overrides the other options. */
function mergeEnvironmentOptions(options: Option): Option {
  const { script, site } = options;
  const [env, resolveEnv] = [options.get('env'), options.get('resolveEnv')];
  if (!env.isSet) return options;
  const name = resolveEnv.isSet
    ? script.call(resolveEnv.value, [], resolveEnv.site)
    : script.getVariable(script.state.oracle.selectStageVariable('GATSBY_ACTIVE_ENV'), env.site);
  const selected = env.withValue(getComputedProperty(script, env.value, name, env.site));
  const merged = new ObjectValue(site);
  copyProperties(script, merged, options.value, site);
  copyProperties(script, merged, (selected.isSet ? selected : env.get('development')).value, env.site);
  return options.withValue(merged);
}

function serializePlugin(config: Option, options: Option): StringValue | undefined {
  const { script } = config;
  const [output, configFile] = [options.get('output'), options.get('configFile')];
  if (configFile.isSet)
    return createUnknownText(
      configFile.unknown ??
        script.createUnknown(configFile.site, t('The options in `configFile` are not read.')),
    );
  if (output.isSet && !/^\/?robots\.txt$/.test(output.knownText ?? 'robots.txt')) return undefined;
  const writer = new Writer(script);
  writePolicyList(writer, options.get('policy'), ['Allow', 'Disallow']);

  const hasOption = (key: string): boolean =>
    isPlainObject(options.value) && options.value.properties.has(key);
  const host = hasOption('host') ? options.get('host') : config.get('siteMetadata').get('siteUrl');
  const sitemap = hasOption('sitemap') ? options.get('sitemap') : host.withValue('sitemap-index.xml');
  if (sitemap.isSet) {
    const isRelative = !isArray(sitemap.value) && !URL.canParse(sitemap.knownText ?? 'https://example.com');
    writeLines(
      writer,
      'Sitemap',
      isRelative
        ? sitemap.withValue(createUrl(script, sitemap.value, host.value, sitemap.valueSite))
        : sitemap,
    );
  }
  if (host.isSet) {
    const text = host.knownText;
    const url = text === undefined ? null : URL.parse(/^https?:\/\//.test(text) ? text : `http://${text}`);
    const name = url ? host.withValue(url.origin.replace(/^http:\/\//, '')) : host;
    if (hasOption('host')) writer.writeField('Host', name);
    else writer.writeImplicit(host.site, 'Host: ', name.string, '\n');
  }
  return writer.result;
}
