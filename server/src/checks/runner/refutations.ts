import { getParentUri } from '../../base/uri.ts';
import { GOOGLEBOT } from '../../catalog/crawler-lookup.ts';
import { evaluateNoindex } from '../../directives/indexability.ts';
import { findMergingGenerator } from '../../project/generated/served-files.ts';
import type { Project } from '../../project/project.ts';
import { loadHostHeaders } from '../../project/site/headers/host-headers.ts';
import { getFileUrlPath } from '../../project/site/pages/page-paths.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { Diagnostic } from '../diagnostic.ts';
import { loneIndexifembedded } from '../page/lone-indexifembedded.ts';
import { invalidUrl } from '../robots/fields/invalid-url.ts';
import { siteClosed } from '../robots/semantic/site-closed.ts';
import { robotsNotServed } from '../site/robots-not-served.ts';
import { notASitemap } from '../sitemap/not-a-sitemap.ts';

interface RefutationContext {
  readonly project: Project;
  readonly source: SourceFile;
  /** The diagnostics of `source` from the checks that span files. */
  readonly projectDiagnostics: readonly Diagnostic[];
}

type Refutation = (context: RefutationContext, diagnostic: Diagnostic) => boolean | Promise<boolean>;

/** By check id: whether other files show that a diagnostic, which one file has by itself, is wrong. */
const REFUTATIONS = new Map<string, Refutation>([
  [siteClosed.id, isUnserved],
  [loneIndexifembedded.id, hasNoindexHeader],
  [invalidUrl.id, isResolvedByGenerator],
  [notASitemap.id, isUnrelatedXml],
]);

export async function removeRefutedDiagnostics(
  diagnostics: readonly Diagnostic[],
  context: RefutationContext,
): Promise<Diagnostic[]> {
  const remaining: Diagnostic[] = [];
  for (const diagnostic of diagnostics) {
    const isRefuted = REFUTATIONS.get(diagnostic.code);
    if (!isRefuted || !(await isRefuted(context, diagnostic))) remaining.push(diagnostic);
  }
  return remaining;
}

function isUnserved({ projectDiagnostics }: RefutationContext): boolean {
  return projectDiagnostics.some(
    ({ code, severity }) => code === robotsNotServed.id && severity !== 'information',
  );
}

async function hasNoindexHeader({ project, source: { uri } }: RefutationContext): Promise<boolean> {
  const site = await project.findSite(uri);
  if (!site) return false;
  const tags = (await loadHostHeaders(project, site)).getTags(getFileUrlPath(site.webRoot, uri));
  return evaluateNoindex(tags, GOOGLEBOT, Infinity).kind !== 'none';
}

/** The Nuxt module resolves a relative Sitemap. */
async function isResolvedByGenerator(
  { project, source }: RefutationContext,
  { span }: Diagnostic,
): Promise<boolean> {
  return source.text[span.start] === '/' && Boolean(await findMergingGenerator(project, source));
}

/** An icon or a module's configuration named `sitemap.xml`: it lists no URL, and is not at the top of a site. */
async function isUnrelatedXml({ project, source: { uri, text } }: RefutationContext): Promise<boolean> {
  const directory = getParentUri(uri);
  return (
    /^\s*</.test(text) &&
    !/<(?:html|head|body|url|loc|sitemap)/i.test(text) &&
    directory !== project.root &&
    directory !== (await project.findSite(uri))?.webRoot
  );
}
