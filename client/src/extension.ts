import { commands, type ExtensionContext } from 'vscode';
import { startWhenNeeded } from './activation.ts';
import { Baselines } from './baselines.ts';
import { auditSite, checkWorkspace } from './commands/audit-site.ts';
import { compare, compareWithLiveSite } from './commands/compare.ts';
import { createRobots } from './commands/create-robots.ts';
import { explainCheck } from './commands/explain-check.ts';
import { inspectUrl } from './commands/inspect-url.ts';
import { fixAllWithPreview, offerRemainingFixes } from './commands/fix-all.ts';
import { openFromSite } from './commands/live-site.ts';
import { preview, selectVariant } from './commands/preview.ts';
import { replayLog } from './commands/replay-log.ts';
import { setAiPolicy } from './commands/set-ai-policy.ts';
import { showCrawlers } from './commands/show-crawlers.ts';
import { testPage, testUrl } from './commands/test-url.ts';
import { testUrlList } from './commands/test-url-list.ts';
import { Highlighter } from './highlighter.ts';
import { registerLanguageModelTools } from './language-model-tools/register-tools.ts';
import { Previews } from './preview.ts';
import { ReadOnlyDocuments } from './read-only-documents.ts';
import { Server, type Platform } from './server.ts';
import type { Services } from './services.ts';
import { TestingView } from './testing-view.ts';
import { isCancellation, showError } from './ui.ts';

/** Arguments come from lenses, menus and key bindings, so each command checks its own. */
type Command = (services: Services, ...args: never[]) => Promise<unknown>;

const COMMANDS: Readonly<Record<string, Command>> = {
  'robotsTxt.testUrl': testUrl,
  'robotsTxt.testPage': testPage,
  'robotsTxt.testUrlList': testUrlList,
  'robotsTxt.replayLog': replayLog,
  'robotsTxt.showCrawlers': showCrawlers,
  'robotsTxt.preview': preview,
  'robotsTxt.selectVariant': selectVariant,
  'robotsTxt.compare': compare,
  'robotsTxt.compareWithLiveSite': compareWithLiveSite,
  'robotsTxt.openFromSite': openFromSite,
  'robotsTxt.inspectUrl': inspectUrl,
  'robotsTxt.auditSite': auditSite,
  'robotsTxt.checkWorkspace': checkWorkspace,
  'robotsTxt.setAiPolicy': setAiPolicy,
  'robotsTxt.fixAllWithPreview': fixAllWithPreview,
  'robotsTxt.offerRemainingFixes': offerRemainingFixes,
  'robotsTxt.createRobots': createRobots,
  'robotsTxt.explainCheck': explainCheck,
  'robotsTxt.runTests': ({ testing }) => testing.runAll(),
};

let running: Server | undefined;

export function activateWith(context: ExtensionContext, platform: Platform): void {
  const baselines = new Baselines(platform.resolveLinks);
  const server = (running = new Server(context, platform, baselines));
  const [documents, highlighter, testing] = [
    new ReadOnlyDocuments(),
    new Highlighter(),
    new TestingView(server),
  ];
  const previews = new Previews(server);
  const services: Services = { context, server, baselines, documents, highlighter, previews, testing };
  context.subscriptions.push(
    baselines,
    documents,
    highlighter,
    previews,
    testing,
    startWhenNeeded(server),
    registerLanguageModelTools(context, server),
  );

  for (const [id, command] of Object.entries(COMMANDS)) {
    const run = (...args: unknown[]): Promise<unknown> =>
      command(services, ...(args as never[])).catch((error: unknown) => {
        if (!isCancellation(error)) showError(error);
      });
    context.subscriptions.push(commands.registerCommand(id, run));
  }
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
