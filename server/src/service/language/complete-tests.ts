import { CompletionItemKind } from 'vscode-languageserver-types';
import { getParentUri, getRelativePath } from '../../base/uri.ts';
import { purposeLabels, purposes } from '../../catalog/purposes.ts';
import type { Project } from '../../project/project.ts';
import { getSavedTests, testFields } from '../../project/saved-tests/parse-tests.ts';
import { resolveRobotsUri } from '../../project/saved-tests/run-tests.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { getCrawlerSuggestions } from './complete-robots.ts';
import { getPathSuggestions } from './complete-site.ts';
import {
  createFieldSuggestion,
  createValueSuggestions,
  findLinePart,
  getWordSpan,
  type Suggestion,
  type Suggestions,
} from './suggestion.ts';

export async function completeTests(
  source: SourceFile,
  offset: number,
  project: Project | undefined,
): Promise<Suggestions | undefined> {
  const { text } = source;
  const { lines } = getSavedTests(source);
  const linePart = findLinePart(text, lines, offset);
  if (!linePart) return undefined;
  const { part, line, span } = linePart;
  if (part === 'name') {
    const items = [...testFields].map(([name, meaning]) =>
      createFieldSuggestion(name, meaning(), line, true),
    );
    return { span, items, isFieldName: true };
  }

  const field = line.name.toLowerCase();
  if (field === 'crawler')
    return createValueSuggestions(text, getWordSpan(text, offset, /[^,\s]/, span), [
      ...getCrawlerSuggestions(),
      ...getPurposeSuggestions(),
    ]);
  if (field === 'robots') {
    const files = ((await project?.listFilesOfKind('robots')) ?? []).map((uri) => ({
      label: getRelativePath(getParentUri(source.uri), uri),
      kind: CompletionItemKind.File,
    }));
    return createValueSuggestions(text, span, files);
  }
  const robotsLine = lines.slice(0, line.number).findLast(({ name }) => name.toLowerCase() === 'robots');
  if (!robotsLine) return undefined;
  const robotsUri = resolveRobotsUri(source, robotsLine);
  return createValueSuggestions(
    text,
    span,
    await getPathSuggestions(project, robotsUri, text.slice(span.start, offset)),
  );
}

function getPurposeSuggestions(): Suggestion[] {
  return purposes.map((purpose) => ({
    label: `@${purpose}`,
    kind: CompletionItemKind.Enum,
    detail: purposeLabels[purpose](),
  }));
}
