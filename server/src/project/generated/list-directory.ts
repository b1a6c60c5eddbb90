import { joinUri } from '../../base/uri.ts';
import type { Project } from '../project.ts';

/** Implements `ListDirectory` of the generators. */
export async function listDirectory(project: Project | undefined, directoryUri: string): Promise<string[]> {
  const entries = (await project?.tree.list(directoryUri))?.values() ?? [];
  return Array.from(
    entries,
    ({ name, isDirectory }) => joinUri(directoryUri, name) + (isDirectory ? '/' : ''),
  );
}
