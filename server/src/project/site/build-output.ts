import { getParentUri, getRelativePath } from '../../base/uri.ts';
import { OUTPUT_DIRECTORY_NAMES } from '../../catalog/frameworks.ts';
import type { ProjectFiles } from './application.ts';

/** Sphinx writes each format into a subdirectory, such as `_build/html/`. */
const OUTPUT_PATH = new RegExp(`(?:^|/)(?:(?:${OUTPUT_DIRECTORY_NAMES.join('|')})/|_?build/(?:dir)?html/)$`);

/** The generators whose output has a name that source directories have too, with their configuration files. */
const CONFIG_BY_OUTPUT_NAME = new Map([
  ['public/', /^(?:hugo\.(?:toml|ya?ml|json)|\.hugo_build\.lock|gatsby-config\.\w+)$/],
  ['site/', /^mkdocs\.ya?ml$/],
  ['output/', /^pelicanconf\.py$/],
  ['book/', /^book\.toml$/],
]);

/** Whether a build writes `directory`, according to its name and the files beside it. */
export async function isBuildOutput({ root, tree }: ProjectFiles, directory: string): Promise<boolean> {
  if (OUTPUT_PATH.test(directory)) return true;
  if (directory === root) return false;
  const parent = getParentUri(directory);
  const config = CONFIG_BY_OUTPUT_NAME.get(getRelativePath(parent, directory));
  return config !== undefined && (await tree.list(parent)).keys().some((name) => config.test(name));
}
