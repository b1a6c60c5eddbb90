import { rethrowUnlessInputError } from '../../../base/input-error.ts';
import type { Project } from '../../project.ts';
import { createUnreadableTag, readProjectFile } from '../headers/host-files.ts';
import type { HostConfiguration } from '../pages/source-tags.ts';
import type { Site } from '../site-finder.ts';
import type { EvaluationOptions } from './evaluate-file.ts';
import { loadRouteTable } from './route-table.ts';

/** The setting that holds header rules, by framework. */
const HEADER_SETTINGS: Readonly<Record<string, RegExp>> = {
  next: /\bheaders\b/,
  nuxt: /\brouteRules\b|@nuxtjs\/(?:robots|seo)\b/,
};

/** The headers that next.config or nuxt.config sets. Undefined if it sets no X-Robots-Tag. */
export async function loadConfigHeaders(
  project: Project,
  site: Site,
  options: EvaluationOptions,
): Promise<Pick<HostConfiguration, 'models' | 'sourcesByTag' | 'droppedValues'> | undefined> {
  const setting = HEADER_SETTINGS[site.application?.framework.id ?? ''];
  const { configUri, basePath } = await loadRouteTable(project, setting && site);
  if (configUri === undefined) return undefined;
  try {
    const source = await readProjectFile(project, configUri);
    if (!setting?.test(source.text)) return undefined;
    const { evaluateConfigHeaders } = await import('./evaluate-file.ts');
    const { result, droppedValues } = await evaluateConfigHeaders(project, source, basePath, options);
    return {
      models: result ? [result.model] : [],
      sourcesByTag: new Map(result?.tags.map(({ tag }) => [tag, source])),
      droppedValues: droppedValues.map((value) => ({ ...value, uri: configUri })),
    };
  } catch (error) {
    const unknown = createUnreadableTag(configUri, rethrowUnlessInputError(error).userMessage);
    return {
      models: [{ symbolicPaths: [], getTags: () => [unknown] }],
      sourcesByTag: new Map([[unknown.tag, unknown.source]]),
      droppedValues: [],
    };
  }
}
