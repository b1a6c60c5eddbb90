import { readFileSync } from 'node:fs';
import * as z from 'zod/mini';
import type { Crawler } from '../server/src/catalog/crawler.ts';
import { joinMessages, toEnglish, type Message } from '../server/src/base/message.ts';
import { crawlers } from '../server/src/catalog/crawlers/index.ts';
import { fields } from '../server/src/catalog/fields.ts';
import { engines, metaNames, pageDirectives } from '../server/src/catalog/page-directives.ts';
import { purposeLabels, purposes } from '../server/src/catalog/purposes.ts';
import { checks } from '../server/src/checks/registry.ts';
import { configSchema } from '../server/src/project/config-schema.ts';
import { SEVERITY_SETTINGS } from '../server/src/project/config.ts';
import {
  getInputJsonSchema,
  toolDefinitions,
  type ToolName,
} from '../server/src/service/tools/definitions.ts';

const NOTICE = '<!-- Made by `npm run generate` from server/src/catalog. -->';

type Cell = Message | false | undefined;

function formatTable(columns: readonly string[], rows: readonly Cell[][]): string {
  return [columns, columns.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => toEnglish(cell || '').replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

const formatDocument = (...parts: string[]): string => `${[NOTICE, ...parts].join('\n\n')}\n`;
const formatLink = (name: string, source: string): string => `[\`${name}\`](<${source}>)`;
const joinSentences = (...parts: Cell[]): Message => joinMessages(parts);

function createCrawlerRow({ name, source, operator, obeys, crawlDelay, ...rest }: Crawler): Cell[] {
  const notes = joinSentences(
    rest.status === 'retired' && (rest.successor ? `Retired, for ${rest.successor}.` : 'Retired.'),
    rest.controlOnly && 'Fetches nothing itself.',
    rest.fallbacks && `Falls back to ${rest.fallbacks.join(', then ')}.`,
    rest.skipsWildcard && 'Skips `*`.',
    rest.note?.(),
  );
  return [
    formatLink(name, source),
    operator,
    obeys,
    crawlDelay !== undefined && (crawlDelay ? 'yes' : 'no'),
    notes,
  ];
}

const generateCrawlerList = (): string =>
  formatDocument(
    '# Crawler list',
    `The catalogue has ${crawlers.length} names. Each links to the source of its facts, and an empty cell means "not known". [Crawlers and dialects](crawlers.md) says how they are used.`,
    ...purposes.flatMap((purpose) => [
      `## ${toEnglish(purposeLabels[purpose]())}`,
      formatTable(
        ['Name', 'Operator', 'Obeys', 'Crawl-delay', 'Notes'],
        crawlers.filter((crawler) => (crawler.purpose ?? 'other') === purpose).map(createCrawlerRow),
      ),
    ]),
  );

const generateReference = (): string =>
  formatDocument(
    '# Fields and directives',
    'Each name links to its source.',
    '## Fields of robots.txt',
    formatTable(
      ['Field', 'Meaning', 'Who reads it'],
      Object.values(fields).map(({ name, source, meaning, readBy }) => [
        formatLink(name, source),
        meaning(),
        readBy(),
      ]),
    ),
    '## Names of meta tags',
    formatTable(
      ['Name', 'Addresses'],
      Array.from(metaNames, ([name, audience]) => [`\`${name}\``, audience()]),
    ),
    '## Page directives',
    'An empty cell means that the engine does not list the value.',
    formatTable(
      ['Value', 'Meaning', ...engines],
      Array.from(pageDirectives, ([name, { source, meaning, remarks, support }]) => [
        formatLink(name, source),
        joinSentences(meaning(), remarks?.()),
        ...engines.map((engine) => support[engine]),
      ]),
    ),
  );

function generateConfigSchema(): object {
  const severities = checks
    .toSorted((a, b) => a.id.localeCompare(b.id))
    .map(({ id, meta }) => [
      id,
      { description: meta.description, default: meta.severity, enum: SEVERITY_SETTINGS },
    ]);
  const schema = z.toJSONSchema(configSchema, {
    target: 'draft-07',
    // The check ids belong to a higher layer than the configuration.
    override({ zodSchema, jsonSchema }) {
      if (zodSchema._zod.def.type !== 'record') return;
      delete jsonSchema.propertyNames;
      Object.assign(jsonSchema, { additionalProperties: false, properties: Object.fromEntries(severities) });
    },
  });
  return { ...schema, title: 'Robots.txt Tools configuration', allowTrailingCommas: true };
}

/** package.json, with the language-model tools of the server's table. */
function generateManifest(): string {
  const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as {
    contributes: Record<string, unknown>;
  };
  manifest.contributes.languageModelTools = (Object.keys(toolDefinitions) as ToolName[]).map((name) => ({
    name,
    displayName: toolDefinitions[name].title,
    toolReferenceName: `robots_${name.replace('_robots', '')}`,
    canBeReferencedInPrompt: true,
    modelDescription: toolDefinitions[name].description,
    inputSchema: getInputJsonSchema(name),
  }));
  return `${JSON.stringify(manifest, undefined, 2)}\n`;
}

/** The content of each generated file, by path. */
export const generateFiles = (): Record<string, string> => ({
  'package.json': generateManifest(),
  'docs/crawler-list.md': generateCrawlerList(),
  'docs/fields-and-directives.md': generateReference(),
  'schemas/robots-txt.config.schema.json': `${JSON.stringify(generateConfigSchema(), undefined, 2)}\n`,
});
