import { InlayHint, languages, MarkdownString, Position, type Disposable, type Event } from 'vscode';
import type { Server } from '../server.ts';

class RuleHint extends InlayHint {
  readonly uri: string;

  constructor(uri: string, { line, character }: { line: number; character: number }, label: string) {
    super(new Position(line, character), label);
    this.uri = uri;
    this.paddingLeft = true;
  }
}

/** Shows the hit count beside each rule. A generator's rules can be in any file that it imports. */
export function registerRuleHints(server: Server, sessionId: string, onDidChange: Event<void>): Disposable {
  return languages.registerInlayHintsProvider('*', {
    onDidChangeInlayHints: onDidChange,
    async provideInlayHints(document, range, token) {
      const uri = document.uri.toString();
      // The report shows why there are no counts.
      const hints = await server.request('robotsTxt/getRuleHints', { sessionId, uri }, token).catch(() => []);
      return hints
        .map(({ position, label }) => new RuleHint(uri, position, label))
        .filter(({ position }) => range.contains(position));
    },
    async resolveInlayHint(hint: RuleHint, token) {
      const position = { line: hint.position.line, character: hint.position.character };
      const markdown = await server.request(
        'robotsTxt/explainRuleHint',
        { sessionId, uri: hint.uri, position },
        token,
      );
      if (markdown !== null) hint.tooltip = new MarkdownString(markdown);
      return hint;
    },
  });
}
