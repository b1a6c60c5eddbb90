/** The environment variables under which a generator is evaluated. No `.env` file is read. */
export interface GeneratorEnvironment {
  /** The values of `--env`. */
  readonly variables: Readonly<Record<string, string>>;
  /** Whether a well-known variable that is not in `variables` takes its production value, or yields variants. */
  readonly scope: 'production' | 'all';
}

export const ALL_ENVIRONMENTS: GeneratorEnvironment = { variables: {}, scope: 'all' };

/** Each has the value `production` in production. */
const WELL_KNOWN_VARIABLES: ReadonlySet<string> = new Set([
  'NODE_ENV',
  'VERCEL_ENV',
  'VERCEL_TARGET_ENV',
  'CONTEXT',
  'NUXT_SITE_ENV',
  'GATSBY_ACTIVE_ENV',
  'JEKYLL_ENV',
  'HUGO_ENV',
  'HUGO_ENVIRONMENT',
  'RAILS_ENV',
  'RACK_ENV',
  'APP_ENV',
]);

export function isWellKnownVariable(name: string): boolean {
  return WELL_KNOWN_VARIABLES.has(name);
}

/** Vercel exposes each of its variables again under the public prefix of the framework. */
export function normalizeVariableName(name: string): string {
  return name.replace(/^(?:NEXT_PUBLIC|PUBLIC|VITE|GATSBY|NUXT_ENV)_(?=VERCEL_)/, '');
}
