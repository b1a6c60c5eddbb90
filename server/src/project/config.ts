import type { Message } from '../base/message.ts';
import type { Span } from '../base/span.ts';

export const SEVERITY_SETTINGS = ['off', 'hint', 'information', 'warning', 'error'] as const;

/** A value with its span in the file, so that a later error can point at it. */
export interface Spanned<Value = string> extends Span {
  readonly value: Value;
}

export interface SiteSetting {
  readonly robots: Spanned;
  readonly webRoot: Spanned | undefined;
  readonly origin: string | undefined;
}

export interface ConfigError {
  readonly span: Span;
  readonly message: Message;
}

/** The content of robots-txt.config.json. An invalid value is omitted, and listed in `errors`. */
export interface Config {
  readonly checks: { readonly id: Spanned; readonly severity: (typeof SEVERITY_SETTINGS)[number] }[];
  readonly extraFields: string[];
  readonly exclude: string[];
  readonly sites: SiteSetting[];
  readonly errors: ConfigError[];
}

export function createEmptyConfig(...errors: ConfigError[]): Config {
  return { checks: [], extraFields: [], exclude: [], sites: [], errors };
}
