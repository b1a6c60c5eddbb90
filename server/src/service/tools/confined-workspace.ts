import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { t, toEnglish } from '../../base/message.ts';
import { getRelativePath, getUriPath, resolveUri, toDirectoryUri } from '../../base/uri.ts';
import type { FileSystem, Host } from '../../project/host.ts';
import { Workspace } from '../workspace.ts';

/**
 * A workspace with empty caches and the unsaved text of `parent`. It cannot write, make a request, or read outside
 * of the workspace folders, also not through a symbolic link, an import or a path in a configuration.
 */
export async function createConfinedWorkspace(parent: Workspace): Promise<Workspace> {
  const roots = parent.folders;
  if (roots.length === 0) throw new InputError(t('No folder is open, so there is no project root.'));
  const formatUri = (uri: string): string => {
    const [root] = roots;
    return roots.length === 1 && root !== undefined ? getRelativePath(root, uri) || '.' : getUriPath(uri);
  };
  const host: Host = {
    ...parent.host,
    formatUri,
    translate: toEnglish,
    files: await confineFileSystem(parent.host.files, roots, formatUri),
    fetch: () => Promise.reject(new InputError(t('These tools make no request.'))),
  };
  const workspace = new Workspace(host);
  workspace.setFolders(roots);
  for (const uri of parent.openUris.filter((openUri) => parent.isInWorkspaceFolder(openUri))) {
    const document = parent.findDocument(uri);
    const isReadable = await host.files
      .stat(uri)
      .catch((error: unknown) => void rethrowUnlessInputError(error));
    if (document && isReadable) workspace.didChange(document);
  }
  return workspace;
}

/** With several workspace folders, the first in which `path` exists is used. */
export async function resolveToolPath(workspace: Workspace, path: string): Promise<string> {
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(path))
    throw new InputError(
      t('{0} is outside of the project root: these tools make no request. Give the path of a file.', path),
    );
  const uris = workspace.folders
    .map((root) => resolveUri(root, path))
    .filter((uri) => workspace.isInWorkspaceFolder(toDirectoryUri(uri)));
  if (uris.length === 0)
    throw new InputError(t('{0} is outside of the project root. Give a path below it.', path));
  for (const uri of uris) if (await workspace.host.files.stat(uri)) return uri;
  throw new InputError(
    t(
      '{0} does not exist. Paths are relative to the project root, and check_files lists the robots.txt files.',
      path,
    ),
  );
}

async function confineFileSystem(
  files: FileSystem,
  roots: readonly string[],
  formatUri: Host['formatUri'],
): Promise<FileSystem> {
  const resolveLinks = async (uri: string): Promise<string> => (await files.resolveLinks?.(uri)) ?? uri;
  const isBelow = (uri: string, directories: readonly string[]): boolean =>
    directories.some((directory) => toDirectoryUri(uri).startsWith(directory));
  const resolvedRoots = (await Promise.all(roots.map(resolveLinks))).map(toDirectoryUri);
  const confine = async (uri: string): Promise<string> => {
    if (isBelow(uri, roots) && isBelow(await resolveLinks(uri), resolvedRoots)) return uri;
    throw new InputError(t('{0} is outside of the project root. Give a path below it.', formatUri(uri)));
  };
  return {
    resolveLinks,
    read: async (uri, maxBytes) => files.read(await confine(uri), maxBytes),
    list: async (uri) => files.list(await confine(uri)),
    async *stream(uri) {
      yield* files.stream(await confine(uri));
    },
    async stat(uri) {
      // The search for a configuration or a repository ends at the root.
      const stat = isBelow(uri, roots) ? await files.stat(uri) : undefined;
      if (stat) await confine(uri);
      return stat;
    },
  };
}
