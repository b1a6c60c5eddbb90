import {
  commands,
  l10n,
  Location,
  TestMessage,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  Uri,
  window,
  workspace,
  type Disposable,
  type TestController,
  type TestItem,
  type TestRun,
} from 'vscode';
import { quoteCodeSpans } from '../../common/plain-text.ts';
import type { ResultOf } from '../../common/protocol.ts';
import { hasTab, TESTS_LANGUAGE } from './documents.ts';
import type { Server } from './server.ts';
import { getErrorMessage, toRange } from './ui.ts';

type TestResult = ResultOf<'runTests'>[number];

/** A file that cannot be run has one result, for the file's own item. */
type ResultsByItem = Map<TestItem, TestResult>;

const FILE_START = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** Saved tests in VS Code's Testing view, which appears once there are some. They run again after each change. */
export class TestingView implements Disposable {
  private controller: TestController | undefined;
  /** The results that each file shows, as JSON. */
  private readonly shownResults = new WeakMap<TestItem, string>();
  private refreshCount = 0;
  private readonly subscription: Disposable;
  private readonly server: Server;

  constructor(server: Server) {
    this.server = server;
    this.subscription = server.onDidChangeWorkspace(() =>
      // The server has shown why it cannot list the test files.
      this.refresh().catch(() => this.controller?.invalidateTestResults()),
    );
  }

  async runAll(): Promise<void> {
    await this.discoverFiles();
    if (!this.controller?.items.size) {
      void window.showInformationMessage(
        l10n.t(
          'There are no saved tests yet. Run "Test URL", and click "Save as a test" on the row of a verdict.',
        ),
      );
      return;
    }
    const failed = await this.runRequest(this.controller, new TestRunRequest());
    await (failed
      ? commands.executeCommand('vscode.revealTestInExplorer', failed)
      : commands.executeCommand('workbench.view.testing.focus'));
  }

  dispose(): void {
    this.controller?.dispose();
    this.subscription.dispose();
  }

  /** Reports a run only for the files whose results changed. */
  private async refresh(): Promise<void> {
    const refreshIndex = ++this.refreshCount;
    await this.discoverFiles();
    const { controller } = this;
    if (!controller) return;
    for (const [, file] of controller.items) {
      const results = await this.runFile(controller, file);
      if (refreshIndex !== this.refreshCount) return;
      const json = JSON.stringify([...results.values()]);
      if (json === this.shownResults.get(file)) continue;
      this.shownResults.set(file, json);
      const run = controller.createTestRun(new TestRunRequest([file]), undefined, false);
      for (const [item, result] of results) reportResult(run, item, result);
      run.end();
    }
  }

  private async discoverFiles(): Promise<void> {
    const openUris = workspace.textDocuments
      .filter(
        ({ languageId, uri }) =>
          languageId === TESTS_LANGUAGE && hasTab(uri) && workspace.fs.isWritableFileSystem(uri.scheme),
      )
      .map(({ uri }) => uri.toString());
    const uris = new Set([...(await this.server.request('robotsTxt/findTests', {})), ...openUris]);
    if (uris.size === 0 && !this.controller) return;
    const controller = (this.controller ??= this.createController());
    controller.items.replace(
      [...uris].map(
        (id) =>
          controller.items.get(id) ??
          controller.createTestItem(id, workspace.asRelativePath(Uri.parse(id)), Uri.parse(id)),
      ),
    );
  }

  private createController(): TestController {
    const controller = tests.createTestController('robotsTxt', 'Robots.txt');
    controller.createRunProfile(
      l10n.t('Run'),
      TestRunProfileKind.Run,
      async (request) => {
        await this.runRequest(controller, request);
      },
      true,
    );
    controller.refreshHandler = () => this.refresh();
    return controller;
  }

  /** Also updates the children of `file`, since one request both lists and runs them. */
  private async runFile(controller: TestController, file: TestItem): Promise<ResultsByItem> {
    const results: ResultsByItem = new Map();
    const ids = new Set<string>();
    try {
      for (const result of await this.server.request('robotsTxt/runTests', { uri: file.id })) {
        // An id without a line number keeps the item when lines are inserted above it.
        const name = `${result.label} ${result.description}`;
        const id = ids.has(name) ? `${name} ${result.range.start.line}` : name;
        ids.add(id);
        const item = file.children.get(id) ?? controller.createTestItem(id, result.label, file.uri);
        results.set(
          Object.assign(item, { range: toRange(result.range), description: result.description }),
          result,
        );
      }
      file.children.replace([...results.keys()]);
    } catch (error) {
      file.children.replace([]);
      const messages = [getErrorMessage(error)];
      results.set(file, {
        label: file.label,
        description: '',
        range: FILE_START,
        state: 'errored',
        messages,
      });
    }
    return results;
  }

  /** Returns the first test that did not pass. */
  private async runRequest(
    controller: TestController,
    request: TestRunRequest,
  ): Promise<TestItem | undefined> {
    const { include, exclude = [] } = request;
    const covers = (items: readonly TestItem[], item: TestItem): boolean =>
      items.includes(item) || (item.parent !== undefined && items.includes(item.parent));
    const run = controller.createTestRun(request);
    let failed: TestItem | undefined;
    for (const [, file] of controller.items) {
      if (include && !include.some((item) => item === file || item.parent === file)) continue;
      for (const [item, result] of await this.runFile(controller, file)) {
        if (item !== file && ((include && !covers(include, item)) || covers(exclude, item))) continue;
        reportResult(run, item, result);
        if (result.state !== 'passed') failed ??= item;
      }
    }
    run.end();
    return failed;
  }
}

function reportResult(run: TestRun, item: TestItem, { state, messages, range }: TestResult): void {
  const location = item.uri && new Location(item.uri, toRange(range));
  if (state === 'passed') run.passed(item);
  else
    run[state](
      item,
      messages.map((text) => Object.assign(new TestMessage(quoteCodeSpans(text)), { location })),
    );
}
