import pMap from 'p-map';
import { groupBy } from '../../base/collections.ts';
import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { createNote, createUnreadNotice, type Notice, type WithNotices } from '../../base/notice.ts';
import { checkIndexedPage } from '../../checks/runner/site-checks.ts';
import type { Project } from '../../project/project.ts';
import type { ScanProgress } from '../../project/site/pages/site-index.ts';
import type { SourceFile } from '../../project/source-file.ts';
import { findInputFiles, rewriteFile, type InputFile } from '../files/input-files.ts';
import { loadRobots, type Input } from '../input.ts';
import type { Workspace } from '../workspace.ts';
import { checkDocument, fixDocument } from './check-document.ts';
import { CheckResults } from './check-results.ts';
import type { FindingRow } from './finding-row.ts';
import { isIrrelevantOversizedFile } from './oversized-files.ts';
import { findUnsupportedGenerators } from './unsupported-generators.ts';

export interface CheckFilesParams {
  /** Files, directories, live robots.txt files and streams. */
  readonly inputs: readonly Input[];
  /** Which fixes to write before checking. */
  readonly fix?: 'safe' | 'unsafe' | undefined;
  readonly onProgress?: ScanProgress;
}

export interface CheckFilesResult extends WithNotices {
  readonly rows: readonly FindingRow[];
  readonly fileCount: number;
  /** The robots.txt files and generators among them. */
  readonly robotsSources: readonly SourceFile[];
}

const FILE_CONCURRENCY = 16;

export async function checkFiles(
  workspace: Workspace,
  { inputs, fix, onProgress }: CheckFilesParams,
  signal?: AbortSignal,
): Promise<CheckFilesResult> {
  const uris = inputs.flatMap((input) => (input.kind === 'file' ? input.uri : []));
  const otherInputs = inputs.filter(({ kind }) => kind !== 'file');
  const { host, variables } = workspace;
  const results = new CheckResults(host);
  const files = addConfigFiles(await findInputFiles(workspace, uris, results.notices));
  const pages = files.filter(({ kind }) => kind === 'html');
  const otherFiles = files.filter(({ kind }) => kind !== 'html');
  const checkedUris = new Set(files.map(({ uri }) => uri));
  const robotsSources: SourceFile[] = [];
  let doneCount = 0;

  const checkSourceFile = async (source: SourceFile, project?: Project): Promise<void> => {
    const check = checkDocument(source, project, host.now(), variables);
    const { diagnostics, notices } = await check.getAllDiagnostics(undefined, checkedUris);
    for (const diagnostic of diagnostics) results.addDiagnostic(diagnostic, source);
    results.addSiteNotices(notices);
    if (source.kind === 'robots' || source.generatorKind) robotsSources.push(source);
  };
  const checkFile = async ({ uri, kind, project }: InputFile): Promise<void> => {
    onProgress?.(++doneCount, files.length);
    await checkSourceFile(await project.readSource(uri, kind), project);
  };
  const checkPageInSite = async ({ uri, project }: InputFile): Promise<void> => {
    const { diagnostics, notices } = await checkIndexedPage(project, uri, { now: host.now(), checkedUris });
    for (const diagnostic of diagnostics) results.addDiagnostic(diagnostic, diagnostic.source);
    results.addSiteNotices(notices);
  };
  const forEachFile = async (
    batch: readonly InputFile[],
    action: (file: InputFile) => Promise<unknown>,
    concurrency = FILE_CONCURRENCY,
  ): Promise<void> => {
    const run = (file: InputFile): Promise<unknown> =>
      action(file).catch(async (error: unknown) => {
        const { userMessage } = rethrowUnlessInputError(error);
        if ((await isIrrelevantOversizedFile(file).catch(rethrowUnlessInputError)) !== true)
          results.notices.push(createUnreadNotice(userMessage, file.uri));
      });
    await pMap(batch, run, { concurrency, signal });
  };

  for (const input of otherInputs) {
    const { source, notices } = await loadRobots(workspace, input, {}, signal);
    results.notices.push(...notices);
    await checkSourceFile(source);
  }
  // All fixes come first, since the findings of one file depend on the others.
  if (fix)
    await forEachFile(files, async (file) => results.notices.push(...(await fixFile(workspace, file, fix))));
  // Checking a page adds it to the site index, so that the site checks do not read it again.
  await forEachFile(pages, checkFile);
  // A parsed sitemap may take tens of megabytes.
  await forEachFile(
    otherFiles,
    checkFile,
    otherFiles.some(({ kind }) => kind === 'sitemap') ? 1 : FILE_CONCURRENCY,
  );
  await forEachFile(pages, checkPageInSite);
  const robotsUris = robotsSources.map(({ uri }) => uri);
  for (const { source, diagnostic } of await findUnsupportedGenerators(workspace, uris, robotsUris))
    results.addDiagnostic(diagnostic, source);

  const rows = results.getSortedRows();
  const fileCount = otherInputs.length + files.length;
  if (fileCount === 0 && rows.length === 0)
    results.notices.push(
      createNote(t('Nothing to check: no robots.txt, page, server configuration or saved test was found.')),
    );
  return { rows, fileCount, robotsSources, notices: results.getDistinctNotices() };
}

/** An invalid configuration changes every result, so it is checked whichever files were named. */
function addConfigFiles(files: readonly InputFile[]): InputFile[] {
  const uris = new Set(files.map(({ uri }) => uri));
  const configFiles = [...new Set(files.map(({ project }) => project))]
    .filter((project) => project.isConfigured && !uris.has(project.configUri))
    .map((project): InputFile => ({ uri: project.configUri, kind: 'config', project, isNamed: true }));
  return [...files, ...configFiles];
}

async function fixFile(workspace: Workspace, file: InputFile, mode: 'safe' | 'unsafe'): Promise<Notice[]> {
  let appliedIds: readonly string[] = [];
  const isChanged = await rewriteFile(workspace, file, async (source) => {
    const { text, applied } = await fixDocument(source, file.project, mode === 'unsafe');
    appliedIds = applied;
    return text;
  });
  const counts = [...groupBy(appliedIds, (id) => id)].map(([id, ids]) => `${id} (${ids.length})`);
  return isChanged ? [createNote(t('Fixed {0}.', counts.join(', ')), file.uri)] : [];
}
