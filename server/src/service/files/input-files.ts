import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import { createUnreadNotice, type Notice } from '../../base/notice.ts';
import { getParentUri, getUriPath, toDirectoryUri } from '../../base/uri.ts';
import { looksLikeUtf16 } from '../../base/utf8.ts';
import { findKindByPath, getBaseName, type FileKind } from '../../project/file-kinds.ts';
import { getMaxFileBytes, type Project } from '../../project/project.ts';
import type { SourceFile } from '../../project/source-file.ts';
import type { Workspace } from '../workspace.ts';

/** A local file that a use case processes. */
export interface InputFile {
  readonly uri: string;
  readonly kind: FileKind;
  readonly project: Project;
  /** The user named the file itself, not a directory that contains it. */
  readonly isNamed: boolean;
}

/** Expands file and directory URIs to the supported files, each once. */
export async function findInputFiles(
  workspace: Workspace,
  uris: readonly string[],
  notices: Notice[],
): Promise<InputFile[]> {
  const { files, formatUri } = workspace.host;
  const inputFiles = new Map<string, InputFile>();
  for (const uri of uris) {
    const stat = await files.stat(uri);
    if (!stat) throw new InputError(t('{0} does not exist.', formatUri(uri)));
    if (!stat.isDirectory) {
      const project = await workspace.getProject(uri);
      inputFiles.set(uri, {
        uri,
        kind: project.findKind(uri) ?? inferKind(uri, formatUri(uri)),
        project,
        isNamed: true,
      });
      continue;
    }
    const outerProject = await workspace.getProject(toDirectoryUri(uri));
    const scan = await workspace.tree.scan(toDirectoryUri(uri));
    for (const notice of [...scan.notices, ...(await findSkippedLinks(workspace, scan.links, uris))]) {
      if (notice.uri === undefined || !(await isExcluded(workspace, notice.uri))) notices.push(notice);
    }
    for (const fileUri of scan.files) {
      if (outerProject.isExcluded(fileUri) || inputFiles.has(fileUri)) continue;
      const project = await workspace.getProject(fileUri);
      const kind = project.findKind(fileUri);
      if (kind && !project.isExcluded(fileUri))
        inputFiles.set(fileUri, { uri: fileUri, kind, project, isNamed: false });
    }
  }
  return [...inputFiles.values()];
}

async function isExcluded(workspace: Workspace, uri: string): Promise<boolean> {
  const project = await workspace.getProject(getParentUri(uri));
  return project.isExcluded(uri) || project.isExcluded(toDirectoryUri(uri));
}

/** A link to a directory loses input only if its target lies outside of `roots`, and may hold a supported file. */
async function findSkippedLinks(
  { tree }: Workspace,
  links: readonly string[],
  roots: readonly string[],
): Promise<Notice[]> {
  if (links.length === 0) return [];
  const resolvedRoots = await Promise.all(roots.map((root) => tree.resolveDirectory(root)));
  const notices: Notice[] = [];
  for (const link of links) {
    const target = await tree.resolveDirectory(link);
    if (!target || resolvedRoots.some((root) => root && (target.startsWith(root) || root.startsWith(target))))
      continue;
    const scan = await tree.scan(`${link}/`).catch((error: unknown) => void rethrowUnlessInputError(error));
    if (scan && scan.notices.length + scan.links.length === 0 && !scan.files.some(findKindByPath)) continue;
    notices.push(
      createUnreadNotice(
        t(
          'This link to a directory elsewhere was not followed. Name it as an argument, or add it to `exclude` in the configuration.',
        ),
        link,
      ),
    );
  }
  return notices;
}

/** The kind of a named file whose name matches no pattern. */
function inferKind(uri: string, displayName: string): FileKind {
  const path = getUriPath(uri);
  if (/\.xml$/i.test(path)) return 'sitemap';
  if (/\.txt$|robots(?!.*\.(?:ts|py|rb|go|md)$)/i.test(getBaseName(path)) || path.startsWith('/dev/'))
    return 'robots';
  throw new InputError(
    t(
      '{0} is neither a robots.txt, nor a page, a server configuration, a sitemap or a test file.',
      displayName,
    ),
  );
}

/** Applies `transform` to the file on disk. Returns whether its text differs; with `isDryRun` it writes nothing. */
export async function rewriteFile(
  workspace: Workspace,
  { uri, kind, project }: InputFile,
  transform: (source: SourceFile) => string | Promise<string>,
  { isDryRun = false } = {},
): Promise<boolean> {
  const { files } = workspace.host;
  const bytes = await files.read(uri, getMaxFileBytes(kind));
  const source = project.decode(uri, kind, bytes);
  const text = await transform(source);
  if (text === source.text || isDryRun) return text !== source.text;
  assertUtf8(source, bytes);
  if (!files.write) throw new TypeError('host.files.write is required to rewrite a file.');
  await files.write(uri, text);
  workspace.didChangeOnDisk(uri, false);
  return true;
}

/** Throws an InputError if encoding `source.text` would not reproduce `bytes`. */
export function assertUtf8({ text }: SourceFile, bytes: Uint8Array): void {
  const encoded = new TextEncoder().encode(text);
  const isEqual = encoded.length === bytes.length && encoded.every((byte, index) => byte === bytes[index]);
  if (isEqual && !looksLikeUtf16(text)) return;
  throw new InputError(
    t('The file is left as it is: it is not valid UTF-8, so writing it would change its text.'),
  );
}
