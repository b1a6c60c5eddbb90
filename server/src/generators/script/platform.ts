import type { SourceSpan } from '../mapped-text.ts';
import {
  createEnvironmentObject,
  createPlatformObject,
  createPureFunction,
  createResponseClass,
} from './builtins/globals.ts';
import { createDedent } from './builtins/dedent.ts';
import type { ModelTable } from './interpreter.ts';
import type { Runtime } from './runtime.ts';
import { FunctionValue, type Value } from './values.ts';

export type CreateModel = (runtime: Runtime, site: SourceSpan) => Value;

/** What a framework adds to the language. */
export interface Platform {
  readonly globals?: Record<string, CreateModel>;
  /** The exports of packages, by specifier. */
  readonly packages?: Record<string, CreateModel>;
  /** Import aliases that need no configuration, relative to the package directory. */
  readonly aliases?: Record<string, string[]>;
}

/** A helper such as `defineConfig`, which returns its argument. */
export const createIdentityFunction: CreateModel = (_runtime, site) =>
  new FunctionValue(site, ([value]) => value);

/** A helper such as `notFound`, which ends the request with an exception. */
export const createThrowingFunction: CreateModel = (runtime, site) =>
  new FunctionValue(site, (_args, callSite) => runtime.throwException(callSite));

/** A package with the given exports. Its other exports are unknown. */
export function definePackage(exports: Record<string, CreateModel>): CreateModel {
  const table: ModelTable = new Map(Object.entries(exports));
  return (runtime, site) =>
    createPlatformObject(runtime, site, {}, (name, nameSite) => {
      const create = table.get(name);
      return create ? create(runtime, nameSite) : runtime.createUnknown(nameSite);
    });
}

/** A framework's own flags follow `NODE_ENV`. */
export function isProductionBuild(runtime: Runtime): boolean {
  return runtime.decide('NODE_ENV', ['production']);
}

/** `import.meta` under Vite, with further `variables` in `import.meta.env` and further `properties`. */
export function defineImportMeta(
  variables: Record<string, CreateModel> = {},
  properties: Record<string, CreateModel> = {},
): CreateModel {
  const table: ModelTable = new Map(
    Object.entries<CreateModel>({
      PROD: isProductionBuild,
      DEV: (runtime) => !isProductionBuild(runtime),
      MODE: (runtime, site) => runtime.getVariable('NODE_ENV', site),
      SSR: () => true,
      ...variables,
    }),
  );
  return definePackage({
    ...properties,
    env: (runtime, site) =>
      createPlatformObject(runtime, site, {}, (name, nameSite) => {
        const create = table.get(name);
        return create ? create(runtime, nameSite) : runtime.getVariable(name, nameSite);
      }),
  });
}

const createProcessModule = definePackage({
  env: createEnvironmentObject,
  default: definePackage({ env: createEnvironmentObject }),
});

/** What any generator may use. */
export const COMMON_PLATFORM = {
  globals: { 'import.meta': defineImportMeta(), defineNuxtConfig: createIdentityFunction },
  packages: {
    process: createProcessModule,
    'node:process': createProcessModule,
    'next/server': definePackage({ NextResponse: createResponseClass }),
    'next/navigation': definePackage({ notFound: createThrowingFunction, redirect: createThrowingFunction }),
    // These receive the list of locales, and change none of their arguments.
    zod: createPureFunction,
    'next-intl': createPureFunction,
    'next-intl/navigation': createPureFunction,
    'next-intl/server': createPureFunction,
    'next/cache': definePackage({ unstable_cache: createIdentityFunction }),
    'next-intl/routing': definePackage({ defineRouting: createIdentityFunction }),
    dedent: definePackage({ default: createDedent }),
    'nuxt/config': definePackage({ defineNuxtConfig: createIdentityFunction }),
    react: definePackage({ cache: createIdentityFunction }),
  },
} satisfies Platform;

/** Nuxt defines these in a generated tsconfig.json, which is not part of the source. */
export const NUXT_ALIASES = { '~/*': ['app/*', '*'], '@/*': ['app/*', '*'], '~~/*': ['*'], '@@/*': ['*'] };
