import { commands, CompletionItemKind, workspace } from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { ROBOTS_LANGUAGE, TESTS_LANGUAGE } from './documents.ts';

/**
 * In our languages, Enter accepts a suggestion only in an empty document or if the user has configured it. The key
 * bindings of the manifest enforce that, since an open editor may miss a setting's default that arrives late.
 */
export const provideCompletionItem: Middleware['provideCompletionItem'] = async (
  document,
  position,
  context,
  token,
  next,
) => {
  const list = await next(document, position, context, token);
  if (![ROBOTS_LANGUAGE, TESTS_LANGUAGE].includes(document.languageId) || !list || !('items' in list))
    return list;
  const isEmpty = document.lineCount === 1 && document.lineAt(0).isEmptyOrWhitespace;
  const isConfigured =
    workspace.getConfiguration('editor', document).get('acceptSuggestionOnEnter') !== 'off';
  await commands.executeCommand(
    'setContext',
    'robotsTxt.enterAction',
    isEmpty ? 'accept' : isConfigured ? 'default' : '',
  );
  // The first keystroke has to update the context.
  if (isEmpty) list.isIncomplete = true;
  // The server lists the typed value first, as a guard against Enter. Tab should take the best match.
  if (!isConfigured && list.items[0]?.kind === CompletionItemKind.Text) list.items.shift();
  return list;
};
