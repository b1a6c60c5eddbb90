import { t } from '../../base/message.ts';
import { getBaseName } from '../../project/file-kinds.ts';
import type { Fix } from '../diagnostic.ts';
import { createFileIgnoreEdit } from '../runner/ignore-comments.ts';

const NON_PRODUCTION_WORD =
  /(?:^|[._-])(?:dev|develop|development|local|test|testing|stage|staging|stg|preview|qa|uat|sandbox|demo|beta|(?:pre|non?|not)[_-]?prod(?:uction)?|disallow|deny|noindex|private)\d*(?:[._-]|$)|\.(?:example|sample)(?:\.txt)?$/i;

/** Whether the file is named for an environment other than production, as `robots.staging.txt` is. */
export function isNonProductionFile(path: string): boolean {
  return NON_PRODUCTION_WORD.test(getBaseName(path));
}

/** Records in a comment that `checkId` reports a deliberate state. Empty where the file cannot take a comment. */
export function createPrivateSiteFixes(
  checkId: string,
  file: { readonly path: string; readonly text: string },
): Fix[] {
  const edit = createFileIgnoreEdit(checkId, file, 'This site is private. ');
  return edit ? [{ title: t('This site is private'), edits: [edit], manual: true }] : [];
}
