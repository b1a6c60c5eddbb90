import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { MAX_CONFIG_BYTES } from '../../base/limits.ts';
import { createUnreadNotice, type Notice } from '../../base/notice.ts';
import { parseWebUrl } from '../../robots/url.ts';
import type { Project, Site } from '../project.ts';

/** The origin that the project states outside robots.txt: in our configuration, the framework's, or a CNAME file. */
export async function findDeclaredOrigin(project: Project, site: Site): Promise<string | undefined> {
  const origin = site.origin ?? site.application?.origin;
  if (origin !== undefined) return origin;
  const text = await readCname(project, site);
  return typeof text === 'string' ? parseWebUrl(`https://${text.trim()}`)?.origin : undefined;
}

/** An unread notice if the origin depends on a CNAME file that cannot be read. */
export async function listOriginNotices(project: Project, site: Site): Promise<Notice[]> {
  const text = (site.origin ?? site.application?.origin) ? undefined : await readCname(project, site);
  return text instanceof InputError ? [createUnreadNotice(text.userMessage, `${site.webRoot}CNAME`)] : [];
}

async function readCname(project: Project, { webRoot }: Site): Promise<string | InputError | undefined> {
  if ((await project.tree.list(webRoot)).get('CNAME')?.isDirectory !== false) return undefined;
  return project.environment.host.files
    .read(`${webRoot}CNAME`, MAX_CONFIG_BYTES)
    .then((bytes) => new TextDecoder().decode(bytes), rethrowUnlessInputError);
}
