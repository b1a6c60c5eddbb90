import { formatCodeSpan, formatList, truncateText } from '../base/format-text.ts';
import { InputError } from '../base/input-error.ts';
import { t, type Message } from '../base/message.ts';
import { computeMinimalEdit, detectLineEnd, type Range } from '../base/span.ts';
import { getParentUri, getRelativePath, normalizeUri } from '../base/uri.ts';
import { getDisplayName } from '../catalog/crawler-lookup.ts';
import type { Project } from '../project/project.ts';
import { addTest, findConflictingTests, type NewTest } from '../project/saved-tests/edit-tests.ts';
import { getSavedTests, isValidCrawlerName, type SavedTest } from '../project/saved-tests/parse-tests.ts';
import { resolveRobotsUri } from '../project/saved-tests/run-tests.ts';
import { SourceFile } from '../project/source-file.ts';
import { findCrossHostWarning, findSiteHost } from '../robots/origin.ts';
import { parseUrl } from '../robots/url.ts';
import { loadRobotsForEvaluation, type UrlQuery } from './input.ts';
import type { Workspace } from './workspace.ts';

/** The second is for a .gitignore that hides every dotfile. */
const FILE_NAMES = ['.robots-tests', 'site.robots-tests'];

export interface SaveTestParams extends UrlQuery {
  readonly crawlers: readonly string[];
  readonly allowed: boolean;
  /** The target of an earlier plan. */
  readonly target?: string;
}

export interface SaveTestPlan {
  readonly target: string;
  /** Undefined if the file has the test already. */
  readonly edit: { readonly range: Range; readonly text: string } | undefined;
  /** Describes the test that `edit` replaces. */
  readonly conflict: Message | undefined;
  /** The target is a new file in a web root, and so is deployed with the site. */
  readonly wouldBePublished: boolean;
}

export async function planSavedTest(workspace: Workspace, params: SaveTestParams): Promise<SaveTestPlan> {
  const {
    source: robots,
    project,
    variants,
  } = await loadRobotsForEvaluation(workspace, { kind: 'file', uri: params.uri });
  if (!project)
    throw new InputError(t('Tests can be saved only for a robots.txt that is itself saved in a directory.'));
  const [{ robotsFile }] = variants;
  const { path, host } = parseUrl(params.url, findSiteHost(robotsFile));
  const hostError = robotsFile.origin === undefined ? undefined : findCrossHostWarning(robotsFile, host);
  if (hostError) throw new InputError(hostError);
  const crawlers = params.crawlers.filter(isValidCrawlerName);
  if (crawlers.length === 0)
    throw new InputError(
      t('{0} is not a valid crawler name for a saved test.', formatCodeSpan(params.crawlers[0] ?? '')),
    );

  const createTest = (file: SourceFile): NewTest => ({
    robots: getRelativePath(getParentUri(file.uri), robots.uri),
    isSameRobots: (line) => resolveRobotsUri(file, line) === robots.uri,
    crawlers,
    path,
    allowed: params.allowed,
  });
  const findConflict = (file: SourceFile): SavedTest | undefined =>
    findConflictingTests(getSavedTests(file), createTest(file))[0];
  const uris = params.target === undefined ? await project.listFilesOfKind('tests') : [];
  const files = await Promise.all(uris.map((uri) => project.readSource(uri, 'tests')));
  const target =
    params.target ??
    files.find(findConflict)?.uri ??
    files.find((file) => getSavedTests(file).tests.some((test) => createTest(file).isSameRobots(test.robots)))
      ?.uri ??
    (await selectNewTarget(workspace, project, robots.uri));

  const uri = normalizeUri(target);
  const exists = Boolean(workspace.findDocument(uri) ?? (await project.tree.findEntry(uri)));
  const file = exists
    ? await project.readSource(uri, 'tests')
    : new SourceFile('', { uri, path: uri, kind: 'tests' });
  const text = addTest(file.text, createTest(file), detectLineEnd(file.text || robots.text));
  const edit = computeMinimalEdit(file.text, text);
  const conflict = findConflict(file);
  return {
    target: uri,
    edit: text === file.text ? undefined : { range: file.getRange(edit), text: edit.text },
    conflict: conflict && describeConflict(conflict, file),
    wouldBePublished: !exists && (await isPublished(project, robots.uri, uri)),
  };
}

/** A file that both the editor and `check` find. One outside the web root is preferred. */
async function selectNewTarget(workspace: Workspace, project: Project, robotsUri: string): Promise<string> {
  const workspaceFolder = workspace.folders.find((folder) => robotsUri.startsWith(folder));
  const directories = [project.root, workspaceFolder ?? project.root, getParentUri(robotsUri)].filter(
    // A `#` in the path would start a comment.
    (directory) =>
      directory.startsWith(workspaceFolder ?? '') && !getRelativePath(directory, robotsUri).includes('#'),
  );
  let published: string | undefined;
  for (const uri of directories.flatMap((directory) => FILE_NAMES.map((name) => directory + name))) {
    if (project.isExcluded(uri) || (await project.tree.isSkipped(project.scanRoot, uri))) continue;
    if (!(await isPublished(project, robotsUri, uri))) return uri;
    published ??= uri;
  }
  if (published !== undefined) return published;
  throw new InputError(
    t(
      'No test would run: .gitignore or the `exclude` setting hides `*.robots-tests` files in this workspace.',
    ),
  );
}

async function isPublished(project: Project, robotsUri: string, uri: string): Promise<boolean> {
  const webRoots = [await project.findWebRoot(robotsUri), (await project.findSite(uri))?.webRoot];
  return webRoots.some((webRoot) => webRoot !== undefined && uri.startsWith(webRoot));
}

function describeConflict({ line, path, crawlers, allowed }: SavedTest, file: SourceFile): Message {
  const who = formatList(crawlers.map((name) => getDisplayName(truncateText(name, 40))));
  return allowed
    ? t(
        'Line {0} of {1} expects {2} to be allowed for {3}.',
        line.number,
        file.name,
        formatCodeSpan(path),
        who,
      )
    : t(
        'Line {0} of {1} expects {2} to be blocked for {3}.',
        line.number,
        file.name,
        formatCodeSpan(path),
        who,
      );
}
