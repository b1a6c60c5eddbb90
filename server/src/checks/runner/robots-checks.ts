import { REPLACEMENT_CHARACTER } from '../../base/utf8.ts';
import { findCrawler } from '../../catalog/crawler-lookup.ts';
import { fields, isRuleField, type FieldId } from '../../catalog/fields.ts';
import type { RobotsFile } from '../../robots/robots-file.ts';
import { hasContent, getNameSpan, type Line } from '../../robots/syntax/lines.ts';
import { createDiagnostic, runChecks, type Check } from '../check.ts';
import { isAtLeast, type Diagnostic } from '../diagnostic.ts';
import { getChecks } from '../registry.ts';

const fileChecks = getChecks('robots-file');
const rulesChecks = getChecks('rules');
const lineChecksByField: ReadonlyMap<FieldId | undefined, readonly Check<'line'>[]> = new Map(
  [undefined, ...(Object.keys(fields) as FieldId[])].map((field) => [field, selectLineChecks(field)]),
);

const PLAIN_PATH =
  /^\/(?![/.]|www\.|(?:var|srv|usr|home)\/)[\w/*?=&+-]*(?:(?:\.\w|%[\dA-F]{2})[\w/*?=&+-]*)*(?:(?<=\w\w)\$)?$/;

const PLAIN_NAME = /^[\w-]+$/;

/** @param extraFields Lower-case names of fields that the project uses on purpose. */
export function checkRobots(file: RobotsFile, extraFields: ReadonlySet<string> = new Set()): Diagnostic[] {
  const { diagnostics, invalidLines } = checkLines(file, extraFields);
  return runChecks(fileChecks, { file }).concat(
    diagnostics,
    file.hasKnownRules ? runChecks(rulesChecks, { file, robots: file.maskedRobots, invalidLines }) : [],
  );
}

/** Runs the line checks from `startIndex` up to `endIndex`, which is exclusive. */
export function checkLines(
  file: RobotsFile,
  extraFields: ReadonlySet<string>,
  startIndex = 0,
  endIndex = Infinity,
): { diagnostics: Diagnostic[]; invalidLines: Set<Line> } {
  const diagnostics: Diagnostic[] = [];
  // The size limit truncates the last line, so it is not what its author wrote.
  const invalidLines = new Set(file.robots.isTooLarge ? file.maskedRobots.lines.slice(-1) : []);
  let reportedUpTo = 0;
  for (const line of getCheckedLines(file).slice(startIndex, endIndex)) {
    // A finding may span several lines, as for a block comment.
    if (line.start < reportedUpTo) {
      invalidLines.add(line);
      continue;
    }
    if (!hasContent(line) || isPlain(line)) continue;
    const isDeclared = !line.field && !line.lenientField && extraFields.has(line.name.toLowerCase());
    // `wrong-encoding` reports the cause of any error on such a line.
    const hasInvalidBytes = line.value.includes(REPLACEMENT_CHARACTER);
    const diagnostic = !isDeclared && !hasInvalidBytes ? inspectLine(line, file) : undefined;
    if (!diagnostic) continue;
    diagnostics.push(diagnostic);
    reportedUpTo = diagnostic.span.end;
    // A line with a field name that only Google accepts stays subject to the checks of rules.
    if (line.field && isAtLeast(diagnostic.severity, 'warning')) invalidLines.add(line);
  }
  return { diagnostics, invalidLines };
}

/** The fast path: no line check reports on a plain line, which most lines are. A property test verifies that. */
export function isPlain({ field, value, commentStart, start, end }: Line): boolean {
  if (commentStart < end || end - start > 1000) return false;
  if (isRuleField(field)) return value === '' || PLAIN_PATH.test(value);
  return field === 'user-agent' && (value === '*' || (PLAIN_NAME.test(value) && isActiveCrawler(value)));
}

function isActiveCrawler(name: string): boolean {
  const crawler = findCrawler(name);
  return crawler !== undefined && crawler.status !== 'retired';
}

/** Excludes trailing HTML, and the line that the size limit truncates. */
function getCheckedLines({ maskedRobots, robots, nonRobotsContent, isUtf16 }: RobotsFile): readonly Line[] {
  if (isUtf16 || nonRobotsContent?.isWholeFile) return [];
  if (nonRobotsContent) return maskedRobots.lines.slice(0, nonRobotsContent.from.number - 1);
  return robots.isTooLarge ? maskedRobots.lines.slice(0, -1) : maskedRobots.lines;
}

export function inspectLine(line: Line, file: RobotsFile): Diagnostic | undefined {
  const isComputed = file.hasTemplateSyntax(line);
  if (isComputed && file.hasTagsIn(getNameSpan(line))) return undefined;
  const context = { line, file };
  for (const check of lineChecksByField.get(line.field) ?? []) {
    if (isComputed && !check.meta.nameOnly) continue;
    const result = check.run(context);
    if (result) return createDiagnostic(result, check);
  }
  return undefined;
}

function selectLineChecks(field: FieldId | undefined): Check<'line'>[] {
  return getChecks('line').filter(
    ({ meta }) =>
      meta.fields === 'all' || (meta.fields === 'unknown' ? !field : field && meta.fields.includes(field)),
  );
}
