// How each framework maps the files below its routes directory to URL paths.

export type RouterId = 'next-app' | 'next-pages' | 'astro' | 'sveltekit' | 'nuxt' | 'docusaurus';

export interface Router {
  readonly id: RouterId;
  /** The id in `catalog/frameworks.ts`. */
  readonly framework: string;
  /** Relative to the application root. The first that exists applies. */
  readonly directories: readonly string[];
  /** Matches the end of a page's path that adds nothing to its URL. */
  readonly pageSuffix: RegExp;
  /** Matches the path of a file that is no page, although it has `pageSuffix`. */
  readonly exclusion?: RegExp;
  /** Relative to the routes directory. It stands for the home page of an application that has no page. */
  readonly rootLayouts?: readonly string[];
  /** A directory in parentheses adds no segment. */
  readonly hasGroups: boolean;
  /** `[...x]` also matches no segment. */
  readonly isRestOptional: boolean;
  /** A meta element replaces an earlier one of the same name. */
  readonly deduplicatesTags?: true;
  readonly configName: RegExp;
  /** The setting that puts a prefix before every path. */
  readonly baseOption: string;
}

const NEXT = {
  framework: 'next',
  isRestOptional: false,
  configName: /^next\.config\./,
  baseOption: 'basePath',
};

export const routers: readonly Router[] = [
  {
    ...NEXT,
    id: 'next-app',
    directories: ['app/', 'src/app/'],
    pageSuffix: /(?:^|\/)page\.(?:[jt]sx?|mdx?)$/,
    rootLayouts: ['layout.tsx', 'layout.jsx', 'layout.js'],
    // Private directories. Slots and intercepting routes, which render inside the page of another file.
    exclusion: /(?:^|\/)(?:[_@]|\(\.+\))/,
    hasGroups: true,
  },
  {
    ...NEXT,
    id: 'next-pages',
    deduplicatesTags: true,
    directories: ['pages/', 'src/pages/'],
    pageSuffix: /(?:(?:^|\/)index)?\.(?:[jt]sx?|mdx?)$/,
    exclusion: /^(?:api\/|(?:_app|_document|_error|404|500)\.)|\.(?:d|test|spec|stories|txt|xml)\.\w+$/,
    hasGroups: false,
  },
  {
    id: 'astro',
    framework: 'astro',
    directories: ['src/pages/'],
    pageSuffix: /(?:(?:^|\/)index)?\.(?:astro|mdx?|html)$/,
    exclusion: /(?:^|\/)_|^(?:404|500)\./,
    hasGroups: false,
    isRestOptional: true,
    configName: /^astro\.config\./,
    baseOption: 'base',
  },
  {
    id: 'sveltekit',
    framework: 'sveltekit',
    directories: ['src/routes/'],
    rootLayouts: ['+layout.svelte'],
    pageSuffix: /(?:^|\/)\+page(?:@[^/]*)?\.(?:svelte|md|svx)$/,
    hasGroups: true,
    isRestOptional: true,
    configName: /^svelte\.config\./,
    baseOption: 'base',
  },
  {
    id: 'nuxt',
    deduplicatesTags: true,
    framework: 'nuxt',
    directories: ['app/pages/', 'pages/', 'src/pages/'],
    rootLayouts: ['../app.vue'],
    pageSuffix: /(?:(?:^|\/)index)?(?:\.client|\.server)?\.vue$/,
    exclusion: /(?:^|\/)-/,
    hasGroups: true,
    isRestOptional: true,
    configName: /^nuxt\.config\./,
    baseOption: 'baseURL',
  },
  {
    id: 'docusaurus',
    deduplicatesTags: true,
    framework: 'docusaurus',
    directories: ['src/pages/'],
    rootLayouts: ['ts', 'js', 'mjs'].map((extension) => `../../docusaurus.config.${extension}`),
    // Only the home page: plugins, front matter and the host determine the other URLs.
    pageSuffix: /^index\.(?:[jt]sx?|mdx?)$/,
    hasGroups: false,
    isRestOptional: false,
    configName: /^docusaurus\.config\./,
    baseOption: 'baseUrl',
  },
];

export interface RouteSegment {
  /** The literal text around the parameters: one piece for a static segment. Empty for `[...x]`. */
  readonly pieces: readonly string[];
}

/** Each optional parameter doubles the number of patterns. Further ones count as required. */
const MAX_PATTERN_COUNT = 8;

/** The patterns of the page at `relativePath`, with and without its optional parameters. Empty if it is no page. */
export function getRoutePatterns(router: Router, relativePath: string): RouteSegment[][] {
  if (!router.pageSuffix.test(relativePath) || router.exclusion?.test(relativePath)) return [];
  let patterns: RouteSegment[][] = [[]];
  for (const name of relativePath.replace(router.pageSuffix, '').split('/')) {
    if (name === '' || (router.hasGroups && /^\(.*\)$/.test(name))) continue;
    const isRest = /^\[{1,2}\.\.\.[^[\]]*\]{1,2}$/.test(name);
    const isOptional = /^\[\[[^[\]]*\]\]$/.test(name) || (isRest && router.isRestOptional);
    const segment = { pieces: isRest ? [] : name.replace(/^%5F/i, '_').split(/\[+[^[\]]*\]+/) };
    const extended = patterns.map((pattern) => [...pattern, segment]);
    patterns = isOptional && patterns.length < MAX_PATTERN_COUNT ? [...patterns, ...extended] : extended;
  }
  return patterns;
}

/** @param names The decoded segments of a path. */
export function matchesRoute(pattern: readonly RouteSegment[], names: readonly string[]): boolean {
  const restIndex = pattern.findIndex(({ pieces }) => pieces.length === 0);
  const surplus = names.length - pattern.length;
  if (surplus < 0 || (surplus > 0 && restIndex === -1)) return false;
  return pattern.every(
    ({ pieces }, index) =>
      pieces.length === 0 || matchesSegment(pieces, names[index > restIndex ? index + surplus : index] ?? ''),
  );
}

function matchesSegment(pieces: readonly string[], name: string): boolean {
  const [first = '', ...rest] = pieces;
  const last = rest.pop();
  if (last === undefined) return name === first;
  let offset = first.length;
  for (const piece of rest) {
    offset = name.indexOf(piece, offset + 1);
    if (offset === -1) return false;
    offset += piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && offset < name.length - last.length;
}

/** Sorts patterns so that the one which a router prefers comes first. */
export function getSpecificityKey(pattern: readonly RouteSegment[]): string {
  const ranks = pattern.map(({ pieces }) =>
    pieces.length === 1 ? 0 : pieces.length === 0 ? 3 : pieces.join('') ? 1 : 2,
  );
  return ranks.join('');
}
