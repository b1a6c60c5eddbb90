import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findSimilarCrawler, findCrawler, resolveCrawler } from '../../server/src/catalog/crawler-lookup.ts';
import { crawlers } from '../../server/src/catalog/crawlers/index.ts';
import { fields } from '../../server/src/catalog/fields.ts';
import { pageDirectives } from '../../server/src/catalog/page-directives.ts';
import { describeWithPublicData, publicData, readPublicJson } from '../support/public-data.ts';

describe('the catalogue', () => {
  it('has at least 200 crawlers, each once', () => {
    assert.ok(crawlers.length >= 200);
    assert.deepEqual(
      crawlers.filter((crawler) => findCrawler(crawler.name) !== crawler),
      [],
    );
  });

  it('has a source for every row', () =>
    assert.deepEqual(
      [...crawlers, ...Object.values(fields), ...pageDirectives.values()].filter(
        ({ source }) => !/^https?:\/\/\S+$/.test(source),
      ),
      [],
    ));

  it('refers only to crawlers that it has', () =>
    assert.deepEqual(
      crawlers
        .flatMap(({ fallbacks = [], successor = [] }) => fallbacks.concat(successor))
        .filter((name) => !findCrawler(name)),
      [],
    ));

  it('has only fields that the grammar highlights', () => {
    const { repository } = JSON.parse(readFileSync('syntaxes/robots-txt.tmLanguage.json', 'utf8'));
    const starts = Object.values(repository).flatMap(({ begin }) =>
      begin?.startsWith('(?i)') ? new RegExp(begin.slice(4).replaceAll('*+', '*'), 'i') : [],
    );
    assert.deepEqual(
      Object.values(fields).filter(({ example }) => !starts.some((start) => start.test(example))),
      [],
    );
  });
});

describeWithPublicData('the names of ai.robots.txt', () => {
  it('are in the catalogue, except for words that occur in the headers of other clients', () =>
    assert.deepEqual(
      Object.keys(readPublicJson('ai-crawlers.json')).filter((name) => !resolveCrawler(name).source),
      ['Code', 'Cursor', 'OpenAI', 'Operator', 'Spider', 'Trae'],
    ));
});

describeWithPublicData('the commonest names in real files', () => {
  it('are known, or known as misspellings', () => {
    const rows = readFileSync(join(publicData, 'crawler-names.tsv'), 'utf8').split('\n').slice(1, 51);
    const names = rows.map((row) => row.split(/[\t/]/)[0]);
    assert.deepEqual(
      names.filter((name) => name !== '*' && !findCrawler(name) && !findSimilarCrawler(name)),
      [],
    );
  });
});
