import manifest from '../../../../package.json' with { type: 'json' };
import type { Severity } from '../../checks/diagnostic.ts';
import type { Extent } from '../../checks/runner/finding.ts';
import { getCheckMeta } from '../../service/check/check-meta.ts';
import type { FindingRow } from '../../service/check/finding-row.ts';

/** SARIF 2.1.0, with the rule properties that GitHub code scanning requires. */
export function createSarifLog(rows: readonly FindingRow[], unreadNotices: readonly string[]): object {
  const ruleIds = [...new Set(rows.map((row) => row.code))];
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: { name: 'robots-txt-tools', version: manifest.version, rules: ruleIds.map(createRule) },
        },
        invocations: [
          {
            executionSuccessful: unreadNotices.length === 0,
            toolExecutionNotifications: unreadNotices.map((text) => ({
              level: 'error',
              message: createMessage(text),
            })),
          },
        ],
        columnKind: 'utf16CodeUnits',
        results: rows.map((row) => ({
          ruleId: row.code,
          ruleIndex: ruleIds.indexOf(row.code),
          level: toLevel(row.severity),
          message: createMessage(row.message),
          locations: [createLocation(row)],
          relatedLocations: row.related.map((related, id) => ({
            id,
            ...createLocation(related),
            message: createMessage(related.message),
          })),
        })),
      },
    ],
  };
}

function createRule(id: string): object {
  const { description, severity } = getCheckMeta(id);
  const text = escapeBraces(description);
  return {
    id,
    shortDescription: { text },
    fullDescription: { text },
    help: { text: `${text} See "${id}" in docs/checks.md of robots-txt-tools.` },
    defaultConfiguration: { level: toLevel(severity) },
  };
}

function toLevel(severity: Severity): string {
  return severity === 'error' || severity === 'warning' ? severity : 'note';
}

/** Brackets would form a link (section 3.11.6). */
function createMessage(text: string): object {
  return { text: escapeBraces(text).replace(/[[\]]/g, '\\$&') };
}

/** A single brace starts a placeholder (section 3.11.5). */
function escapeBraces(text: string): string {
  return text.replace(/[{}]/g, '$&$&');
}

function createLocation({
  file,
  line,
  column,
  endLine,
  endColumn,
}: Extent & { readonly file: string }): object {
  const uri = /^https?:\/\//.test(file) ? file : file.split('/').map(encodeURIComponent).join('/');
  return {
    physicalLocation: {
      artifactLocation: { uri },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
