import { Disposable, languages, Range, workspace, type TextDocument } from 'vscode';
import { isGeneratorDocument, OWN_DOCUMENTS, PAGE_DOCUMENTS } from './documents.ts';
import type { Server } from './server.ts';
import { showError } from './ui.ts';

/** Deliberately broad, so that a misspelt tag gets its diagnostic. */
const POSSIBLE_ROBOTS_TAG =
  /<meta\b[^<>]{0,300}?(?:rob|bot|yandex|no-?(?:index|follow))|x-robots|\brobots\s*:\s*(?:\{|false|["'`])/i;

/** A tag may be spread over a few lines. */
const CONTEXT_LINE_COUNT = 5;

/** Starts the server only for a workspace or document that it has something to check in. */
export function startWhenNeeded(server: Server): Disposable {
  const start = (): void => {
    listeners.dispose();
    server.start().catch(showError);
  };
  const startIfRelevant = (document: TextDocument, range?: Range): void => {
    const isOwnDocument = languages.match(OWN_DOCUMENTS, document) > 0 || isGeneratorDocument(document);
    if (
      isOwnDocument ||
      (languages.match(PAGE_DOCUMENTS, document) > 0 && POSSIBLE_ROBOTS_TAG.test(document.getText(range)))
    )
      start();
  };
  const listeners = Disposable.from(
    workspace.onDidOpenTextDocument((document) => {
      startIfRelevant(document);
    }),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      for (const { range, text } of contentChanges) {
        const lastLine = range.start.line + text.split('\n').length + CONTEXT_LINE_COUNT;
        startIfRelevant(
          document,
          new Range(Math.max(0, range.start.line - CONTEXT_LINE_COUNT), 0, lastLine, 0),
        );
      }
    }),
  );

  for (const document of workspace.textDocuments) startIfRelevant(document);
  if (!server.isStarted) {
    void workspace.findFiles('**/{robots.txt,*.robots-tests}', '**/node_modules/**', 1).then((found) => {
      if (found.length > 0) start();
    });
  }
  return listeners;
}
