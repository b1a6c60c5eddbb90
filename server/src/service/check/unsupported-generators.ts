import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { MAX_FILE_BYTES } from '../../base/limits.ts';
import { concat, t, type Message } from '../../base/message.ts';
import type { Span } from '../../base/span.ts';
import { getParentUri, toDirectoryUri } from '../../base/uri.ts';
import { createDiagnostic } from '../../checks/check.ts';
import type { Diagnostic } from '../../checks/diagnostic.ts';
import { notEvaluated } from '../../checks/generated/not-evaluated.ts';
import { applySeverityOverrides } from '../../checks/runner/reporting.ts';
import type { Project } from '../../project/project.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { Workspace } from '../workspace.ts';

const SOURCE_FILE = /\.(?:py|php|rb|go|java|kt|cs|exs?|rs|[cm]?[jt]s)$/;

/** Where a site has a robots.txt already, only these are read. */
const ROUTE_FILE = /\/(?:urls\.py|routes\.rb|web\.php|functions\.php)$/;

/** Tests and libraries define routes that the site does not serve. */
const FOREIGN_FILE =
  /\/(?:vendor|\.?venv|site-packages|wp-includes|wp-admin|tests?|__tests__|spec|e2e|fixtures|examples?)\/|[._/](?:test|spec)s?[._][^/]*$/;

/** Code that answers a request for /robots.txt. Code that makes such a request, as a crawler does, must not match. */
const HANDLER = new RegExp(
  [
    /\b(?:path|re_path|url)\(\s*r?["']\^?robots\\?\.txt/,
    /(?:\b(?:app|router|server|fastify|r|e|mux|Route|api|bp)(?:\.|::|->)(?:get|GET|Get|all|use)|\.route|HandleFunc|MapGet|Mapping|@Get|\[(?:HttpGet|Route)|#\[(?:Route|get))\(\s*["'`](?:GET )?\/?robots\.txt["'`]/,
    /\bget +["']\/?robots\.(?:txt|:format)["'] *(?:,|=>|do\b)/,
    /\badd_(?:filter|action)\(\s*["'](?:robots_txt|do_robotstxt)["']/,
    /["'](?:astro-robots|nuxt-simple-robots|vite-plugin-robots(?:-\w+)?|robotstxt-webpack-plugin)["']/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

const PHP_ROBOTS_FILE = /\/robots(?:[._-]?txt)?(?:\.blade)?\.php$/i;
const PHP_CLASS = /^(?:<\?php)?[ \t]{0,8}(?:(?:final|abstract|readonly) ){0,2}(?:class|trait|enum) \w/m;

const PHP_BLOCK = /<\?[^]*?(?:\?>|$)/g;
const PHP_OUTPUT = /(?<![\w$'">])(?:echo|print|v?printf)\b|\b(?:die|exit)\s*\(|<\?=/;

/** An unindented statement that prints, or that calls a method. */
const TOP_LEVEL_PHP_OUTPUT = /^(?:echo|print|v?printf|\(?new|\$\w+->\w+|\w+::\w+)\b/m;
const ROBOTS_FIELD = /(?:user-agent|disallow)[ \t]*:/i;

interface RobotsHandler {
  readonly project: Project;
  readonly source: SourceFile;
  readonly span: Span;
  /** Why the file cannot be read. It then only may hold a handler, and `source` is empty. */
  readonly readError?: Message;
}

/**
 * Finds code that serves a robots.txt which no check has read.
 * @param uris The files and directories that were checked.
 * @param robotsUris The robots.txt files and generators that were read.
 */
async function scanSourceFiles(
  workspace: Workspace,
  uris: readonly string[],
  robotsUris: readonly string[],
): Promise<RobotsHandler[]> {
  const handlers: RobotsHandler[] = [];
  const hasRobots = (directoryUri: string): boolean => robotsUris.some((uri) => uri.startsWith(directoryUri));
  for (const uri of uris) {
    const isDirectory = (await workspace.host.files.stat(uri))?.isDirectory;
    if (!isDirectory && (!PHP_ROBOTS_FILE.test(uri) || robotsUris.includes(uri))) continue;
    const directoryUri = isDirectory ? toDirectoryUri(uri) : getParentUri(uri);
    const candidate = hasRobots(directoryUri) ? ROUTE_FILE : SOURCE_FILE;
    for (const fileUri of isDirectory ? await workspace.tree.walk(directoryUri) : [uri]) {
      if (!candidate.test(fileUri) || FOREIGN_FILE.test(fileUri.slice(directoryUri.length - 1))) continue;
      const project = await workspace.getProject(fileUri);
      const handler = project.isExcluded(fileUri) ? undefined : await scanSourceFile(project, fileUri);
      if (!handler || handlers.some(({ source }) => source.uri === fileUri)) continue;
      const site = await project.findSite(fileUri);
      if (site?.robots !== undefined || hasRobots(site?.application?.root ?? directoryUri)) continue;
      handlers.push(handler);
    }
  }
  return handlers;
}

export async function findRobotsHandlers(
  ...args: Parameters<typeof scanSourceFiles>
): Promise<RobotsHandler[]> {
  return (await scanSourceFiles(...args)).filter(({ readError }) => !readError);
}

/** A finding for each result of `scanSourceFiles` that is not ignored. */
export async function findUnsupportedGenerators(
  ...args: Parameters<typeof scanSourceFiles>
): Promise<{ source: SourceFile; diagnostic: Diagnostic }[]> {
  const message = concat`${t('No robots.txt was read: this code serves one, and it cannot be evaluated.')} ${t('Check the built or the live robots.txt, and then ignore this finding.')}`;
  const describeError = (error: Message): Message =>
    concat`${t('No robots.txt was read, and this file may serve one.')} ${error}`;
  return (await scanSourceFiles(...args)).flatMap(({ project, source, span, readError }) =>
    applySeverityOverrides(
      [
        createDiagnostic(
          { span, message: readError ? describeError(readError) : message, isUnread: true },
          notEvaluated,
        ),
      ],
      source,
      project.config,
    ).map((diagnostic) => ({ source, diagnostic })),
  );
}

/** Not cached, since a project may have very many. */
async function scanSourceFile(project: Project, uri: string): Promise<RobotsHandler | undefined> {
  try {
    const source = project.decode(
      uri,
      'script',
      await project.environment.host.files.read(uri, MAX_FILE_BYTES),
    );
    const span = findHandler(source);
    return span && { project, source, span };
  } catch (error) {
    const readError = rethrowUnlessInputError(error).userMessage;
    // `check` itself reads a file of a supported kind, and reports the error.
    if (project.findKind(uri)) return undefined;
    const source = project.decode(uri, 'script', new Uint8Array());
    return { project, source, span: { start: 0, end: 0 }, readError };
  }
}

function findHandler({ text, uri }: SourceFile): Span | undefined {
  if (!PHP_ROBOTS_FILE.test(uri))
    return text.includes('robots') ? findOutsideComments(text, HANDLER) : undefined;
  return findOutsideComments(text, /text\/plain/) ?? findPrintedRule(text);
}

/** The first robots.txt line in the PHP code `text`, if that prints text other than an HTML page. */
function findPrintedRule(text: string): Span | undefined {
  // The methods of a class run only if other code calls them.
  const output = PHP_CLASS.test(text) ? TOP_LEVEL_PHP_OUTPUT : PHP_OUTPUT;
  const isPrinting = ROBOTS_FIELD.test(text.replace(PHP_BLOCK, '')) || findOutsideComments(text, output);
  return isPrinting && !/<html\b/i.test(text) ? findOutsideComments(text, ROBOTS_FIELD) : undefined;
}

function findOutsideComments(text: string, pattern: RegExp): Span | undefined {
  for (const { 0: code, index } of text.matchAll(new RegExp(pattern, `g${pattern.flags}`))) {
    const isComment = /(?:^|\n)[ \t]*(?:#|\/\/|\/?\*).*$/.test(text.slice(Math.max(0, index - 200), index));
    if (!isComment) return { start: index, end: index + code.length };
  }
  return undefined;
}
