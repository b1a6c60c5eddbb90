import {
  CodeActionKind,
  type Connection,
  type TextDocumentIdentifier,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { rethrowUnlessInputError } from '../base/input-error.ts';
import type { SourceFile } from '../project/source-file.ts';
import type { ClientFeatures } from '../service/language/client-features.ts';
import type { Baselines } from './baselines.ts';
import {
  requestsKind,
  getQuickFixes,
  getFormattingEdits,
  toApplyEditCommand,
} from '../service/language/code-actions.ts';
import { FIX_ALL, getFixAllActions } from '../service/language/fix-all-actions.ts';
import {
  createChangesCommand,
  getCodeLenses,
  createSummaryCommand,
  type LensData,
} from '../service/language/code-lenses.ts';
import { getCompletions, resolveCompletion } from '../service/language/completion.ts';
import { isHistoryUri, type Diagnostics } from './diagnostics.ts';
import { getGeneratorLenses, resolveGeneratorLens } from '../service/language/generator-lenses.ts';
import { getHover } from '../service/language/hover.ts';
import {
  flattenSymbols,
  getFoldingRanges,
  getDocumentLinks,
  getDocumentSymbols,
} from '../service/language/outline.ts';
import { findLatestSession } from '../service/logs/editor/sessions.ts';
import type { Messages } from './messages.ts';
import type { Workspace } from '../service/workspace.ts';

export interface Session {
  readonly connection: Connection;
  readonly messages: Messages;
  readonly features: ClientFeatures;
  readonly workspace: Workspace;
  readonly diagnostics: Diagnostics;
  readonly baselines: Baselines;
}

/** Connects the standard requests of the protocol to the features. */
export function registerFeatures({
  messages,
  connection,
  features,
  workspace,
  diagnostics,
  baselines,
}: Session): void {
  const { translate } = features;
  const findRobotsSource = ({ uri }: TextDocumentIdentifier): SourceFile | undefined => {
    const source = workspace.findOpenSource(uri);
    return source?.kind === 'robots' ? source : undefined;
  };
  const createRobotsHandler =
    <Result>(feature: (source: SourceFile, uri: string) => Result) =>
    ({ textDocument }: { textDocument: TextDocumentIdentifier }): Result | null => {
      const source = findRobotsSource(textDocument);
      return source ? feature(source, textDocument.uri) : null;
    };
  /** Shows an InputError, which would otherwise look like a file that needs no edit. */
  const reportInputError = async <Item>(edit: () => Item[] | Promise<Item[]>): Promise<Item[]> => {
    try {
      return await edit();
    } catch (error) {
      messages.showWarning(rethrowUnlessInputError(error).userMessage);
      return [];
    }
  };

  connection.onHover(async ({ textDocument, position }) => {
    const source = workspace.findOpenSource(textDocument.uri);
    return source
      ? getHover(source, position, await workspace.findProject(source.uri), features, workspace.host.now())
      : null;
  });

  connection.onCompletion((params, token) =>
    messages.runCancellableHandler(token, async () => {
      const source = workspace.findOpenSource(params.textDocument.uri);
      return source
        ? getCompletions(source, params, await workspace.findProject(source.uri), features)
        : null;
    }),
  );

  connection.onCompletionResolve((item) => resolveCompletion(item, features));

  connection.onCodeAction(async (params) => {
    const source = workspace.findOpenSource(params.textDocument.uri);
    const project = await workspace.findProject(params.textDocument.uri);
    // A fetched file is read-only.
    if (!source || source.options.status !== undefined || project?.isExcluded(source.uri)) return null;
    const includesQuickFixes = !params.context.only || requestsKind(params, CodeActionKind.QuickFix);
    const actions = [
      ...(includesQuickFixes
        ? getQuickFixes(source, await diagnostics.getDiagnostics(source), params, features)
        : []),
      ...(requestsKind(params, FIX_ALL)
        ? await reportInputError(() => getFixAllActions(source, project, params, features))
        : []),
    ];
    return features.hasCodeActionLiterals ? actions : actions.map(toApplyEditCommand);
  });

  connection.onExecuteCommand(async ({ arguments: [edit] = [] }) => {
    await connection.workspace.applyEdit(edit as WorkspaceEdit);
  });

  connection.onDocumentFormatting(
    createRobotsHandler((source) => reportInputError(() => getFormattingEdits(source))),
  );
  connection.onDocumentSymbol((params) =>
    features.nestsSymbols
      ? createRobotsHandler((source) => getDocumentSymbols(source, translate))(params)
      : createRobotsHandler((source, uri) => flattenSymbols(getDocumentSymbols(source, translate), uri))(
          params,
        ),
  );
  connection.onFoldingRanges(createRobotsHandler(getFoldingRanges));
  connection.onDocumentLinks(createRobotsHandler(getDocumentLinks));

  connection.onCodeLens(async ({ textDocument }) => {
    const source =
      features.isExtensionClient && !isHistoryUri(textDocument.uri)
        ? workspace.findOpenSource(textDocument.uri)
        : undefined;
    if (!source || (source.kind !== 'robots' && !source.generatorKind)) return [];
    const hasBaseline = (await baselines.get(source.uri)) !== undefined;
    return source.generatorKind
      ? getGeneratorLenses(source, await workspace.findProject(source.uri), hasBaseline, translate)
      : getCodeLenses(source, hasBaseline, translate);
  });

  connection.onCodeLensResolve((lens, token) =>
    messages.runCancellableHandler(token, async (signal) => {
      const data = lens.data as LensData;
      const logSession = findLatestSession(workspace, data.uri);
      const generator = workspace.findOpenSource(data.uri);
      if (generator?.generatorKind) {
        const context = {
          project: await workspace.findProject(data.uri),
          baselines,
          translate,
          signal,
          logSession,
        };
        return { ...lens, command: await resolveGeneratorLens(generator, data.kind, context) };
      }
      const source = findRobotsSource(data);
      if (source && data.kind === 'summary')
        return { ...lens, command: createSummaryCommand(source, translate) };
      const baseline = source && (await baselines.get(source.uri));
      return {
        ...lens,
        command: baseline
          ? await createChangesCommand(source, baseline, translate, signal, logSession)
          : { title: '', command: '' },
      };
    }),
  );
}
