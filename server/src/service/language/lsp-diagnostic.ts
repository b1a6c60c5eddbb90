import {
  DiagnosticSeverity,
  DiagnosticTag,
  type Diagnostic as LspDiagnostic,
} from 'vscode-languageserver-types';
import { t } from '../../base/message.ts';
import type { Notice } from '../../base/notice.ts';
import type { Diagnostic } from '../../checks/diagnostic.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { ClientFeatures } from './client-features.ts';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
} as const;

const TAGS = { unnecessary: DiagnosticTag.Unnecessary, deprecated: DiagnosticTag.Deprecated } as const;

const MAX_NOTICE_COUNT = 20;

const FILE_START = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** Unread input becomes a warning at the start of the file `uri`, which would otherwise look clean. */
export function toNoticeDiagnostics(
  notices: readonly Notice[],
  uri: string,
  { translate }: ClientFeatures,
): LspDiagnostic[] {
  return notices
    .filter(({ kind }) => kind === 'unread')
    .slice(0, MAX_NOTICE_COUNT)
    .map((notice) => ({
      source: 'robots-txt',
      message: translate(t('Not fully checked. {0}', notice.message)),
      range: FILE_START,
      severity: DiagnosticSeverity.Warning,
      ...(notice.uri !== undefined &&
        notice.uri !== uri && {
          relatedInformation: [
            { message: translate(t('The unread input')), location: { uri: notice.uri, range: FILE_START } },
          ],
        }),
    }));
}

export function toLspDiagnostic(
  diagnostic: Diagnostic,
  source: SourceFile,
  { checksUri, translate }: ClientFeatures,
): LspDiagnostic {
  const { code, message, severity, span, tag, related } = diagnostic;
  return {
    source: 'robots-txt',
    code,
    message: translate(message),
    range: source.getRange(span),
    severity: SEVERITIES[severity],
    ...(checksUri !== undefined && { codeDescription: { href: `${checksUri}#${code}` } }),
    ...(tag && { tags: [TAGS[tag]] }),
    ...(related?.length && {
      relatedInformation: related.map((other) => ({
        message: translate(other.message),
        location: 'location' in other ? other.location : source.getLocation(other.span),
      })),
    }),
  };
}
