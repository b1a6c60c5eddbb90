import { matchesEverything } from '../../../robots/matching/pattern.ts';

const FILE_EXTENSION = /^\.(?!git|env|svn|hg|ht(?!m)|ssh)[a-z\d]{2,4}\$?$/i;

/** The pattern that `value` stands for, such as `/tmp/` for `tmp/`. Undefined if it is no path, or would match all. */
export function findIntendedPath(value: string): string | undefined {
  if (/^(?:all|none|nothing|everything|yes|no|true|false)\b(?![/.-])/i.test(value)) return undefined;
  const relative = value
    .replaceAll('\\', '/')
    .replace(/^(?:[:=]\s*|[-•>]\s+|\.{1,2}(?=\/)|["'`“‘])+|["'`”’]$/g, '');
  if (!/^[\p{L}\p{N}/*_.?&%~@$-]/u.test(relative)) return undefined;
  const matchesAnywhere = /^(?:[?&]|[\w-]+=|utm_)/.test(relative) || FILE_EXTENSION.test(relative);
  const path = matchesAnywhere ? `/*${relative}` : relative.replace(/^(?![/*])/, '/');
  return matchesEverything(path) || path === '/$' ? undefined : path;
}
