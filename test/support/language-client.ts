import { spawn } from 'node:child_process';
import { EventEmitter, on } from 'node:events';
import { join } from 'node:path';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { CLI } from './command.ts';

const RICH_CAPABILITIES = {
  textDocument: {
    completion: {
      completionItem: { snippetSupport: true, documentationFormat: ['markdown'] },
      completionList: { itemDefaults: ['editRange'] },
    },
    hover: { contentFormat: ['markdown'] },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix', 'source'] } } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
  workspace: { didChangeWatchedFiles: { dynamicRegistration: true }, workspaceFolders: true },
  window: { workDoneProgress: true },
};

/** An editor's end of the protocol, talking to the bundled server over real stdio. */
export class LanguageClient {
  versions = new Map();
  diagnostics = new Map();
  /** Every other notification and request of the server, as `{ method, params }`. */
  received = [];
  /** Every publishDiagnostics notification, in order. */
  published = [];
  events = new EventEmitter();

  /**
   * `isExtensionClient` makes it pass for the VS Code extension, and `handlers` then serves the server's requests.
   * Without `isExtensionClient` it announces no capability at all.
   */
  static async start({
    directory,
    isExtensionClient = false,
    handlers = {},
    nodeArgs = [],
    ...initialize
  } = {}) {
    const client = new LanguageClient(directory, handlers, nodeArgs);
    client.initialized = await client.request('initialize', {
      processId: process.pid,
      rootUri: directory ? URI.file(directory).toString() : null,
      capabilities: isExtensionClient ? RICH_CAPABILITIES : {},
      initializationOptions: { isRobotsTxtClient: isExtensionClient },
      ...initialize,
    });
    await client.notify('initialized', {});
    return client;
  }

  constructor(directory, handlers, nodeArgs) {
    this.directory = directory;
    this.process = spawn(process.execPath, [...nodeArgs, CLI, 'lsp', '--stdio'], {
      stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
    });
    this.connection = createMessageConnection(
      new StreamMessageReader(this.process.stdout),
      new StreamMessageWriter(this.process.stdin),
    );
    const receive = (method, params) => {
      if (method === 'textDocument/publishDiagnostics') {
        this.diagnostics.set(params.uri, params);
        this.published.push(params);
      } else this.received.push({ method, params });
      this.events.emit('message');
      return handlers[method]?.(params) ?? null;
    };
    this.connection.onRequest(receive);
    this.connection.onNotification(receive);
    this.connection.onUnhandledProgress((params) => receive('$/progress', params));
    this.process.on(
      'exit',
      (code) =>
        this.events.listenerCount('error') &&
        this.events.emit('error', new Error(`The server ended with ${code}`)),
    );
    this.connection.onClose(() => this.connection.dispose());
    this.connection.listen();
  }

  /** Takes a path from the directory, or a URI. */
  getUri(name) {
    return /^[a-z-]+:/.test(name) ? name : URI.file(join(this.directory ?? '/site', name)).toString();
  }

  request(method, ...params) {
    return this.connection.sendRequest(method, ...params);
  }

  notify(method, ...params) {
    return this.connection.sendNotification(method, ...params);
  }

  /** A request of `textDocument/`. */
  sendDocumentRequest(feature, name, params = {}) {
    return this.request(`textDocument/${feature}`, { textDocument: { uri: this.getUri(name) }, ...params });
  }

  /** A request of `robotsTxt/`. */
  sendCustomRequest(method, name, params = {}) {
    return this.request(`robotsTxt/${method}`, { uri: this.getUri(name), ...params });
  }

  open(name, text, languageId = name.includes('robots.') ? 'robots-txt' : 'plaintext') {
    const textDocument = { ...this.incrementVersion(name), languageId, text };
    return this.notify('textDocument/didOpen', { textDocument });
  }

  /** Without a range it replaces all of the text. */
  change(name, text, range) {
    return this.notify('textDocument/didChange', {
      textDocument: this.incrementVersion(name),
      contentChanges: [{ text, range }],
    });
  }

  close(name) {
    return this.notify('textDocument/didClose', { textDocument: { uri: this.getUri(name) } });
  }

  /** Waits for diagnostics on the present version of a file that pass a test. */
  async waitForDiagnostics(name, isExpected = () => true) {
    const uri = this.getUri(name);
    return this.waitUntil(() => {
      const { diagnostics, version } = this.diagnostics.get(uri) ?? {};
      const isCurrent = version === undefined || version === this.versions.get(uri);
      return diagnostics && isCurrent && isExpected(diagnostics.map(({ code }) => code)) && diagnostics;
    });
  }

  /** Waits until a file has just these findings. */
  waitForDiagnosticCodes(name, ...codes) {
    return this.waitForDiagnostics(name, (found) => found.join() === codes.join());
  }

  /** Waits for the debounced update that follows a change. Only the extension client is notified of it. */
  async waitForWorkspaceUpdate() {
    const start = this.received.length;
    await this.waitUntil(() =>
      this.received.slice(start).some(({ method }) => method === 'robotsTxt/didChangeWorkspace'),
    );
  }

  async waitUntil(find) {
    const messages = on(this.events, 'message');
    try {
      let found;
      while (!(found = find())) await messages.next();
      return found;
    } finally {
      await messages.return();
    }
  }

  stop() {
    this.connection.dispose();
    this.process.kill();
  }

  incrementVersion(name) {
    const uri = this.getUri(name);
    this.versions.set(uri, (this.versions.get(uri) ?? 0) + 1);
    return { uri, version: this.versions.get(uri) };
  }
}

export const createPosition = (line, character) => ({ line, character });
export const createEmptyRange = (line, character) => ({
  start: createPosition(line, character),
  end: createPosition(line, character),
});
