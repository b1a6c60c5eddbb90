import { CompletionItemKind } from 'vscode-languageserver-types';
import { joinMessages, t } from '../../base/message.ts';
import type { Span } from '../../base/span.ts';
import type { Crawler } from '../../catalog/crawler.ts';
import { crawlers } from '../../catalog/crawlers/index.ts';
import { fieldIds, fields, isRuleField } from '../../catalog/fields.ts';
import { getAllowedValues, vocabularies, type Vocabulary } from '../../catalog/preferences.ts';
import { purposeLabels } from '../../catalog/purposes.ts';
import type { Project } from '../../project/project.ts';
import { findSitemapAddress } from '../../project/site/sitemaps/sitemap-address.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { Line } from '../../robots/syntax/lines.ts';
import { formatCrawlerDoc, formatFieldDoc } from './catalog-docs.ts';
import { getPathSuggestions, getSitemapSuggestions } from './complete-site.ts';
import { getStarterFiles } from './starter-files.ts';
import {
  createFieldSuggestion,
  createValueSuggestions,
  findLinePart,
  getWordSpan,
  type Suggestion,
  type Suggestions,
} from './suggestion.ts';

export async function completeRobots(
  source: SourceFile,
  offset: number,
  project: Project | undefined,
): Promise<Suggestions | undefined> {
  const { robotsFile: file, text } = source;
  const linePart = findLinePart(file.maskedRobots.text, file.maskedRobots.lines, offset);
  if (!linePart || file.hasTemplateSyntax(linePart.line)) return undefined;
  const { part, line, span } = linePart;
  if (part === 'name')
    return {
      span,
      items: [...(await getStarterSuggestions(source, project)), ...getFieldSuggestions(line)],
      isFieldName: true,
    };

  const field = line.field ?? line.lenientField;
  if (field === 'content-signal' || field === 'content-usage')
    return completePreference(text, span, offset, vocabularies[field]);
  if (field === 'user-agent') return createValueSuggestions(text, span, getCrawlerSuggestions());
  if (field === 'sitemap')
    return createValueSuggestions(text, span, await getSitemapSuggestions(project, source, line));
  if (!isRuleField(field)) return undefined;
  const paths = await getPathSuggestions(project, source.uri, text.slice(span.start, offset));
  return createValueSuggestions(text, span, paths);
}

function getFieldSuggestions(line: Line): Suggestion[] {
  return fieldIds
    .filter((id) => fields[id].status !== 'dead')
    .map((id) =>
      createFieldSuggestion(
        fields[id].name,
        formatFieldDoc(fields[id]),
        line,
        id === 'user-agent' || id === 'sitemap' || id in vocabularies || isRuleField(id),
      ),
    );
}

async function getStarterSuggestions(
  { uri, robotsFile }: SourceFile,
  project: Project | undefined,
): Promise<Suggestion[]> {
  const { maskedRobots, lineEnd } = robotsFile;
  if (maskedRobots.lines.some((line) => line.field)) return [];
  return getStarterFiles(project ? await findSitemapAddress(project, uri) : {}).map(
    ({ label, description, lines }) => ({
      label,
      kind: CompletionItemKind.Snippet,
      text: lines.join(lineEnd) + lineEnd,
      markdown: description,
      isSnippet: true,
    }),
  );
}

export function getCrawlerSuggestions(): Suggestion[] {
  const getRank = ({ main, status }: Crawler): number => (main ? 0 : status === 'retired' ? 2 : 1);
  return [
    {
      label: '*',
      kind: CompletionItemKind.Constant,
      detail: t('Every crawler that has no group of its own'),
    },
    ...crawlers
      .toSorted((a, b) => getRank(a) - getRank(b))
      .map((crawler) => ({
        label: crawler.name,
        kind: CompletionItemKind.Value,
        detail: joinMessages([crawler.operator, crawler.purpose && purposeLabels[crawler.purpose]()], ' · '),
        markdown: crawler.main && formatCrawlerDoc(crawler),
        isDeprecated: crawler.status === 'retired',
      })),
  ];
}

function completePreference(text: string, value: Span, offset: number, vocabulary: Vocabulary): Suggestions {
  const span = getWordSpan(text, offset, /[\w-]/, value);
  const keyName = /([\w-]+)=$/.exec(text.slice(Math.max(value.start, span.start - 40), span.start))?.[1];
  if (keyName !== undefined) {
    const key = vocabulary.keys.find(({ name }) => name === keyName);
    const values = key ? getAllowedValues(vocabulary, key) : [];
    return createValueSuggestions(
      text,
      span,
      values.map((label) => ({ label, kind: CompletionItemKind.Value })),
    );
  }
  const hasValue = text[span.end] === '=';
  const keys = vocabulary.keys.map(({ name, meaning }) => ({
    label: name,
    kind: CompletionItemKind.Property,
    text: hasValue ? name : `${name}=`,
    markdown: meaning(),
    continues: !hasValue,
  }));
  return createValueSuggestions(text, span, keys);
}
