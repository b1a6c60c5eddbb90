import { createResponse, createResponseClass } from '../script/builtins/globals.ts';
import { definePackage, type CreateModel, type Platform } from '../script/platform.ts';
import type { Script } from '../script/script.ts';
import { FunctionValue, PromiseValue } from '../script/values.ts';
import type { LoadFramework } from './framework.ts';
import { renderHandler } from './handler.ts';
import { Option, Writer } from './writer.ts';

const FIELD_NAMES: ReadonlyMap<string | undefined, string> = new Map([
  ['userAgent', 'User-agent'],
  ['allow', 'Allow'],
  ['disallow', 'Disallow'],
  ['sitemap', 'Sitemap'],
  ['crawlDelay', 'Crawl-delay'],
]);

/** `generateRobotsTxt(policies, options)` of @nasa-gcn/remix-seo 2. */
const createGenerateRobotsTxt: CreateModel = (runtime, site) =>
  new FunctionValue(site, ([policies, options], callSite) => {
    const script = runtime as Script;
    const writer = new Writer(script);
    const { value: hasDefaults = true } = new Option(script, options, callSite).get(
      'appendOnDefaultPolicies',
    );
    if (script.isTruthy(hasDefaults)) writer.writeImplicit(site, 'User-agent: *\nAllow: /\n');
    for (const policy of policies === undefined ? [] : new Option(script, policies, callSite).items) {
      const type = policy.get('type');
      const name = FIELD_NAMES.get(type.knownText);
      if (name) writer.writeField(name, policy.get('value'));
      else writer.writeIfUnknown(type.withValue(script.deriveUnknown(type.unknown, type.valueSite)));
    }
    return new PromiseValue(createResponse(script, [writer.result], callSite), callSite);
  });

const PLATFORM: Platform = {
  packages: {
    '@remix-run/node': definePackage({ Response: createResponseClass }),
    '@nasa-gcn/remix-seo': definePackage({ generateRobotsTxt: createGenerateRobotsTxt }),
  },
};

/** `app/routes/robots[.]txt.ts`, in Remix and React Router. */
export const loadRemix: LoadFramework = ({ source }) => ({
  platform: PLATFORM,
  render: (script) => renderHandler(script, source, ['loader']),
});
