// The script evaluator is large, so import this module lazily.
import { evaluateExport, type Data } from '../../../generators/script/index.ts';
import type { Project } from '../../project.ts';
import type { SourceFile } from '../../source-file.ts';
import type { LinkKind, Reference } from '../pages/page-summary.ts';
import { getProductionVariables } from './routes.ts';
import { createContext } from './evaluate-file.ts';

const IMAGE_KINDS = { openGraph: 'og:image', twitter: 'twitter:image' } as const;

/** The preview images in the `metadata` or `generateMetadata` of a page or layout of Next.js. */
export async function evaluateMetadataImages(
  project: Project,
  source: SourceFile,
  dependencies: Set<string>,
): Promise<Reference[]> {
  const context = createContext(
    project,
    source,
    { variables: getProductionVariables(project), dependencies },
    [],
  );
  const references: Reference[] = [];
  for (const exportName of ['metadata', 'generateMetadata'].filter((name) => source.text.includes(name))) {
    for (const [property, kind] of Object.entries(IMAGE_KINDS)) {
      // A URL from an imported file is located at the property.
      const start = Math.max(0, source.text.indexOf(property));
      for (const { result } of await evaluateExport(context, exportName, [property, 'images'])) {
        for (const { uri, ...reference } of listImages(result, kind))
          references.push(
            uri === source.uri ? reference : { ...reference, start, end: start + property.length },
          );
      }
    }
  }
  return references;
}

function listImages(data: Data | undefined, kind: LinkKind): (Reference & { uri: string })[] {
  if (data?.kind === 'array') return data.items.flatMap((item) => listImages(item, kind));
  if (data?.kind === 'object') return listImages(data.properties.get('url'), kind);
  if (data?.kind !== 'string') return [];
  // What follows the known start is left out, as in `/api/og?title=${title}`. A rule for a prefix still matches.
  const holeIndex = data.segments.findIndex((segment) => segment.kind === 'hole');
  const text =
    holeIndex === -1
      ? data.text
      : data.segments
          .slice(0, holeIndex)
          .map((segment) => segment.text)
          .join('');
  return holeIndex === -1 || text.includes('?') ? [{ ...data.source, kind, text }] : [];
}
