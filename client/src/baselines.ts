import { Disposable, EventEmitter, extensions, FileSystemError, Uri, workspace } from 'vscode';
import type { Baseline } from '../../common/protocol.ts';
import { ChangeStatus, type Change, type GitApi, type GitExtension, type Repository } from './git-api.ts';

const SYMLINK_MODE = '120000';
const MAX_SYMLINK_DEPTH = 8;

const {
  indexAdded,
  indexCopied,
  untracked,
  intentToAdd,
  indexRenamed,
  intentToRename,
  indexDeleted,
  deleted,
} = ChangeStatus;
const ADDED: readonly number[] = [indexAdded, indexCopied, untracked, intentToAdd];
const RENAMED: readonly number[] = [indexRenamed, intentToRename];
const DELETED: readonly number[] = [indexDeleted, deleted];

export type ResolveLinks = (uri: Uri) => Promise<Uri>;

/** Earlier versions of a file to compare it with. */
export class Baselines implements Disposable {
  private readonly changed = new EventEmitter<void>();
  // Restricted Mode disables the git extension until the workspace is trusted.
  private readonly subscriptions = [
    extensions.onDidChange(() => {
      this.changed.fire();
    }),
  ];
  private extension: Promise<GitExtension> | undefined;
  private api: GitApi | undefined;
  private readonly resolveLinks: ResolveLinks | undefined;

  readonly onDidChange = this.changed.event;

  constructor(resolveLinks: ResolveLinks | undefined) {
    this.resolveLinks = resolveLinks;
  }

  /** Updates the lens that compares with a baseline. */
  refresh(): void {
    this.changed.fire();
  }

  /** Follows symbolic links and renames. Undefined without git, or for a file that git ignores. */
  async findCommitted(uri: Uri): Promise<Baseline | undefined> {
    const api = uri.scheme === 'file' ? await this.findApi() : undefined;
    if (!api) return undefined;
    const target = (await this.resolveLinks?.(uri)) ?? uri;
    for (const candidate of target.path === uri.path ? [uri] : [uri, target]) {
      const text = await readCommittedText(api, findOriginalUri(api, candidate) ?? candidate);
      if (text !== undefined) return { kind: 'head', text };
    }
    return findChange(api, target, ADDED) && { kind: 'head', text: '', isNewFile: true };
  }

  async findSaved(uri: Uri): Promise<Baseline | undefined> {
    if (uri.scheme === 'untitled' || !workspace.fs.isWritableFileSystem(uri.scheme)) return undefined;
    try {
      return { kind: 'saved', text: await readText(uri) };
    } catch (error) {
      if (error instanceof FileSystemError && error.code === 'FileNotFound') return undefined;
      throw error;
    }
  }

  dispose(): void {
    Disposable.from(this.changed, ...this.subscriptions).dispose();
  }

  private async findApi(): Promise<GitApi | undefined> {
    const extension = await (this.extension ??= this.activateExtension());
    if (this.api || !extension?.enabled) return this.api;
    this.api = extension.getAPI(1);
    for (const repository of this.api.repositories) this.watchRepository(repository);
    this.subscriptions.push(
      this.api.onDidOpenRepository((repository) => {
        this.watchRepository(repository);
        this.changed.fire();
      }),
    );
    return this.api;
  }

  private activateExtension(): Promise<GitExtension> | undefined {
    const activation = extensions.getExtension<GitExtension>('vscode.git')?.activate();
    return (
      activation &&
      Promise.resolve(activation).then((extension) => {
        this.subscriptions.push(
          extension.onDidChangeEnablement(() => {
            this.changed.fire();
          }),
        );
        return extension;
      })
    );
  }

  private watchRepository(repository: Repository): void {
    const getStateKey = (): string =>
      [
        repository.state.HEAD?.commit,
        ...getChanges(repository, [...ADDED, ...RENAMED, ...DELETED]).map(
          ({ uri, status }) => `${status} ${uri.path}`,
        ),
      ].join('\n');
    let stateKey = getStateKey();
    this.subscriptions.push(
      repository.state.onDidChange(() => {
        const previousKey = stateKey;
        stateKey = getStateKey();
        if (stateKey !== previousKey) this.changed.fire();
      }),
    );
  }
}

/** Decodes as crawlers do. */
export async function readText(uri: Uri): Promise<string> {
  return new TextDecoder().decode(await workspace.fs.readFile(uri));
}

/** Undefined if HEAD has no such file. Git stores a symbolic link as the path of its target. */
async function readCommittedText(api: GitApi, uri: Uri, depth = 0): Promise<string | undefined> {
  const repository = api.getRepository(uri);
  // The API has no other way to say that a path, or HEAD itself, does not exist.
  const details = await repository?.getObjectDetails('HEAD', uri.fsPath).catch(() => undefined);
  if (!repository || !details || depth > MAX_SYMLINK_DEPTH) return undefined;
  const text = await repository.show('HEAD', uri.fsPath);
  if (details.mode !== SYMLINK_MODE) return text;
  return readCommittedText(
    api,
    text.startsWith('/') ? Uri.file(text) : Uri.joinPath(uri, '..', text),
    depth + 1,
  );
}

/** Git reports a move that is unstaged, or heavily edited, as one deleted and one added file. */
function findOriginalUri(api: GitApi, uri: Uri): Uri | undefined {
  if (!findChange(api, uri, ADDED)) return findChange(api, uri, RENAMED)?.originalUri;
  const name = uri.path.slice(uri.path.lastIndexOf('/'));
  const candidates = getChanges(api.getRepository(uri), DELETED).filter((change) =>
    change.uri.path.endsWith(name),
  );
  return candidates.length === 1 ? candidates[0]?.uri : undefined;
}

function findChange(api: GitApi, uri: Uri, statuses: readonly number[]): Change | undefined {
  return getChanges(api.getRepository(uri), statuses).find((change) => change.uri.fsPath === uri.fsPath);
}

function getChanges(repository: Repository | null, statuses: readonly number[]): Change[] {
  const { indexChanges = [], workingTreeChanges = [], untrackedChanges = [] } = repository?.state ?? {};
  return [...indexChanges, ...workingTreeChanges, ...untrackedChanges].filter(({ status }) =>
    statuses.includes(status),
  );
}
