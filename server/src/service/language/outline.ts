import {
  FoldingRangeKind,
  SymbolKind,
  type DocumentLink,
  type DocumentSymbol,
  type FoldingRange,
  type SymbolInformation,
} from 'vscode-languageserver-types';
import { formatList, truncateText } from '../../base/format-text.ts';
import { t, type Translate } from '../../base/message.ts';
import { getSitemapLines } from '../../robots/analysis/compare-fields.ts';
import { dialects } from '../../robots/matching/dialects.ts';
import type { Group } from '../../robots/syntax/groups.ts';
import {
  getContentSpan,
  formatDirective,
  hasComment,
  hasContent,
  getValueSpan,
  type Line,
} from '../../robots/syntax/lines.ts';
import { parseWebUrl } from '../../robots/url.ts';
import type { SourceFile } from '../../project/source-file.ts';

/** The structure of a robots.txt: symbols, folds and links. */

/** The groups in Google's dialect, so that fused groups appear as one. */
export function getGroups({ robotsFile }: SourceFile): readonly Group[] {
  return robotsFile.maskedRobots.getView(dialects.google).groups;
}

/** Sitemap lines belong to no group, wherever they stand. */
function getGroupMembers({ rules, others }: Group): Line[] {
  return [...rules, ...others.filter((line) => line.lenientField !== 'sitemap')].sort(
    (a, b) => a.number - b.number,
  );
}

export function getDocumentSymbols(source: SourceFile, translate: Translate): DocumentSymbol[] {
  const createSymbol = (line: Line, kind: SymbolKind): DocumentSymbol => {
    const range = source.getRange(getContentSpan(line));
    return { name: truncateText(formatDirective(line)), kind, range, selectionRange: range };
  };
  const groups = getGroups(source).map((group): DocumentSymbol => {
    const [first] = group.agents;
    const members = getGroupMembers(group);
    const end = Math.max(members.at(-1)?.end ?? 0, group.agents.at(-1)?.end ?? 0);
    return {
      ...createSymbol(first, SymbolKind.Namespace),
      name: translate(
        formatList(group.agents.map(({ value }) => truncateText(value.trim(), 40) || t('(no name)'))),
      ),
      range: source.getRange({ start: first.start, end }),
      children: members.map((line) => createSymbol(line, SymbolKind.Property)),
    };
  });
  const sitemaps = getSitemapLines(source.robotsFile.maskedRobots).map((line) =>
    createSymbol(line, SymbolKind.File),
  );
  return [...groups, ...sitemaps].sort((a, b) => a.range.start.line - b.range.start.line);
}

/** For clients without hierarchical symbol support. */
export function flattenSymbols(tree: readonly DocumentSymbol[], uri: string): SymbolInformation[] {
  return tree.map(({ name, kind, range }) => ({ name, kind, location: { uri, range } }));
}

export function getFoldingRanges(source: SourceFile): FoldingRange[] {
  const ranges: FoldingRange[] = getGroups(source).map((group) => ({
    startLine: group.agents[0].number - 1,
    endLine: Math.max(getGroupMembers(group).at(-1)?.number ?? 0, group.agents.at(-1)?.number ?? 0) - 1,
  }));
  let comments: FoldingRange | undefined;
  for (const line of source.robotsFile.maskedRobots.lines) {
    if (hasContent(line) || !hasComment(line)) comments = undefined;
    else if (comments) comments.endLine++;
    else
      ranges.push(
        (comments = { startLine: line.number - 1, endLine: line.number - 1, kind: FoldingRangeKind.Comment }),
      );
  }
  return ranges.filter(({ startLine, endLine }) => endLine > startLine);
}

export function getDocumentLinks(source: SourceFile): DocumentLink[] {
  const file = source.robotsFile;
  return file.maskedRobots.lines.flatMap((line) => {
    const takesUrl =
      line.lenientField === 'sitemap' ||
      line.field === 'license' ||
      line.field === 'schemamap' ||
      line.field === 'agentmap';
    const url = takesUrl && !file.hasTemplateSyntax(line) ? parseWebUrl(line.value) : undefined;
    return url ? { range: source.getRange(getValueSpan(line)), target: url.href } : [];
  });
}
