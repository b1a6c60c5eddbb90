import {
  Disposable,
  LanguageModelTextPart,
  LanguageModelToolResult,
  lm,
  type ExtensionContext,
} from 'vscode';
import type { Server } from '../server.ts';

interface Manifest {
  readonly contributes: { readonly languageModelTools: readonly { readonly name: string }[] };
}

/** The manifest's list is generated from the server's table of tools. */
export function registerLanguageModelTools({ extension }: ExtensionContext, server: Server): Disposable {
  const registrations = (extension.packageJSON as Manifest).contributes.languageModelTools.map(({ name }) =>
    lm.registerTool(name, {
      async invoke({ input }, token) {
        const { text, structuredContent } = await server.request('robotsTxt/runTool', { name, input }, token);
        if (!structuredContent) throw new Error(text);
        return new LanguageModelToolResult([new LanguageModelTextPart(text)]);
      },
    }),
  );
  return Disposable.from(...registrations);
}
