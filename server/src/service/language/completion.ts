import type { CompletionParams } from 'vscode-languageserver';
import {
  CompletionItemKind,
  CompletionItemTag,
  InsertTextFormat,
  type CompletionItem,
  type CompletionList,
  type Range,
} from 'vscode-languageserver-types';
import { findCrawler } from '../../catalog/crawler-lookup.ts';
import { findPage } from '../../project/page-source.ts';
import type { Project } from '../../project/project.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { ClientFeatures } from './client-features.ts';
import { formatCrawlerDoc } from './catalog-docs.ts';
import { completePage } from './complete-page.ts';
import { completeRobots } from './complete-robots.ts';
import { completeTests } from './complete-tests.ts';
import { completeGenerator } from './generator-features.ts';
import type { Suggestion, Suggestions } from './suggestion.ts';

export const TRIGGER_CHARACTERS = [':', ' ', '/', '=', ',', '"', "'", '@'];

export async function getCompletions(
  source: SourceFile,
  { position, context }: CompletionParams,
  project: Project | undefined,
  features: ClientFeatures,
): Promise<CompletionList> {
  const suggestions = await findSuggestions(source, source.getOffset(position), project);
  const range = suggestions && source.getRange(suggestions.span);
  // Indentation must not open a list, which Enter might accept.
  const isIndentation = suggestions?.isFieldName && context?.triggerCharacter !== undefined;
  // The protocol allows a completion to replace text on one line only.
  if (!range || range.start.line !== range.end.line || isIndentation)
    return { isIncomplete: false, items: [] };
  return {
    // The first item has to follow each keystroke.
    isIncomplete: suggestions.items[0]?.isTypedValue ?? false,
    itemDefaults: features.sharesEditRange ? { editRange: range } : undefined,
    items: suggestions.items
      .filter(({ isSnippet }) => !isSnippet || features.hasSnippets)
      .map((suggestion, index) => toCompletionItem(suggestion, index, range, features)),
  };
}

function toCompletionItem(
  suggestion: Suggestion,
  index: number,
  range: Range,
  features: ClientFeatures,
): CompletionItem {
  const label = features.translate(suggestion.label);
  const { kind, text, detail, markdown, isSnippet, isDeprecated, continues, isTypedValue } = suggestion;
  return {
    label,
    kind,
    detail: detail && features.translate(detail),
    preselect: isTypedValue,
    filterText: isTypedValue ? text : undefined,
    sortText: String(index).padStart(5, '0'),
    textEdit: features.sharesEditRange ? undefined : { range, newText: text ?? label },
    textEditText: features.sharesEditRange && text !== label ? text : undefined,
    documentation: markdown === undefined ? undefined : features.createCompletionDocumentation(markdown),
    insertTextFormat: isSnippet ? InsertTextFormat.Snippet : undefined,
    tags: isDeprecated ? [CompletionItemTag.Deprecated] : undefined,
    command:
      continues && features.isExtensionClient
        ? { title: '', command: 'editor.action.triggerSuggest' }
        : undefined,
  };
}

/** Documentation for hundreds of crawlers would triple the response time, so most is resolved on selection. */
export function resolveCompletion(item: CompletionItem, features: ClientFeatures): CompletionItem {
  const crawler = item.kind === CompletionItemKind.Value && !item.documentation && findCrawler(item.label);
  return crawler
    ? { ...item, documentation: features.createCompletionDocumentation(formatCrawlerDoc(crawler)) }
    : item;
}

async function findSuggestions(
  source: SourceFile,
  offset: number,
  project: Project | undefined,
): Promise<Suggestions | undefined> {
  if (source.kind === 'robots') return completeRobots(source, offset, project);
  if (source.kind === 'tests') return completeTests(source, offset, project);
  const page = findPage(source);
  return (page && completePage(page, offset)) ?? completeGenerator(source, offset, project);
}
