import { MAX_FILE_BYTES } from '../base/limits.ts';
import { mayHoldJsxDirective } from '../directives/html/jsx.ts';
import type { Page } from '../directives/page.ts';
import { parsePage } from '../directives/parse-page.ts';
import { isPageKind } from './file-kinds.ts';
import type { SourceFile } from './source-file.ts';

/** JSX is read only approximately unless `loadPage` came first, so that result is not cached. */
export function findPage(source: SourceFile): Page | undefined {
  return needsScriptParser(source) ? parseSourcePage(source) : source.getDerived(parseSourcePage);
}

/** The script parser is large, so it is loaded only for a file that may hold a directive. */
export async function loadPage(source: SourceFile): Promise<Page | undefined> {
  if (needsScriptParser(source))
    source.scriptParser = (await import('../generators/script/parse.ts')).parseScript;
  return findPage(source);
}

export function needsScriptParser({ kind, text, scriptParser }: SourceFile): boolean {
  return kind === 'jsx' && !scriptParser && mayHoldJsxDirective(text);
}

function parseSourcePage(source: SourceFile): Page | undefined {
  const { text, kind, options } = source;
  if (!isPageKind(kind) || text.length > MAX_FILE_BYTES) return undefined;
  const tree = kind === 'jsx' && mayHoldJsxDirective(text) ? source.scriptParser?.(source) : undefined;
  return parsePage(text, kind, tree?.type === 'Program' ? { ...options, program: tree } : options);
}
