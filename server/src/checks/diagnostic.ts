import { type Message } from '../base/message.ts';
import type { TextEdit, Location, Span } from '../base/span.ts';
import type { SourceFile } from '../project/source-file.ts';

/** In ascending order. */
export const severities = ['hint', 'information', 'warning', 'error'] as const;

export type Severity = (typeof severities)[number];

/** Further findings of one check in one file add no information, and would hide the others. */
export const MAX_DIAGNOSTICS_PER_CHECK = 100;

export interface Fix {
  readonly title: Message;
  readonly edits: readonly TextEdit[];
  /** The file that `edits` apply to, if it is not the file of the finding. Such a fix is always `manual`. */
  readonly target?: SourceFile;
  /** What the fix may change. Without this it is safe: it changes no verdict in any dialect. */
  readonly changes?: 'crawling' | 'indexing';
  /** It is a guess or a decision, so it never runs in bulk. */
  readonly manual?: true;
}

/** A location that is relevant to a finding: a span of the same file, or a location in another. */
export type RelatedLocation = { readonly message: Message } & (
  { readonly span: Span } | { readonly location: Location }
);

export interface CheckResult {
  readonly span: Span;
  /** The file of `span` and of the fixes, if a generator imports it. */
  readonly source?: SourceFile | undefined;
  /** Overrides the default severity of the check. */
  readonly severity?: Severity;
  /** What a crawler will do, then what to write instead. */
  readonly message: Message;
  /** Best first. A function, since most fixes are never requested. */
  readonly fixes?: () => readonly Fix[];
  readonly related?: readonly RelatedLocation[];
  /** It reports input that was not evaluated, so the result of the whole check is incomplete. */
  readonly isUnread?: true;
  readonly tag?: 'unnecessary' | 'deprecated';
}

export interface Diagnostic extends CheckResult {
  /** The id of the check. */
  readonly code: string;
  readonly severity: Severity;
}

export function isAtLeast(severity: Severity, minSeverity: Severity): boolean {
  return severities.indexOf(severity) >= severities.indexOf(minSeverity);
}
