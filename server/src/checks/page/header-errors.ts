import { t } from '../../base/message.ts';
import type { HeaderError } from '../../directives/headers/header.ts';
import type { Page } from '../../directives/page.ts';
import type { CheckResult } from '../diagnostic.ts';

/** The errors that the parser of a server configuration assigned to the check `code`. */
export function getHeaderResults({ config }: Page, code: HeaderError['code']): CheckResult[] {
  return (config?.errors ?? []).filter((error) => error.code === code).map(createHeaderResult);
}

export function createHeaderResult({ span, message, edits }: Omit<HeaderError, 'code'>): CheckResult {
  const title = t('Correct the syntax');
  return { span, message, fixes: () => (edits ? [{ title, edits, changes: 'indexing' }] : []) };
}
