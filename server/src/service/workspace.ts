import type { TextDocument } from 'vscode-languageserver-textdocument';
import { getOrCreate } from '../base/collections.ts';
import { InputError } from '../base/input-error.ts';
import { t } from '../base/message.ts';
import { getParentUri, getUriPath, isRootUri, normalizeUri, toDirectoryUri } from '../base/uri.ts';
import { CONFIG_NAME, findDocumentKind, type FileKind } from '../project/file-kinds.ts';
import { FileTree } from '../project/file-tree.ts';
import type { Host } from '../project/host.ts';
import { Project, type Environment } from '../project/project.ts';
import { SourceFile } from '../project/source-file.ts';
import { parseLiveUri } from './live/live-uri.ts';

interface OpenFile {
  readonly document: TextDocument;
  /** Created on first use, and discarded at each edit. */
  source?: SourceFile | undefined;
}

/** The state of one service instance: open documents, projects and caches. It accepts URIs that are not normalized. */
export class Workspace implements Environment {
  readonly host: Host;
  tree: FileTree;
  variables: Readonly<Record<string, string>> = {};
  private readonly openFiles = new Map<string, OpenFile>();
  private readonly encodings = new Map<string, string>();
  private readonly projectsByDirectory = new Map<string, Promise<Project>>();
  private readonly loadedProjects = new Map<string, Project>();
  private workspaceFolders: readonly string[] = [];
  private workingDirectory: string | undefined;

  constructor(host: Host) {
    this.host = host;
    this.tree = this.createTree();
  }

  get folders(): readonly string[] {
    return this.workspaceFolders;
  }

  get openUris(): string[] {
    return [...this.openFiles.keys()];
  }

  /** An editor's workspace folders. No directory above them is scanned, unless it holds their configuration. */
  setFolders(uris: readonly string[]): void {
    // The innermost of nested folders comes first.
    this.workspaceFolders = uris
      .map((uri) => toDirectoryUri(normalizeUri(uri)))
      .sort((a, b) => b.length - a.length);
    this.invalidateAll();
  }

  /** Without an editor, the scan root of a file is its repository, else this directory if it contains the file. */
  setWorkingDirectory(uri: string): void {
    this.workingDirectory = toDirectoryUri(normalizeUri(uri));
  }

  setVariable(name: string, value: string): void {
    this.variables = { ...this.variables, [name]: value };
  }

  isInWorkspaceFolder(uri: string): boolean {
    return this.findWorkspaceFolder(normalizeUri(uri)) !== undefined;
  }

  invalidateAll(): void {
    this.tree = this.createTree();
    this.projectsByDirectory.clear();
    this.loadedProjects.clear();
    for (const file of this.openFiles.values()) file.source = undefined;
  }

  /** Reloading discards every page summary, so opening an unchanged configuration must not cause it. */
  async reloadChangedConfig(configUri: string): Promise<void> {
    const root = getParentUri(normalizeUri(configUri));
    const previous = this.loadedProjects.get(root);
    const current = await Project.load(root, previous?.scanRoot ?? root, this);
    const isUnchanged =
      current.isConfigured === (previous?.isConfigured ?? false) &&
      (!previous || JSON.stringify(current.config) === JSON.stringify(previous.config));
    if (!isUnchanged) this.invalidateAll();
  }

  didChange(document: TextDocument): void {
    const uri = normalizeUri(document.uri);
    this.openFiles.set(uri, { document });
    this.didChangeOnDisk(uri, false);
  }

  didClose(uri: string): void {
    this.openFiles.delete(normalizeUri(uri));
    this.encodings.delete(normalizeUri(uri));
    this.didChangeOnDisk(uri, false);
  }

  didChangeOnDisk(rawUri: string, isCreatedOrDeleted: boolean): void {
    const uri = normalizeUri(rawUri);
    if (isCreatedOrDeleted || uri.endsWith('/.gitignore')) this.tree.invalidate(uri);
    for (const project of this.loadedProjects.values()) project.invalidateFile(uri, isCreatedOrDeleted);
  }

  didLearnEncoding(uri: string, encoding: string): void {
    this.encodings.set(normalizeUri(uri), encoding);
    const file = this.openFiles.get(normalizeUri(uri));
    if (file) file.source = undefined;
  }

  findDocument(uri: string): TextDocument | undefined {
    return this.openFiles.get(normalizeUri(uri))?.document;
  }

  /** Undefined for a document that is not open, or of no supported kind. */
  findOpenSource(rawUri: string): SourceFile | undefined {
    if (this.openFiles.size === 0) return undefined;
    const uri = this.openFiles.has(rawUri) ? rawUri : normalizeUri(rawUri);
    const file = this.openFiles.get(uri);
    if (!file || file.source) return file?.source;
    const path = getUriPath(uri);
    const kind = findDocumentKind(path, file.document.languageId);
    const origin = this.loadedProjects
      .values()
      .map((project) => project.findOrigin(uri))
      .find(Boolean);
    const options = { uri, path, origin, encoding: this.encodings.get(uri), ...parseLiveUri(uri) };
    return (file.source = kind && new SourceFile(file.document.getText(), { ...options, kind }));
  }

  /** The open document, else the file on disk. Throws an InputError if it cannot be read. */
  async readSource(uri: string, kind?: FileKind): Promise<SourceFile> {
    const project = await this.findProject(uri);
    const source = this.findOpenSource(uri) ?? (await project?.readSource(normalizeUri(uri), kind));
    if (source) return source;
    throw new InputError(t('{0} is no longer open.', getUriPath(uri)));
  }

  /** Undefined for a document that lies in no directory, such as an untitled or a fetched one. */
  async findProject(rawUri: string): Promise<Project | undefined> {
    const uri = normalizeUri(rawUri);
    return uri.startsWith('file:') || this.isInWorkspaceFolder(uri) ? this.getProject(uri) : undefined;
  }

  /** The project of a normalized file or directory URI: that of the nearest configuration above it. */
  getProject(uri: string): Promise<Project> {
    const directory = uri.endsWith('/') ? uri : getParentUri(uri);
    return getOrCreate(this.projectsByDirectory, directory, async () => {
      const repositoryRoot = await this.tree.findRepositoryRoot(directory);
      const defaultRoot =
        this.findWorkspaceFolder(directory) ??
        (this.workingDirectory === undefined ? undefined : repositoryRoot) ??
        this.findScanRoot(directory);
      const root = (await this.findConfigDirectory(directory, repositoryRoot)) ?? defaultRoot ?? directory;
      if (root !== directory && (defaultRoot === undefined || root.startsWith(defaultRoot)))
        return this.getProject(root);
      return this.loadProject(
        root,
        defaultRoot !== undefined && root.startsWith(defaultRoot) ? defaultRoot : root,
      );
    });
  }

  /** One project for each workspace folder. */
  getProjects(): Promise<Project[]> {
    return Promise.all(this.workspaceFolders.map((folder) => this.getProject(folder)));
  }

  private async loadProject(root: string, scanRoot: string): Promise<Project> {
    const { tree } = this;
    const project = this.loadedProjects.get(root) ?? (await Project.load(root, scanRoot, this));
    // `invalidateAll` may have run in the meantime.
    if (tree !== this.tree) return project;
    // The configuration gives these documents an origin.
    for (const { robots } of project.configuredSites) {
      const file = this.openFiles.get(robots);
      if (file) file.source = undefined;
    }
    return getOrCreate(this.loadedProjects, root, () => project);
  }

  /** A configuration outside the repository does not apply. */
  private async findConfigDirectory(
    start: string,
    repositoryRoot: string | undefined,
  ): Promise<string | undefined> {
    for (let directory = start; ; directory = getParentUri(directory)) {
      if (await this.tree.hasEntry(directory, CONFIG_NAME)) return directory;
      if (directory === repositoryRoot || isRootUri(directory)) return undefined;
    }
  }

  private findWorkspaceFolder(uri: string): string | undefined {
    return this.workspaceFolders.find((folder) => uri.startsWith(folder));
  }

  private findScanRoot(uri: string): string | undefined {
    const { workingDirectory } = this;
    return (
      this.findWorkspaceFolder(uri) ??
      (workingDirectory && uri.startsWith(workingDirectory) ? workingDirectory : undefined)
    );
  }

  private createTree(): FileTree {
    return new FileTree(this.host.files, (uri) => this.findScanRoot(uri));
  }
}
