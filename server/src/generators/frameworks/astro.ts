import { t } from '../../base/message.ts';
import type { SourceText } from '../context.ts';
import type { SourceSpan } from '../mapped-text.ts';
import { createEnvironmentObject, createPlatformObject, createUrl } from '../script/builtins/globals.ts';
import {
  createIdentityFunction,
  defineImportMeta,
  definePackage,
  type Platform,
} from '../script/platform.ts';
import { getProperty } from '../script/properties.ts';
import { getFileSite, type Script } from '../script/script.ts';
import { StringValue } from '../script/string-value.ts';
import {
  FunctionValue,
  ObjectValue,
  isArray,
  isPlainObject,
  unwrapPromise,
  type Value,
} from '../script/values.ts';
import type { LoadFramework } from './framework.ts';
import { callExport, createRequest, getResponseText } from './handler.ts';
import { writeLines, writePolicyList } from './policy-list.ts';
import { Option, Writer, createUnknownText } from './writer.ts';

const CONFIG_NAMES = ['mjs', 'ts', 'js', 'mts'].map((extension) => `astro.config.${extension}`);
const INTEGRATION_NAME = 'astro-robots-txt';

function evaluateConfig(script: Script, file: SourceText | undefined, site: SourceSpan): Option {
  const found = file && script.findExport(file, 'default');
  const value = found
    ? unwrapPromise(found.value)
    : script.createUnknown(site, t('`astro.config.*` was not found.'));
  return new Option(script, value, site);
}

/** The option `site`. If it is not set, the command line or an integration may still set it. */
function getSiteUrl(script: Script, file: SourceText | undefined, site: SourceSpan): Value {
  const url = evaluateConfig(script, file, site).get('site');
  return url.isSet ? url.value : script.createUnknown(site, t('`site` is not set in `astro.config.*`.'));
}

/** The option `base`, with a leading slash, and with a trailing one as `trailingSlash` says. */
function getBaseUrl(config: Option): Value {
  const [base, trailingSlash] = [config.get('base'), config.get('trailingSlash')];
  const path = base.isSet ? base.knownText : '/';
  const mode = trailingSlash.isSet ? trailingSlash.knownText : 'ignore';
  if (path === undefined || mode === undefined)
    return config.script.deriveUnknown(base.unknown, base.valueSite);
  const slash = mode === 'always' || (mode === 'ignore' && path.endsWith('/')) ? '/' : '';
  const name = path.replace(/^\/|\/$/g, '');
  return base.withValue(name === '' ? '/' : `/${name}${slash}`).value;
}

function definePlatform(configFile: SourceText | undefined): Platform {
  return {
    globals: {
      'import.meta': defineImportMeta({
        SITE: (runtime, site) => getSiteUrl(runtime as Script, configFile, site),
        BASE_URL: (runtime, site) => getBaseUrl(evaluateConfig(runtime as Script, configFile, site)),
      }),
    },
    packages: {
      'astro:env/server': createEnvironmentObject,
      'astro:env/client': createEnvironmentObject,
      'astro/config': definePackage({ defineConfig: createIdentityFunction }),
      [INTEGRATION_NAME]: definePackage({
        default: (runtime, site) =>
          new FunctionValue(site, ([options], callSite) =>
            new ObjectValue(callSite)
              .setProperty('name', runtime.createString(INTEGRATION_NAME, callSite))
              .setProperty('options', options),
          ),
      }),
    },
  };
}

/** `src/pages/robots.txt.ts`. */
export const loadAstroEndpoint: LoadFramework = async (context) => {
  const configFile = await context.findNearestFile(...CONFIG_NAMES);
  return {
    platform: definePlatform(configFile),
    render(script) {
      const { value, site } = callExport(script, context.source, ['GET', 'ALL', 'get'], (exportSite) => {
        const request = createRequest(script, exportSite);
        return [
          createPlatformObject(script, exportSite, {}, (key, keySite) => {
            if (key !== 'site') return getProperty(script, request, key, keySite);
            return createUrl(script, getSiteUrl(script, configFile, keySite), undefined, keySite);
          }),
        ];
      });
      // Before Astro 4, an endpoint could return `{ body }`.
      if (isPlainObject(value) && value.properties.has('body'))
        return new Option(script, value, site).get('body').string;
      return getResponseText(script, value, site);
    },
  };
};

/** The options of astro-robots-txt in `astro.config.*`. Follows its version 1. */
export const loadAstroIntegration: LoadFramework = ({ source }) => ({
  platform: definePlatform(undefined),
  render(script) {
    if (!source.text.includes(INTEGRATION_NAME)) return undefined;
    const config = evaluateConfig(script, source, getFileSite(source));
    const integrations = config
      .get('integrations')
      .items.flatMap((item) => (isArray(item.value) ? item.items : [item]));
    const integration = integrations.find(
      (item) => isPlainObject(item.value) && item.get('name').knownText === INTEGRATION_NAME,
    );
    if (integration) return serializeIntegration(config, integration.get('options'));
    // The other integrations are unknown too. Only one that received this one can hide it.
    const unknown =
      config.unknown ??
      config.get('integrations').unknown ??
      integrations.find((item) => item.unknown && script.isPackageUsed(INTEGRATION_NAME))?.unknown;
    return unknown && createUnknownText(unknown);
  },
});

function serializeIntegration(config: Option, options: Option): StringValue | undefined {
  const { script } = config;
  const siteUrl = config.get('site');
  if (!siteUrl.isSet) return undefined;
  if (options.unknown) return createUnknownText(options.unknown);
  const writer = new Writer(script);
  writePolicyList(writer, options.get('policy'), ['Disallow', 'Allow']);

  const [sitemap, host, transform] = [options.get('sitemap'), options.get('host'), options.get('transform')];
  if (sitemap.value === undefined || sitemap.value === true) {
    const [base, baseName] = [config.get('base'), options.get('sitemapBaseFileName')];
    const root = siteUrl.withValue(
      createUrl(script, (base.isSet ? base : base.withValue('/')).value, siteUrl.value, siteUrl.valueSite),
    ).string;
    const slash = script.createString(root.text.endsWith('/') ? '' : '/', siteUrl.site);
    const name = (baseName.isSet ? baseName : siteUrl.withValue('sitemap-index')).string;
    writer.writeField(
      'Sitemap',
      siteUrl.withValue(new StringValue([root, slash, name, script.createString('.xml', siteUrl.site)])),
    );
  } else {
    writer.writeFields('Sitemap', sitemap);
  }
  if (host.value === true)
    writeLines(
      writer,
      'Host',
      host.withValue(createUrl(script, siteUrl.value, undefined, host.site)).get('hostname'),
    );
  else if (host.isSet) writeLines(writer, 'Host', host);

  if (!transform.isSet) return writer.result;
  const transformed = transform.withValue(script.call(transform.value, [writer.result], transform.site));
  return transformed.isSet ? transformed.string : undefined;
}
