import { rethrowUnlessInputError } from '../../base/input-error.ts';
import { MAX_CONFIG_BYTES } from '../../base/limits.ts';
import { getAncestorUris, resolveUri, toDirectoryUri } from '../../base/uri.ts';
import type { ProjectFiles } from './application.ts';

/** The setting that names the deployed directory, by the configuration file of each static host. */
export const PUBLISH_SETTINGS: ReadonlyMap<string, RegExp> = new Map([
  ['netlify.toml', /^[ \t]*publish[ \t]*=[ \t]*["']([^"'\n]+)/gm],
  ['wrangler.toml', /^[ \t]*(?:pages_build_output_dir|directory)[ \t]*=[ \t]*["']([^"'\n]+)/gm],
  ['wrangler.json', /"(?:pages_build_output_dir|directory)"\s*:\s*"([^"\n]+)/g],
  ['wrangler.jsonc', /"(?:pages_build_output_dir|directory)"\s*:\s*"([^"\n]+)/g],
  ['firebase.json', /"public"\s*:\s*"([^"\n]+)/g],
  ['vercel.json', /"outputDirectory"\s*:\s*"([^"\n]+)/g],
]);

/** Whether the configuration of a static host in an ancestor of `directory` deploys it. */
export async function isPublishedDirectory(project: ProjectFiles, directory: string): Promise<boolean> {
  for (const ancestor of getAncestorUris(project.root, directory.slice(0, -1))) {
    const entries = await project.tree.list(ancestor);
    for (const [name, setting] of PUBLISH_SETTINGS) {
      if (!entries.has(name)) continue;
      // The header checks of the site report an unreadable host configuration.
      const bytes = await project.environment.host.files
        .read(ancestor + name, MAX_CONFIG_BYTES)
        .catch((error: unknown) => void rethrowUnlessInputError(error));
      for (const [, path] of new TextDecoder().decode(bytes).matchAll(setting))
        if (toDirectoryUri(resolveUri(ancestor, `./${path}`)) === directory) return true;
    }
  }
  return false;
}
