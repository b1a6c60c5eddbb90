import { getOrCreate } from '../../../base/collections.ts';
import { rethrowUnlessInputError } from '../../../base/input-error.ts';
import { loadPage } from '../../page-source.ts';
import type { Project } from '../../project.ts';
import { readProjectFile } from '../headers/host-files.ts';
import { isRouteIndependent, listReferences, type Reference } from '../pages/page-summary.ts';

class ReferenceCache {
  readonly entriesByUri = new Map<string, { references: Promise<Reference[]>; dependencies: Set<string> }>();

  invalidateFile(uri: string): void {
    for (const [key, { dependencies }] of this.entriesByUri)
      if (dependencies.has(uri)) this.entriesByUri.delete(key);
  }
}

/** The URLs in the file of a route, a layout or a component. */
export function loadReferences(project: Project, uri: string): Promise<Reference[]> {
  return getOrCreate(project.getCache(ReferenceCache).entriesByUri, uri, () => {
    const dependencies = new Set([uri]);
    return { dependencies, references: readReferences(project, uri, dependencies) };
  }).references;
}

async function readReferences(
  project: Project,
  uri: string,
  dependencies: Set<string>,
): Promise<Reference[]> {
  // Loading the routes reports a file that cannot be read.
  const source = await readProjectFile(project, uri).catch(
    (error: unknown) => void rethrowUnlessInputError(error),
  );
  if (!source) return [];
  const page = await loadPage(source);
  const references = page ? listReferences(page) : [];
  if (source.kind === 'jsx' && /\b(?:openGraph|twitter)\s*:/.test(source.text)) {
    const { evaluateMetadataImages } = await import('./metadata-images.ts');
    references.push(...(await evaluateMetadataImages(project, source, dependencies)));
  }
  return references.filter(isRouteIndependent);
}
