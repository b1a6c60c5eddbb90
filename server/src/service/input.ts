import { readStream, type ByteStream } from '../base/byte-stream.ts';
import { MAX_ROBOTS_FILE_BYTES } from '../base/limits.ts';
import { t } from '../base/message.ts';
import { createNote, type Notice, type WithNotices } from '../base/notice.ts';
import { decodeUtf8 } from '../base/utf8.ts';
import { findSpellingWarning } from '../catalog/crawler-lookup.ts';
import { resolveCrawlerList } from '../catalog/crawler-selection.ts';
import { fetchRobots, requireWebUrl } from '../project/live/fetch.ts';
import type { Project } from '../project/project.ts';
import { SourceFile } from '../project/source-file.ts';
import { getVerdictWarnings } from '../robots/explain/verdict-warnings.ts';
import type { Workspace } from './workspace.ts';
import { requireVariants, type VariantScope } from '../project/generated/load-variants.ts';
import type { RobotsVariant, RobotsVariants } from '../project/generated/robots-variant.ts';
import { HoleNotices } from './verdicts/hole-notices.ts';
import { findMergingGenerator } from '../project/generated/served-files.ts';

/** Where a robots.txt, a URL list or a log comes from. */
export type Input =
  | { readonly kind: 'file'; readonly uri: string }
  | { readonly kind: 'web'; readonly url: string }
  | { readonly kind: 'stream'; readonly name: string; readonly bytes: ByteStream };

export interface DocumentParams {
  readonly uri: string;
}

export interface UrlQuery extends DocumentParams {
  readonly url: string;
}

export interface LoadedRobots extends WithNotices {
  readonly source: SourceFile;
  /** For a local file. */
  readonly project?: Project | undefined;
}

export interface EvaluatedRobots extends LoadedRobots {
  /** What `source` may serve. A static file has one. */
  readonly variants: RobotsVariants;
}

export interface RobotsOptions {
  /** With `production`, the default, a well-known variable that is not set takes its production value. */
  readonly scope?: VariantScope;
  /** Overrides the origin of the configuration. */
  readonly origin?: string | undefined;
}

export async function loadRobots(
  workspace: Workspace,
  input: Input,
  options: RobotsOptions = {},
  signal?: AbortSignal,
): Promise<LoadedRobots> {
  const origin = options.origin === undefined ? undefined : requireWebUrl(options.origin).origin;
  if (input.kind === 'stream') {
    const text = decodeUtf8(await readStream(input.bytes, MAX_ROBOTS_FILE_BYTES, input.name));
    return {
      source: new SourceFile(text, { uri: '-', kind: 'robots', path: input.name, origin }),
      notices: [],
    };
  }
  if (input.kind === 'web') {
    const url = requireWebUrl(input.url);
    if (url.pathname === '/') url.pathname = '/robots.txt';
    const { text, status, url: finalUrl } = await fetchRobots(url, workspace.host.fetch, signal);
    // A file at any other path, as in a repository browser, says nothing about its site.
    const siteOrigin = origin ?? (url.pathname === '/robots.txt' ? url.origin : undefined);
    return {
      source: new SourceFile(text, {
        uri: url.href,
        kind: 'robots',
        path: url.pathname,
        status,
        origin: siteOrigin,
      }),
      notices:
        finalUrl !== url.href && status < 300
          ? [createNote(t('{0} redirects to {1}.', url.href, finalUrl))]
          : [],
    };
  }
  const source = await workspace.readSource(input.uri, 'robots');
  return {
    source: origin === undefined ? source : new SourceFile(source.text, { ...source.options, origin }),
    project: await workspace.findProject(input.uri),
    notices: [],
  };
}

/** As `loadRobots`, for use cases that give verdicts. It evaluates a generator, and rejects a file that has no verdicts. */
export async function loadRobotsForEvaluation(
  workspace: Workspace,
  input: Input,
  options: RobotsOptions = {},
  signal?: AbortSignal,
): Promise<EvaluatedRobots> {
  return evaluateRobots(workspace, await loadRobots(workspace, input, options, signal), options.scope);
}

export async function evaluateRobots(
  workspace: Workspace,
  { source, project, notices }: LoadedRobots,
  scope: VariantScope = 'production',
): Promise<EvaluatedRobots> {
  const variants = await requireVariants(project, source, scope, workspace.variables);
  const [variant] = variants;
  const assumptions = variant.describeAssumptions();
  const mergingUri = project && (await findMergingGenerator(project, source));
  const warnings = [
    ...(mergingUri
      ? [
          t(
            'This file is only a part of the robots.txt. For the whole, give {0}.',
            workspace.host.formatUri(mergingUri),
          ),
        ]
      : []),
    ...getVerdictWarnings(variant.robotsFile),
    ...(assumptions ? [assumptions] : []),
  ].map((warning) => createNote(warning, source.uri));
  const configErrors = project?.config.errors
    .slice(0, 1)
    .map(({ message }) => createNote(message, project.configUri));
  return { source, project, variants, notices: [...notices, ...warnings, ...(configErrors ?? [])] };
}

/** For a result that covers every path: an `unread` notice for each hole that could change a verdict. */
export function getHoleNotices(variants: readonly RobotsVariant[]): Notice[] {
  const notices = new HoleNotices();
  for (const variant of variants) for (const hole of variant.holes) notices.add(variant, hole);
  return notices.toArray();
}

/** Resolves names, User-Agent headers and `@PURPOSE`. One argument may list several names. */
export function resolveCrawlerArguments(args: readonly string[], notices: Notice[]): string[] {
  const names = [...new Set(args.flatMap(resolveCrawlerList).map(({ name }) => name))];
  notices.push(
    ...names.flatMap((name) => findSpellingWarning(name) ?? []).map((warning) => createNote(warning)),
  );
  return names;
}
