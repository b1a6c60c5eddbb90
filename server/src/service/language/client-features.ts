import type { InitializeParams } from 'vscode-languageserver';
import { MarkupKind, type MarkupContent } from 'vscode-languageserver-types';
import { convertMarkdownToText, quoteCodeSpans } from '../../../../common/plain-text.ts';
import type { InitializationOptions } from '../../../../common/protocol.ts';
import type { Message, Translate } from '../../base/message.ts';

/** The capabilities of the language client. One that it does not announce is absent. */
export interface ClientFeatures {
  /** It is our VS Code extension, which has the `robotsTxt.*` commands. */
  readonly isExtensionClient: boolean;
  readonly checksUri: string | undefined;
  /** Gives plain text, as the protocol expects in diagnostics, titles and labels. */
  readonly translate: Translate;
  readonly createHoverContent: (markdown: Message) => MarkupContent;
  readonly createCompletionDocumentation: (markdown: Message) => MarkupContent;
  readonly hasSnippets: boolean;
  readonly hasCodeActionLiterals: boolean;
  /** It accepts one range for all items of a completion list. */
  readonly sharesEditRange: boolean;
  readonly nestsSymbols: boolean;
  readonly watchesFiles: boolean;
  readonly reportsWorkspaceFolders: boolean;
}

export function getClientFeatures(
  { capabilities, initializationOptions }: InitializeParams,
  checksUri: string | undefined,
  translate: Translate,
): ClientFeatures {
  const options = (initializationOptions ?? {}) as InitializationOptions;
  const { textDocument, workspace } = capabilities;
  const createMarkupFactory =
    (formats: readonly MarkupKind[] = []) =>
    (markdown: Message): MarkupContent =>
      formats.includes(MarkupKind.Markdown)
        ? { kind: MarkupKind.Markdown, value: translate(markdown) }
        : { kind: MarkupKind.PlainText, value: convertMarkdownToText(translate(markdown)) };
  return {
    isExtensionClient: options.isRobotsTxtClient ?? false,
    checksUri: options.checksUri ?? checksUri,
    translate: (message) => quoteCodeSpans(translate(message)),
    createHoverContent: createMarkupFactory(textDocument?.hover?.contentFormat),
    createCompletionDocumentation: createMarkupFactory(
      textDocument?.completion?.completionItem?.documentationFormat,
    ),
    hasSnippets: textDocument?.completion?.completionItem?.snippetSupport ?? false,
    hasCodeActionLiterals: textDocument?.codeAction?.codeActionLiteralSupport !== undefined,
    sharesEditRange: textDocument?.completion?.completionList?.itemDefaults?.includes('editRange') ?? false,
    nestsSymbols: textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport ?? false,
    watchesFiles: workspace?.didChangeWatchedFiles?.dynamicRegistration ?? false,
    reportsWorkspaceFolders: workspace?.workspaceFolders ?? false,
  };
}
