import { URI, Utils } from 'vscode-uri';

/** Files are identified by normalized URIs, so that strings can be compared. That of a directory ends in a slash. */
export function normalizeUri(uri: string): string {
  return URI.parse(uri).toString();
}

export function toDirectoryUri(uri: string): string {
  return uri.endsWith('/') ? uri : `${uri}/`;
}

export function getParentUri(uri: string): string {
  return uri.slice(0, uri.lastIndexOf('/', uri.length - 2) + 1);
}

/** Accepts either kind of slash and a drive letter, since project files move between platforms. */
export function resolveUri(directory: string, path: string): string {
  const posixPath = path
    .toWellFormed()
    .replaceAll('\\', '/')
    .replace(/^(?=[a-z]:\/)/i, '/');
  return Utils.resolvePath(URI.parse(directory), posixPath).toString();
}

export function joinUri(directory: string, name: string): string {
  return /^[\w.-]+$/.test(name) ? directory + name : Utils.joinPath(URI.parse(directory), name).toString();
}

/** The path from `directory` to `uri`, with `..` where it lies outside. */
export function getRelativePath(directory: string, uri: string): string {
  let prefix = '';
  for (; directory !== '' && !uri.startsWith(directory); directory = getParentUri(directory)) prefix += '../';
  const path = uri.slice(directory.length);
  return prefix + (path.includes('%') ? decodeURIComponent(path) : path);
}

export function getUriPath(uri: string): string {
  return URI.parse(uri).path;
}

/** The directories from the parent of `uri` up to `root`. Empty if `uri` lies outside of `root`. */
export function getAncestorUris(root: string, uri: string): string[] {
  const directories: string[] = [];
  for (let directory = getParentUri(uri); directory.startsWith(root); directory = getParentUri(directory))
    directories.push(directory);
  return directories;
}

/** Whether `directoryUri` has no parent, as `file:///`, `file:///c%3A/` and `file://server/`. */
export function isRootUri(directoryUri: string): boolean {
  return !/^[^:/]+:(?:\/\/[^/]*|(?!\/\/))\/(?![a-z]%3A\/?$)[^/]/.test(directoryUri);
}
