import type { Host } from '../project/host.ts';
import { Workspace } from './workspace.ts';

export type Service = ReturnType<typeof createService>;

type UseCase<Params, Result> = (
  workspace: Workspace,
  params: Params,
  signal?: AbortSignal,
) => Promise<Result>;

/** Every use case, bound to one workspace. A use case returns data, and its module is loaded on first use. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- `Service` is inferred from the use cases
export function createService(host: Host) {
  const workspace = new Workspace(host);
  const bind =
    <Params, Result>(load: () => Promise<UseCase<Params, Result>>) =>
    async (params: Params, signal?: AbortSignal): Promise<Result> =>
      (await load())(workspace, params, signal);

  return {
    host,
    workspace,

    auditSite: bind(async () => (await import('./audit/audit-site.ts')).auditSite),
    applyAiPolicy: bind(async () => (await import('./ai-policy.ts')).applyAiPolicy),
    checkFiles: bind(async () => (await import('./check/check-files.ts')).checkFiles),
    createCheckReport: bind(async () => (await import('./check/check-report.ts')).createCheckReport),
    diffLogs: bind(async () => (await import('./logs/diff-logs.ts')).diffLogs),
    diffRobots: bind(async () => (await import('./comparison/diff-robots.ts')).diffRobots),
    diffUrls: bind(async () => (await import('./comparison/diff-robots.ts')).diffUrls),
    findCrawlers: bind(async () => (await import('./find-crawlers.ts')).findCrawlers),
    formatFiles: bind(async () => (await import('./files/format-files.ts')).formatFiles),
    formatStream: bind(async () => (await import('./files/format-files.ts')).formatStream),
    replayLogs: bind(async () => (await import('./logs/replay-logs.ts')).replayLogs),
    inspectUrls: bind(async () => (await import('./live/inspect-urls.ts')).inspectUrls),
    renderRobots: bind(async () => (await import('./render-robots.ts')).renderRobots),
    summarizeRobots: bind(async () => (await import('./summarize-robots.ts')).summarizeRobots),
    testUrls: bind(async () => (await import('./verdicts/test-urls.ts')).testUrls),

    /** The language server exposes each of these as the request `robotsTxt/NAME`, so they take and return JSON. */
    editor: {
      auditSite: bind(async () => (await import('./report/editor-reports.ts')).renderAudit),
      checkWorkspace: bind(async () => (await import('./report/editor-reports.ts')).renderWorkspaceCheck),
      closeLogs: bind(async () => (await import('./logs/editor/session-requests.ts')).closeLogs),
      compare: bind(async () => (await import('./comparison/list-changes.ts')).listChanges),
      describeSite: bind(async () => (await import('./live/fetch-robots.ts')).describeSite),
      evaluateUrls: bind(async () => (await import('./url-lists/evaluate-list.ts')).evaluateUrls),
      explainRuleHint: bind(async () => (await import('./logs/editor/rule-hints.ts')).explainRuleHint),
      explainUrl: bind(async () => (await import('./verdicts/test-url.ts')).explainUrl),
      exportLogs: bind(async () => (await import('./logs/editor/session-requests.ts')).exportLogs),
      exportReport: bind(async () => (await import('./url-lists/export-report.ts')).exportReport),
      fetchRobots: bind(async () => (await import('./live/open-live-robots.ts')).openLiveRobots),
      findRobots: bind(async () => (await import('./find-robots.ts')).findRobots),
      findTests: bind(async () => (await import('./saved-tests.ts')).findTests),
      getCrawlerOverview: bind(async () => (await import('./crawler-overview.ts')).getCrawlerOverview),
      getLogReport: bind(async () => (await import('./logs/editor/session-requests.ts')).getLogReport),
      getRuleHints: bind(async () => (await import('./logs/editor/rule-hints.ts')).getRuleHints),
      inspectUrl: bind(async () => (await import('./report/editor-reports.ts')).renderInspection),
      listAiPolicyOptions: bind(async () => (await import('./ai-policy.ts')).listAiPolicyOptions),
      listRobotsTargets: bind(async () => (await import('./create-robots.ts')).listRobotsTargets),
      loadLogs: bind(async () => (await import('./logs/editor/session-requests.ts')).loadLogs),
      loadUrls: bind(async () => (await import('./url-lists/load-urls.ts')).loadUrls),
      locatePage: bind(async () => (await import('./locate-page.ts')).locatePage),
      planAiPolicy: bind(async () => (await import('./ai-policy.ts')).planAiPolicy),
      planFixes: bind(async () => (await import('./plan-fixes.ts')).planFixes),
      planLogRule: bind(async () => (await import('./logs/editor/plan-rule.ts')).planLogRule),
      listImports: bind(async () => (await import('./preview-robots.ts')).listImports),
      previewRobots: bind(async () => (await import('./preview-robots.ts')).previewRobots),
      runTests: bind(async () => (await import('./saved-tests.ts')).runTests),
      runTool: bind(async () => (await import('./tools/run-tool.ts')).runTool),
      saveTest: bind(async () => (await import('./save-test.ts')).planSavedTest),
      testUrl: bind(async () => (await import('./verdicts/test-url.ts')).testUrl),
    },
  };
}
