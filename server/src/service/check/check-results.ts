import { t } from '../../base/message.ts';
import { createUnreadNotice, type Notice } from '../../base/notice.ts';
import type { Diagnostic } from '../../checks/diagnostic.ts';
import type { Host } from '../../project/host.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { toFindingRow, type FindingRow } from './finding-row.ts';

/** Collects the rows and notices of one `check` run. */
export class CheckResults {
  /** Those of the run itself, such as a file that it could not read. */
  readonly notices: Notice[] = [];
  private readonly rows: FindingRow[] = [];
  /** The pages of one site all return the same array. */
  private readonly siteNotices = new Set<readonly Notice[]>();
  private readonly host: Host;

  constructor(host: Host) {
    this.host = host;
  }

  addDiagnostic(diagnostic: Diagnostic, source: SourceFile): void {
    const row = toFindingRow(diagnostic, diagnostic.source ?? source, this.host);
    this.rows.push(row);
    if (diagnostic.isUnread)
      this.notices.push(
        createUnreadNotice(t('{0} was not fully evaluated, so there may be further findings.', row.file)),
      );
  }

  addSiteNotices(notices: readonly Notice[]): void {
    if (notices.length > 0) this.siteNotices.add(notices);
  }

  getSortedRows(): FindingRow[] {
    return this.rows.sort((a, b) =>
      a.file < b.file ? -1 : Number(a.file > b.file) || a.line - b.line || a.column - b.column,
    );
  }

  /** A file that the run could not read is not named again for its site. */
  getDistinctNotices(): Notice[] {
    const unreadUris = new Set(
      this.notices.flatMap(({ kind, uri }) => (kind === 'unread' ? (uri ?? []) : [])),
    );
    const siteNotices = [...this.siteNotices].flat().filter(({ uri = '' }) => !unreadUris.has(uri));
    const all = [...this.notices, ...siteNotices];
    return [...new Map(all.map((notice) => [JSON.stringify(notice), notice])).values()];
  }
}
