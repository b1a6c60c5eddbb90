/** Files that yield the robots.txt of an application, other than the one in its static directory. */
export interface RobotsGenerator {
  /** Relative to the application root. */
  readonly directories: readonly string[];
  readonly fileName: RegExp;
  /** Subdirectories are searched too. */
  readonly isRecursive?: true;
  /** It has no effect unless `pattern` occurs in the file itself or in the application's configuration. */
  readonly requires?: { readonly pattern: RegExp; readonly setting: string };
  /**
   * What is served if a static robots.txt also exists: that file (`static`), the generated text (`generator`),
   * the generated text written over that file (`overwrite`), or both combined (`merge`).
   */
  readonly precedence: 'static' | 'generator' | 'overwrite' | 'merge';
}

export interface Framework {
  readonly id: string;
  readonly name: string;
  /** One of these in package.json identifies it. */
  readonly packages?: readonly string[];
  /** Restricts `packages` to some version ranges. */
  readonly packageVersion?: RegExp;
  /** One of these in the application root identifies it too. */
  readonly configFile?: RegExp;
  /** In a project without a package.json, a file of this name below one of these directories identifies it. */
  readonly routeFile?: { readonly directories: readonly string[]; readonly fileName: RegExp };
  /** Where those are ambiguous: the root must also hold an entry that matches. */
  readonly requiredEntry?: RegExp;
  /** It often builds only the documentation of another application in the same root. */
  readonly sharesRoot?: true;
  /** The directory that is served at `/`, relative to the application root. Without it, only routes are. */
  readonly staticDirectory?: string;
  /** The setting that replaces `staticDirectory`. */
  readonly staticDirectoryOption?: string;
  /** Settings that move it in a way that is not evaluated. */
  readonly layoutOptions?: readonly string[];
  /** The setting that holds the URL of the site. */
  readonly originOption?: string;
  /** Where its official plugin writes the sitemap, if not to `/sitemap.xml`. */
  readonly sitemapPath?: string;
  /** Files that are no page at their own path, but whose tags the home page gets: root layouts and application shells. */
  readonly rootLayouts?: readonly string[];
  /** It builds the route `/a` as `a/index.html`, unless its configuration matches `unless`. */
  readonly directoryUrls?: { readonly unless: RegExp };
  readonly outputDirectories?: readonly string[];
  /** In order of precedence. */
  readonly generators?: readonly RobotsGenerator[];
}

const SCRIPT = String.raw`\.[cm]?[jt]sx?$`;

const createScriptPattern = (stem: string): RegExp => new RegExp(`^(?:${stem})${SCRIPT}`);
const createConfigPattern = (tool: string): RegExp => createScriptPattern(String.raw`${tool}\.config`);

/** An endpoint, which a static file of the same URL shadows. */
const defineRoute = (directories: readonly string[], fileName: RegExp): RobotsGenerator => ({
  directories,
  fileName,
  precedence: 'static',
});

const defineView = (directory: string, fileName: RegExp): RobotsGenerator => ({
  ...defineRoute([directory], fileName),
  isRecursive: true,
});

const definePlugin = (
  fileName: RegExp,
  pattern: RegExp,
  setting: string,
  precedence: RobotsGenerator['precedence'] = 'overwrite',
): RobotsGenerator => ({ directories: [''], fileName, requires: { pattern, setting }, precedence });

const GATSBY_CONFIG = createScriptPattern('gatsby-config');

/** The first that matches applies, so frameworks precede their build tools and documentation generators. */
export const frameworks: readonly Framework[] = [
  {
    id: 'next',
    name: 'Next.js',
    packages: ['next'],
    configFile: createConfigPattern('next'),
    routeFile: { directories: ['app/', 'src/app/'], fileName: /^(?:layout|page)\.[jt]sx$/ },
    staticDirectory: 'public/',
    outputDirectories: ['out/', '.next/'],
    generators: [
      definePlugin(createConfigPattern('next-sitemap'), /generateRobotsTxt(?!\W*false)/, 'generateRobotsTxt'),
      defineRoute(['app/', 'src/app/'], /^robots\.txt$/),
      defineRoute(['app/', 'src/app/'], createScriptPattern('robots')),
      defineRoute(['app/robots.txt/', 'src/app/robots.txt/'], createScriptPattern('route')),
      defineRoute(['pages/', 'src/pages/'], createScriptPattern(String.raw`robots\.txt`)),
    ],
  },
  {
    id: 'astro',
    name: 'Astro',
    packages: ['astro'],
    configFile: createConfigPattern('astro'),
    routeFile: { directories: ['src/pages/'], fileName: /\.astro$/ },
    staticDirectory: 'public/',
    staticDirectoryOption: 'publicDir',
    layoutOptions: ['root'],
    originOption: 'site',
    directoryUrls: { unless: /trailingSlash\W+never|format\W+(?:file|preserve)|output\W+server/ },
    sitemapPath: '/sitemap-index.xml',
    outputDirectories: ['dist/'],
    generators: [
      definePlugin(createConfigPattern('astro'), /astro-robots/, 'astro-robots-txt'),
      defineRoute(['src/pages/'], createScriptPattern(String.raw`robots\.txt`)),
    ],
  },
  {
    id: 'sveltekit',
    name: 'SvelteKit',
    packages: ['@sveltejs/kit'],
    routeFile: { directories: ['src/routes/'], fileName: /^\+(?:layout|page)\.svelte$/ },
    staticDirectory: 'static/',
    layoutOptions: ['files'],
    rootLayouts: ['src/app.html'],
    outputDirectories: ['build/', '.svelte-kit/'],
    generators: [defineRoute(['src/routes/robots.txt/'], createScriptPattern(String.raw`\+server`))],
  },
  {
    id: 'nuxt-2',
    name: 'Nuxt 2',
    packages: ['nuxt'],
    packageVersion: /^\D*[12]\b/,
    staticDirectory: 'static/',
    layoutOptions: ['dir', 'srcDir'],
    outputDirectories: ['dist/'],
  },
  {
    id: 'nuxt',
    name: 'Nuxt',
    packages: ['nuxt'],
    configFile: createConfigPattern('nuxt'),
    staticDirectory: 'public/',
    layoutOptions: ['dir', 'srcDir'],
    outputDirectories: ['.output/', 'dist/'],
    generators: [
      definePlugin(createConfigPattern('nuxt'), /@nuxtjs\/(?:robots|seo)/, '@nuxtjs/robots', 'merge'),
      defineRoute(['server/routes/'], createScriptPattern(String.raw`robots\.txt(?:\.get)?`)),
    ],
  },
  {
    id: 'react-router',
    name: 'React Router',
    packages: ['@react-router/dev', '@remix-run/dev', '@remix-run/react'],
    configFile: createConfigPattern('(?:react-router|remix)'),
    staticDirectory: 'public/',
    staticDirectoryOption: 'publicDir',
    rootLayouts: ['app/root.tsx', 'app/root.jsx'],
    outputDirectories: ['build/'],
    generators: [
      defineRoute(
        ['app/routes/'],
        createScriptPattern(String.raw`robots\[\.\]txt|\[robots\.txt\]|robots\[\.txt\]`),
      ),
      defineRoute(['app/routes/robots[.]txt/'], createScriptPattern('route')),
    ],
  },
  {
    id: 'gatsby',
    name: 'Gatsby',
    packages: ['gatsby'],
    configFile: GATSBY_CONFIG,
    staticDirectory: 'static/',
    originOption: 'siteUrl',
    rootLayouts: ['src/html.js', 'src/html.jsx', 'src/html.tsx'],
    sitemapPath: '/sitemap-index.xml',
    outputDirectories: ['public/'],
    generators: [definePlugin(GATSBY_CONFIG, /gatsby-plugin-robots-txt/, 'gatsby-plugin-robots-txt')],
  },
  {
    id: 'docusaurus',
    name: 'Docusaurus',
    packages: ['@docusaurus/core'],
    configFile: createConfigPattern('docusaurus'),
    staticDirectory: 'static/',
    layoutOptions: ['staticDirectories'],
    originOption: 'url',
    outputDirectories: ['build/'],
  },
  {
    id: 'hugo',
    name: 'Hugo',
    configFile: /^(?:hugo\.(?:toml|ya?ml|json)|config\.(?:toml|ya?ml)|archetypes)$/,
    requiredEntry: /^(?:archetypes|layouts|hugo\.(?:toml|ya?ml|json)|\.hugo_build\.lock)$/,
    staticDirectory: 'static/',
    staticDirectoryOption: 'staticDir',
    layoutOptions: ['mounts'],
    originOption: 'baseURL',
    rootLayouts: [
      'layouts/baseof.html',
      'layouts/_default/baseof.html',
      'layouts/partials/head.html',
      'layouts/_partials/head.html',
      'layouts/index.html',
      'layouts/home.html',
    ],
    outputDirectories: ['public/'],
    generators: [
      {
        directories: ['layouts/', 'layouts/_default/'],
        fileName: /^robots\.txt$/,
        requires: { pattern: /^[ \t"]*enableRobotsTXT\W*true/im, setting: 'enableRobotsTXT' },
        precedence: 'generator',
      },
    ],
  },
  {
    id: 'hexo',
    name: 'Hexo',
    packages: ['hexo'],
    staticDirectory: 'source/',
    outputDirectories: ['public/'],
  },
  {
    id: 'rails',
    name: 'Rails',
    configFile: /^config\.ru$/,
    requiredEntry: /^app$/,
    staticDirectory: 'public/',
    rootLayouts: ['app/views/layouts/application.html.erb'],
    generators: [defineView('app/views/', /^robots\.te?xt\.erb$/)],
  },
  {
    id: 'laravel',
    name: 'Laravel',
    configFile: /^artisan$/,
    staticDirectory: 'public/',
    rootLayouts: ['resources/views/app.blade.php', 'resources/views/welcome.blade.php'],
    generators: [defineView('resources/views/', /^robots(?:\.txt)?\.blade\.php$/)],
  },
  {
    id: 'symfony',
    name: 'Symfony',
    configFile: /^symfony\.lock$/,
    staticDirectory: 'public/',
    rootLayouts: ['templates/base.html.twig'],
    generators: [defineView('templates/', /^robots\.txt\.twig$/)],
  },
  {
    id: 'django',
    name: 'Django',
    configFile: /^manage\.py$/,
    rootLayouts: ['templates/base.html'],
    generators: [defineView('', /^robots\.txt$/)],
  },
  { id: 'wordpress', name: 'WordPress', configFile: /^wp-settings\.php$/, staticDirectory: '' },
  {
    id: 'aspnet',
    name: 'ASP.NET Core',
    configFile: /\.[cf]sproj$/,
    requiredEntry: /^wwwroot$/,
    staticDirectory: 'wwwroot/',
  },
  {
    id: 'angular',
    name: 'Angular',
    configFile: /^angular\.json$/,
    requiredEntry: /^public$/,
    staticDirectory: 'public/',
    rootLayouts: ['src/index.html'],
    outputDirectories: ['dist/'],
  },
  {
    id: 'webpack-app',
    name: 'Create React App / Vue CLI',
    packages: ['react-scripts', '@vue/cli-service'],
    staticDirectory: 'public/',
    outputDirectories: ['build/', 'dist/'],
  },
  {
    id: 'vite',
    name: 'Vite',
    packages: ['vite'],
    configFile: createConfigPattern('vite'),
    requiredEntry: /^index\.html$/,
    staticDirectory: 'public/',
    staticDirectoryOption: 'publicDir',
    layoutOptions: ['root'],
    rootLayouts: ['index.html'],
    outputDirectories: ['dist/'],
  },
  {
    id: 'jekyll',
    name: 'Jekyll',
    configFile: /^_config\.ya?ml$/,
    staticDirectory: '',
    staticDirectoryOption: 'source',
    originOption: 'url',
    rootLayouts: ['_layouts/default.html', '_includes/head.html', 'index.html'],
    outputDirectories: ['_site/'],
  },
  {
    id: 'mkdocs',
    name: 'MkDocs',
    configFile: /^mkdocs\.ya?ml$/,
    sharesRoot: true,
    staticDirectory: 'docs/',
    staticDirectoryOption: 'docs_dir',
    originOption: 'site_url',
    outputDirectories: ['site/'],
  },
];

/** Names that are used for nothing but a web root. */
export const PUBLISHED_DIRECTORY_NAMES: readonly string[] = [
  'public_html',
  'httpdocs',
  'htdocs',
  'wwwroot',
  'webroot',
  'public',
];

/** The usual names of a web root where no framework decides, the likeliest first. */
export const WEB_ROOT_NAMES: readonly string[] = [
  ...PUBLISHED_DIRECTORY_NAMES,
  'www',
  'web',
  'html',
  'site',
  'static',
];

/** The usual names of a built site. */
export const OUTPUT_DIRECTORY_NAMES: readonly string[] = ['dist', 'build', 'out', '_site'];

/** The files that web servers send for the URL of a directory. */
export const INDEX_NAMES: readonly string[] = ['index.html', 'index.htm', 'index.php'];
