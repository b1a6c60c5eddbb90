import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** For each row of docs/limits.md, the constants behind its figures, in order: `FILE NAME…`, from server/src. */
const CONSTANTS_BY_ROW = {
  'What crawlers read of a robots.txt': 'robots/robots.ts MAX_ROBOTS_BYTES',
  'What Google reads of a line': 'robots/syntax/lines.ts MAX_LINE_BYTES',
  'A robots.txt on disk': 'base/limits.ts MAX_ROBOTS_FILE_BYTES',
  'A URL': 'robots/url.ts MAX_URL_LENGTH',
  'A User-Agent header given as a crawler': 'catalog/crawler-lookup.ts MAX_HEADER_LENGTH',
  'A comparison': 'robots/analysis/compare.ts MAX_COMPARISON_STEPS MAX_CHANGE_COUNT',
  'The search for rules without effect': 'robots/analysis/dead-rules.ts MAX_DEAD_RULE_STEPS',
  'The search for `lost-wildcard-rules`': 'checks/robots/semantic/lost-wildcard-rules.ts MAX_STEP_COUNT',
  'The summary of a file': 'robots/matching/dialect-view.ts MAX_SUMMARY_STEPS',

  'Files in a directory and below': 'base/limits.ts MAX_WALKED_FILE_COUNT',
  'A page, a server configuration or a test file': 'base/limits.ts MAX_FILE_BYTES',
  '`robots-txt.config.json`': 'base/limits.ts MAX_CONFIG_BYTES',
  'A `.gitignore`': 'base/limits.ts MAX_CONFIG_BYTES',
  'Source code that is searched for a `/robots.txt` route': 'base/limits.ts MAX_FILE_BYTES',
  'Saved tests in a file': 'project/saved-tests/parse-tests.ts MAX_TEST_LINE_COUNT MAX_TEST_VERDICT_COUNT',
  'Findings of one check in one file': 'checks/diagnostic.ts MAX_DIAGNOSTICS_PER_CHECK',
  'Ids in the ignore comments of a file': 'checks/runner/ignore-comments.ts MAX_IGNORED_ID_COUNT',
  'Passes of a bulk fix': 'checks/fixes/fix-all.ts MAX_FIX_PASS_COUNT',
  'Allow rules that one fix adds': 'checks/site/unblock-fixes.ts MAX_EXCEPTION_COUNT',

  'Tags or headers in a file': 'directives/limits.ts MAX_TAG_COUNT',
  'Attributes, template tags or characters of directives in a file': 'directives/limits.ts MAX_PART_COUNT',
  'Nesting of Apache sections and nginx blocks':
    'directives/headers/syntax/apache.ts MAX_SECTION_DEPTH, directives/headers/syntax/nginx.ts MAX_BLOCK_DEPTH',
  'A host configuration with an `X-Robots-Tag`': 'base/limits.ts MAX_HOST_FILE_BYTES MAX_HOST_HEADER_COUNT',
  'A path pattern in a host configuration': 'directives/headers/hosts/regex.ts MAX_PATTERN_LENGTH',
  'Components that one page renders': 'project/site/routes/routes.ts MAX_COMPONENT_COUNT',
  'Imports of one page or component': 'project/site/routes/components.ts MAX_IMPORT_COUNT',

  Variants:
    'generators/limits.ts MAX_VARIANT_COUNT, project/generated/evaluate-generator.ts MAX_TOTAL_LINE_COUNT',
  'Pairs of variants in a comparison': 'service/comparison/compare-variants.ts MAX_VARIANT_PAIR_COUNT',
  'A template, and the text of a variant': 'generators/variants.ts MAX_OUTPUT_LENGTH',
  'Evaluation of a template':
    'generators/templates/expression-evaluator.ts MAX_TEMPLATE_STEP_COUNT, generators/templates/syntax-tree.ts MAX_NESTING_DEPTH',
  'Values in one site setting': 'generators/templates/setting-values.ts MAX_VALUE_COUNT',
  'A script': 'generators/script/parse.ts MAX_SCRIPT_LENGTH',
  'A script with its imports': 'generators/script/script.ts MAX_TOTAL_SCRIPT_LENGTH MAX_MODULE_COUNT',
  'Evaluation of a script':
    'generators/script/runtime.ts MAX_STEP_COUNT, generators/script/interpreter.ts MAX_DEPTH',
  'Nesting of the result of `JSON.parse`': 'generators/script/builtins/json.ts MAX_JSON_DEPTH',
  'A regular expression in a script': 'generators/script/builtins/regexp.ts MAX_PATTERN_LENGTH',

  'A fetched sitemap, or an unpacked gzip or ZIP list': 'base/limits.ts MAX_SITEMAP_BYTES',
  'A local sitemap, in `check`': 'base/limits.ts MAX_SITEMAP_FILE_BYTES MAX_SITEMAP_ENTRY_COUNT',
  'The XML of a sitemap': 'sitemap/sitemap-parser.ts MAX_ERROR_COUNT MAX_ELEMENT_DEPTH MAX_NODE_LENGTH',
  'Sitemaps of one index': 'sitemap/sitemap.ts MAX_PROTOCOL_ENTRY_COUNT',
  'Consecutive failures to read the sitemaps of an index':
    'url-sources/collect-urls.ts MAX_CONSECUTIVE_FAILURE_COUNT',
  'A row of a list': 'url-sources/text-list.ts MAX_ROW_LENGTH',
  'Title rows above a table': 'url-sources/table-layout.ts MAX_TITLE_ROW_COUNT',
  'A URL report in the editor':
    'service/url-lists/load-urls.ts MAX_REPORT_URL_COUNT, ../../client/src/report/panel.ts MAX_CRAWLER_COUNT',

  'A line of a log':
    'url-sources/access-log/split-records.ts MAX_RECORD_LENGTH, service/logs/read-requests.ts MAX_PATH_LENGTH',
  'Lines in no known format at the start of a log':
    'url-sources/access-log/read-log.ts MAX_LEADING_UNREADABLE_COUNT',
  'Memory for a ranking': 'service/logs/hit-counts.ts MAX_COUNTER_BYTES',
  'Memory for `diff --logs`': 'service/logs/diff-logs.ts MAX_PENDING_BYTES',
  'Memory for a log in the editor': 'service/logs/editor/request-store.ts MAX_STORE_BYTES',
  'Distinct User-Agents in the editor': 'service/logs/editor/request-store.ts MAX_AGENT_COUNT',
  'A list or log in the browser or on a virtual file system': 'base/limits.ts MAX_SITEMAP_BYTES',

  'Time without data': '../../common/fetch-once.ts IDLE_TIMEOUT_SECONDS',
  'Time for a request':
    'project/live/fetch.ts ROBOTS_LIMITS.timeoutSeconds, project/live/live-page.ts PAGE_LIMITS.timeoutSeconds, project/live/fetch.ts SITEMAP_LIMITS.timeoutSeconds',
  'Redirects of a robots.txt': 'project/live/fetch.ts MAX_REDIRECT_COUNT',
  'Redirects of a page': 'project/live/live-page.ts MAX_PAGE_REDIRECT_COUNT',
  'A fetched page': 'base/limits.ts MAX_FILE_BYTES',
  'An audit': 'service/audit/audit-site.ts MAX_PAGE_COUNT, service/audit/audit-sitemaps.ts MAX_SITEMAP_COUNT',
  'Failed requests in an audit': 'service/audit/audit-pages.ts MAX_FAILURE_COUNT',
  'A Crawl-delay for `robots-txt-tools`': 'project/live/site-fetcher.ts MAX_RETRY_DELAY_SECONDS',
  'Waiting after status 429': 'project/live/site-fetcher.ts MAX_RETRY_COUNT MAX_RETRY_DELAY_SECONDS',

  'URLs for each rule in a report of `test`':
    'service/url-lists/url-report.ts MAX_EXAMPLE_COUNTS.html MAX_EXAMPLE_COUNTS.markdown',
  'Rows of a table of findings': 'service/report/finding-blocks.ts MAX_ROWS_PER_TABLE',
  'Sites whose access a report of `check` summarizes': 'service/check/check-report.ts MAX_SITE_COUNT',
  'Tables and chart of a log report':
    'service/logs/report/log-table.ts MAX_ROW_COUNT, service/logs/report/rule-sections.ts MAX_RULE_ROW_COUNT, service/logs/report/log-report.ts MAX_CHART_DAY_COUNT',
  'An answer to a coding agent': 'service/tools/run-tool.ts MAX_ROWS_LENGTH MAX_TEXT_ROWS_LENGTH',
};

const BYTES_BY_UNIT = { MB: 2 ** 20, KiB: 2 ** 10 };

/** Evaluates `NAME` or `NAME.key`, a product of numbers and constants. Most limits are not exported, so this reads the source. */
function readConstant(path, reference) {
  const source = readFileSync(path, 'utf8');
  const [name, key] = reference.split('.');
  const [, importPath] = source.match(`import {[^}]*\\b${name}\\b[^}]*} from '(.+)'`) ?? [];
  if (importPath) return readConstant(join(path, '..', importPath), reference);
  const [, expression] =
    source.match(`const ${name}\\b[^=]*= ${key ? `[^;]*\\b${key}: ` : ''}([^;,}]+)`) ?? [];
  if (!expression) throw new Error(`${path} does not define ${reference}.`);
  return expression
    .split('*')
    .map((factor) => Number(factor.replaceAll('_', '')) || readConstant(path, factor.trim()))
    .reduce((product, factor) => product * factor);
}

/** The values in the code, by the first cell of their row. */
export function readCodeLimits() {
  const readValues = (references) => {
    const [file, ...names] = references.split(' ');
    return names.map((name) => readConstant(join('server/src', file), name));
  };
  return Object.fromEntries(
    Object.entries(CONSTANTS_BY_ROW).map(([row, constants]) => [
      row,
      constants.split(', ').flatMap(readValues),
    ]),
  );
}

/** The figures in the Limit column of docs/limits.md, by the first cell of their row. */
export function readDocumentedLimits() {
  const rows = readFileSync('docs/limits.md', 'utf8').matchAll(/^\| (?!What \|)(.+?) \| (.+?) \|/gm);
  return Object.fromEntries(
    rows.map(([, row, limit]) => [
      row,
      Array.from(
        limit.matchAll(/(\d[\d,]*)(?: (MB|KiB))?/g),
        ([, digits, unit]) => Number(digits.replaceAll(',', '')) * (BYTES_BY_UNIT[unit] ?? 1),
      ),
    ]),
  );
}
