import { commands, Disposable, workspace, type CodeLens, type Command } from 'vscode';
import type { Middleware } from 'vscode-languageclient';
import { isRobotsDocument } from './documents.ts';

/** The commands of later lenses are registered when those become visible. */
const MAX_EAGER_LENS_COUNT = 20;

/**
 * VS Code discards the arguments of a lens at each edit, but shows the lens until its successor is resolved. A click
 * in between fails. So each lens gets a command without arguments, which lives as long as its document.
 */
export class CodeLenses implements Disposable {
  private readonly registrationsByUri = new Map<string, Map<string, Disposable>>();
  private readonly unresolved = new WeakMap<CodeLens, { uri: string; command: Command | undefined }>();
  private readonly subscription = workspace.onDidCloseTextDocument(({ uri }) => {
    this.unregisterCommands(uri.toString());
  });

  readonly middleware: Middleware = {
    provideCodeLenses: async (document, token, next) => {
      if (!isRobotsDocument(document)) return [];
      if (!workspace.getConfiguration('robotsTxt', document).get<boolean>('codeLens')) return [];
      const lenses = await next(document, token);
      const uri = document.uri.toString();
      for (const [index, lens] of (lenses ?? []).entries()) {
        const { command } = lens;
        lens.command = command && index < MAX_EAGER_LENS_COUNT ? this.bindArguments(uri, command) : undefined;
        if (!lens.command) this.unresolved.set(lens, { uri, command });
      }
      return lenses;
    },

    resolveCodeLens: async (lens, token, next) => {
      const entry = this.unresolved.get(lens);
      const command = entry?.command ?? (await next(lens, token))?.command;
      if (entry && command) lens.command = this.bindArguments(entry.uri, command);
      return lens;
    },
  };

  dispose(): void {
    this.subscription.dispose();
    for (const uri of this.registrationsByUri.keys()) this.unregisterCommands(uri);
  }

  private bindArguments(uri: string, { title, tooltip, command, arguments: args }: Command): Command {
    if (!args) return { title, tooltip, command };
    // The underscore marks a command as internal.
    const id = `_${command} ${JSON.stringify([uri, args])}`;
    const registrations = this.registrationsByUri.get(uri) ?? new Map<string, Disposable>();
    this.registrationsByUri.set(uri, registrations);
    if (!registrations.has(id))
      registrations.set(
        id,
        commands.registerCommand(id, () => commands.executeCommand(command, ...(args as unknown[]))),
      );
    return { title, tooltip, command: id };
  }

  private unregisterCommands(uri: string): void {
    Disposable.from(...(this.registrationsByUri.get(uri)?.values() ?? [])).dispose();
    this.registrationsByUri.delete(uri);
  }
}
