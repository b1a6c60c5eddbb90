import { BrowserMessageReader, BrowserMessageWriter, createConnection } from 'vscode-languageserver/browser';
import { serve } from './lsp/server.ts';

const scope = self as unknown as Worker;

serve((options) =>
  createConnection(new BrowserMessageReader(scope), new BrowserMessageWriter(scope), options),
);
