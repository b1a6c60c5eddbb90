import { createEnvironmentObject, createResponse } from '../script/builtins/globals.ts';
import {
  createThrowingFunction,
  definePackage,
  isProductionBuild,
  type Platform,
} from '../script/platform.ts';
import { FunctionValue } from '../script/values.ts';
import type { LoadFramework } from './framework.ts';
import { renderHandler } from './handler.ts';

const createFlagsModule = definePackage({
  dev: (runtime) => !isProductionBuild(runtime),
  browser: () => false,
});
const createDynamicModule = definePackage({ env: createEnvironmentObject });

/** The modules of SvelteKit 2 and 3. */
const PLATFORM: Platform = {
  aliases: { $lib: ['src/lib'], '$lib/*': ['src/lib/*'] },
  packages: {
    '$app/environment': createFlagsModule,
    '$app/env': createFlagsModule,
    '$app/env/public': createEnvironmentObject,
    '$app/env/private': createEnvironmentObject,
    '$env/static/public': createEnvironmentObject,
    '$env/static/private': createEnvironmentObject,
    '$env/dynamic/public': createDynamicModule,
    '$env/dynamic/private': createDynamicModule,
    '@sveltejs/kit': definePackage({
      error: createThrowingFunction,
      redirect: createThrowingFunction,
      text: (runtime, site) =>
        new FunctionValue(site, (args, callSite) => createResponse(runtime, args, callSite)),
    }),
  },
};

/** `src/routes/robots.txt/+server.ts`. */
export const loadSvelteKit: LoadFramework = async (context) => {
  const { source } = context;
  const config = await context.findNearestFile('svelte.config.js', 'svelte.config.ts');
  const hasDefaultPaths = config !== undefined && !/\bpaths\b/.test(config.text);
  const pathsModule = definePackage(
    hasDefaultPaths ? { base: (runtime, site) => runtime.createString('', site) } : {},
  );
  return {
    platform: { ...PLATFORM, packages: { ...PLATFORM.packages, '$app/paths': pathsModule } },
    render: (script) => renderHandler(script, source, ['GET', 'fallback']),
  };
};
