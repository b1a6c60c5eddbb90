import type { ExtensionContext } from 'vscode';
import type { Baselines } from './baselines.ts';
import type { Highlighter } from './highlighter.ts';
import type { Previews } from './preview.ts';
import type { ReadOnlyDocuments } from './read-only-documents.ts';
import type { Server } from './server.ts';
import type { TestingView } from './testing-view.ts';

/** What the commands work with. */
export interface Services {
  readonly context: ExtensionContext;
  readonly server: Server;
  readonly baselines: Baselines;
  readonly documents: ReadOnlyDocuments;
  readonly highlighter: Highlighter;
  readonly previews: Previews;
  readonly testing: TestingView;
}
