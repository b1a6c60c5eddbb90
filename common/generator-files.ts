/** How a file that yields a robots.txt is evaluated. */
export type GeneratorKind = 'script' | 'template' | 'nginx';

export type ScriptGeneratorId =
  | 'next-metadata'
  | 'next-route'
  | 'next-sitemap'
  | 'astro-endpoint'
  | 'astro-robots-txt'
  | 'sveltekit'
  | 'remix'
  | 'nuxt'
  | 'gatsby';

interface GeneratorFile<Id> {
  readonly id: Id;
  /** Matches the end of a path or URI. */
  readonly path: RegExp;
  /** Where the name is not proof: the text must match each of these. */
  readonly markers?: readonly RegExp[];
}

const matchScript = (stem: string): RegExp => new RegExp(String.raw`(?:^|/)(?:${stem})\.[cm]?[jt]sx?$`);

const SCRIPT_FILES: readonly GeneratorFile<ScriptGeneratorId>[] = [
  { id: 'next-metadata', path: matchScript('app/robots'), markers: [/\bdefault\b|\bmodule\.exports\b/] },
  { id: 'next-route', path: matchScript(String.raw`robots\.txt/route`) },
  { id: 'next-sitemap', path: matchScript(String.raw`next-sitemap(?:\.config)?`) },
  { id: 'sveltekit', path: matchScript(String.raw`robots\.txt/\+server`) },
  { id: 'remix', path: matchScript(String.raw`robots\[\.\]txt(?:/route)?|\[robots\.txt\]|robots\[\.txt\]`) },
  { id: 'astro-endpoint', path: matchScript(String.raw`(?:pages|routes)/robots\.txt(?:\.get)?`) },
  { id: 'astro-robots-txt', path: matchScript(String.raw`astro\.config`), markers: [/astro-robots-txt/] },
  { id: 'nuxt', path: matchScript(String.raw`nuxt\.config`), markers: [/@nuxtjs\/(?:robots|seo)\b/] },
  { id: 'gatsby', path: matchScript('gatsby-config'), markers: [/gatsby-plugin-robots-txt/] },
];

const OTHER_FILES: readonly GeneratorFile<GeneratorKind>[] = [
  {
    id: 'template',
    path: /(?:^|\/)robots(?:[._-]?txt)?(?:\.blade)?\.php$/i,
    // A class, a settings array or a page about robots may have this name too.
    markers: [
      /(?:user-agent|disallow)[ \t]*:|^\s*\{[{!][^<]*$/i,
      /^(?![^]*(?:\n[ \t]{0,8}(?:(?:final |abstract )?class \w|function \w|return ?(?:\[|array\b))|<html\b))/i,
    ],
  },
  {
    id: 'nginx',
    path: /\.(?:conf|nginx|vhost)(?:\.\w+)?$|\/sites-(?:available|enabled)\/[^/]+$/i,
    markers: [/\blocation\b[^{};\n]{0,20}\/robots\\?\.txt/, /\breturn\s+200\s/],
  },
];

/** Every pattern above has one of these. Most paths have none. */
const POSSIBLE_PATH = /robots|conf|next-sitemap|nginx|vhost|sites-/i;

function findId<Id>(files: readonly GeneratorFile<Id>[], path: string, text?: string): Id | undefined {
  if (!POSSIBLE_PATH.test(path)) return undefined;
  const normalizedPath = path.replaceAll('\\', '/').replace(/%(?:2B|5[BD])/g, decodeURIComponent);
  return files.find(
    ({ path: pattern, markers = [] }) =>
      pattern.test(normalizedPath) && (text === undefined || markers.every((marker) => marker.test(text))),
  )?.id;
}

/** @param text Without it, the path alone decides. */
export function findScriptGeneratorId(path: string, text?: string): ScriptGeneratorId | undefined {
  return findId(SCRIPT_FILES, path, text);
}

/** Loads no parser. A robots.txt with template syntax is a generator too: see `SourceFile.generatorKind`. */
export function findGeneratorKind(path: string, text?: string): GeneratorKind | undefined {
  return findScriptGeneratorId(path, text) ? 'script' : findId(OTHER_FILES, path, text);
}
