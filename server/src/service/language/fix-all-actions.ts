import type { CodeActionParams } from 'vscode-languageserver';
import { CodeActionKind, CodeActionTriggerKind, type CodeAction } from 'vscode-languageserver-types';
import { t } from '../../base/message.ts';
import { computeMinimalEdit } from '../../base/span.ts';
import type { Diagnostic } from '../../checks/diagnostic.ts';
import { findBulkFix } from '../../checks/fixes/fix-all.ts';
import { checkSource } from '../../checks/runner/check-source.ts';
import type { Project } from '../../project/project.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { fixDocument } from '../check/check-document.ts';
import type { ClientFeatures } from './client-features.ts';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.robotsTxt`;

const PREVIEW_COMMAND = 'robotsTxt.fixAllWithPreview';
const OFFER_PREVIEW_COMMAND = 'robotsTxt.offerRemainingFixes';

export async function getFixAllActions(
  source: SourceFile,
  project: Project | undefined,
  { textDocument: { uri }, context }: CodeActionParams,
  { translate, isExtensionClient }: ClientFeatures,
): Promise<CodeAction[]> {
  const { text } = await fixDocument(source, project, false);
  // On save, the trigger is automatic, and a notification would be a nuisance.
  const offersPreview =
    isExtensionClient &&
    context.triggerKind === CodeActionTriggerKind.Invoked &&
    source.kind === 'robots' &&
    checkSource(source.withText(text), { config: project?.config, now: 0 }).some(hasUnsafeBulkFix);
  if (text === source.text && !offersPreview) return [];
  const title = translate(t('Apply all fixes that change no verdict'));
  const edit = computeMinimalEdit(source.text, text);
  return [
    {
      title,
      kind: FIX_ALL,
      ...(text !== source.text && {
        edit: { changes: { [uri]: [{ range: source.getRange(edit), newText: edit.text }] } },
      }),
      ...(offersPreview && { command: { title, command: OFFER_PREVIEW_COMMAND, arguments: [uri] } }),
    },
  ];
}

/** The entry of the quick fix menu, if one of the `selected` diagnostics would be fixed by it. */
export function getPreviewActions(
  source: SourceFile,
  selected: readonly Diagnostic[],
  uri: string,
  { translate, isExtensionClient }: ClientFeatures,
): CodeAction[] {
  if (!isExtensionClient || source.kind !== 'robots' || !selected.some(hasUnsafeBulkFix)) return [];
  const title = translate(t('Fix all findings in this file, with a preview…'));
  return [
    { title, kind: CodeActionKind.QuickFix, command: { title, command: PREVIEW_COMMAND, arguments: [uri] } },
  ];
}

function hasUnsafeBulkFix(diagnostic: Diagnostic): boolean {
  return findBulkFix(diagnostic)?.changes !== undefined;
}
