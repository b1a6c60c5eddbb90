import { InputError, rethrowUnlessInputError } from '../../../base/input-error.ts';
import { createSizeError, MAX_HOST_FILE_BYTES } from '../../../base/limits.ts';
import { t } from '../../../base/message.ts';
import { getParentUri, getRelativePath, resolveUri, toDirectoryUri } from '../../../base/uri.ts';
import { createApacheModel, type ApacheSource } from '../../../directives/headers/hosts/apache.ts';
import { createCloudflareModel } from '../../../directives/headers/hosts/cloudflare.ts';
import { getFirebaseSites } from '../../../directives/headers/hosts/firebase.ts';
import {
  assertRuleCount,
  createRuleModel,
  mergeModels,
  type HeaderRule,
  type HostError,
  type HostModel,
} from '../../../directives/headers/hosts/host-model.ts';
import { parseJsonConfig } from '../../../directives/headers/hosts/json-config.ts';
import { createNetlifyRules, parseNetlifyConfig } from '../../../directives/headers/hosts/netlify.ts';
import { createNginxModel } from '../../../directives/headers/hosts/nginx.ts';
import { getVercelSite } from '../../../directives/headers/hosts/vercel.ts';
import type { ServerConfig } from '../../../directives/headers/parse-config.ts';
import type { HeadersFile } from '../../../directives/headers/syntax/headers-file.ts';
import type { JsonFile } from '../../../directives/headers/syntax/json.ts';
import { createUnknownTag } from '../../../directives/indexability.ts';
import type { RobotsTag } from '../../../directives/page.ts';
import { getBaseName } from '../../file-kinds.ts';
import { MAX_TAG_COUNT } from '../../../directives/limits.ts';
import { findPage } from '../../page-source.ts';
import type { Project } from '../../project.ts';
import type { SourceFile } from '../../source-file.ts';
import { detectHeadersFileHosts, getHeadersFileStatus, type HeadersFileHost } from './headers-file-host.ts';
import { createUnreadableTag, getConfigDirectories, isOpaqueHostFile, type HostFile } from './host-files.ts';
import type { HostConfiguration, MisplacedFile, SourceError, SourceTag } from '../pages/source-tags.ts';
import type { Site } from '../site-finder.ts';

const NO_HEADERS = createRuleModel([]);

export async function loadHostConfiguration(
  project: Project,
  site: Site,
  files: readonly HostFile[],
): Promise<HostConfiguration> {
  const builder = new ConfigurationBuilder(project, site);
  for (const file of files.toSorted((a, b) => a.source.uri.length - b.source.uri.length)) {
    try {
      await builder.addFile(file);
    } catch (error) {
      builder.addUnknown(createUnreadableTag(file.source.uri, rethrowUnlessInputError(error).userMessage));
    }
  }
  return builder.build();
}

function createOpaqueTag({ source, offset }: HostFile): SourceTag {
  return { ...createUnknownTag(offset, t('this kind of file is not evaluated')), source };
}

/** Decides which files apply to a site, and combines those that one host reads together. */
class ConfigurationBuilder {
  private readonly models: HostModel[] = [];
  private readonly sourcesByTag = new Map<RobotsTag, SourceFile>();
  private readonly errors: SourceError[] = [];
  private readonly misplacedFiles: MisplacedFile[] = [];
  private readonly apacheSources: ApacheSource[] = [];
  private readonly netlifyConfigRules: HeaderRule[] = [];
  private headersFile:
    { source: SourceFile; file: HeadersFile; hosts: readonly HeadersFileHost[] } | undefined;
  private readonly project: Project;
  private readonly site: Site;

  constructor(project: Project, site: Site) {
    this.project = project;
    this.site = site;
  }

  /** @throws InputError if the file is unreadable, invalid or over a limit. */
  async addFile(file: HostFile): Promise<void> {
    const { source, error } = file;
    if (error) throw error;
    if (isOpaqueHostFile(source.uri)) return this.addUnknown(createOpaqueTag(file));
    if (source.text.length > MAX_HOST_FILE_BYTES)
      throw createSizeError(getBaseName(source.uri), MAX_HOST_FILE_BYTES);
    const page = findPage(source);
    if (!page?.config) return;
    if (page.unreadFrom !== undefined)
      throw new InputError(t('It is past the limit of {0} headers, or that of nesting.', MAX_TAG_COUNT));
    assertRuleCount(
      page.tags.length +
        (page.config.syntax === 'apache' ? page.config.statements.filter(({ header }) => !header).length : 0),
    );
    for (const tag of page.tags) this.sourcesByTag.set(tag, source);
    await this.addConfig(file, page.config);
  }

  addUnknown(unknown: SourceTag): void {
    this.sourcesByTag.set(unknown.tag, unknown.source);
    this.models.push({ symbolicPaths: [], getTags: () => [unknown] });
  }

  build(): HostConfiguration {
    const { headersFile, netlifyConfigRules, apacheSources, sourcesByTag, errors, misplacedFiles } = this;
    if (headersFile)
      this.addModel(headersFile.source, this.createHeadersFileModel(headersFile.file, headersFile.hosts));
    else if (netlifyConfigRules.length > 0) this.models.push(createRuleModel(netlifyConfigRules));
    if (apacheSources.length > 0) this.models.push(createApacheModel(apacheSources));
    return { models: this.models, sourcesByTag, errors, misplacedFiles, droppedValues: [] };
  }

  private async addConfig(file: HostFile, config: ServerConfig): Promise<void> {
    const { source } = file;
    switch (config.syntax) {
      case 'headers-file':
        return this.addHeadersFile(source, config);
      case 'json':
        return this.addJsonFile(source, config);
      case 'nginx':
        return this.addModel(source, createNginxModel(config));
      case 'toml': {
        const { rules, errors, publishDirectory } = parseNetlifyConfig(source.text, config);
        this.addErrors(source, errors);
        if (this.isSiteConfig(source, publishDirectory)) this.netlifyConfigRules.push(...rules);
        else this.addUncertainModel(source, createRuleModel(rules));
        return;
      }
      case 'apache': {
        const isHtaccess = source.uri.endsWith('/.htaccess');
        // A `.conf` file without a statement of nginx or Apache is for another server.
        if (!isHtaccess && config.statements.length === 0 && config.errors.length === 0)
          return this.addUnknown(createOpaqueTag(file));
        const { webRoot } = this.site;
        const directoryPath =
          isHtaccess && source.uri.startsWith(webRoot)
            ? `/${getRelativePath(webRoot, getParentUri(source.uri))}`
            : undefined;
        this.apacheSources.push({ file: config, directoryPath });
      }
    }
  }

  private async addHeadersFile(source: SourceFile, file: HeadersFile): Promise<void> {
    assertRuleCount(
      file.rules.filter(({ headers, isDetaching }) => isDetaching || headers.length > 0).length,
    );
    const hosts = await detectHeadersFileHosts(this.project, this.site, file);
    const { isRead, isMisplaced } = await getHeadersFileStatus(this.project, this.site, source.uri, hosts);
    if (isMisplaced)
      this.misplacedFiles.push({
        source,
        expectedPath: getRelativePath(this.project.root, `${this.site.webRoot}_headers`),
      });
    if (isRead === true && !this.headersFile) this.headersFile = { source, file, hosts };
    else if (isRead !== false)
      this.addUncertainModel(
        source,
        this.createHeadersFileModel(file, hosts),
        t('the file is outside the published directory'),
      );
  }

  private createHeadersFileModel(file: HeadersFile, hosts: readonly HeadersFileHost[]): HostModel {
    const models = hosts.map((host) => {
      if (host === 'other') return NO_HEADERS;
      if (host !== 'netlify') return createCloudflareModel(file, host);
      return createRuleModel([...createNetlifyRules(file), ...this.netlifyConfigRules]);
    });
    return mergeModels(models, t('hosts differ on this rule, and no file shows which one serves this site'));
  }

  private addJsonFile(source: SourceFile, file: JsonFile): void {
    const root = parseJsonConfig(source.text);
    const sites = source.uri.endsWith('/firebase.json')
      ? getFirebaseSites(root, file)
      : [getVercelSite(root, file)];
    const published = sites.filter(({ publishDirectory }) => this.isPublished(source, publishDirectory));
    for (const { model, publishDirectory } of published.length > 0 ? published : sites) {
      const isOnlySite = (published.length || sites.length) === 1;
      if (isOnlySite && this.isSiteConfig(source, publishDirectory)) this.addModel(source, model);
      else this.addUncertainModel(source, model);
    }
  }

  private isSiteConfig(source: SourceFile, publishDirectory: string | undefined): boolean {
    return (
      getConfigDirectories(this.project, this.site).includes(getParentUri(source.uri)) ||
      this.isPublished(source, publishDirectory)
    );
  }

  /** Whether `directory`, as written in `source`, is the web root or the output of the site's application. */
  private isPublished(source: SourceFile, directory: string | undefined): boolean {
    if (directory === undefined) return false;
    const uri = toDirectoryUri(resolveUri(getParentUri(source.uri), `./${directory}`));
    return uri === this.site.webRoot || getParentUri(uri) === this.site.application?.root;
  }

  private addModel(source: SourceFile, model: HostModel): void {
    this.models.push(model);
    this.addErrors(source, model.errors);
  }

  private addUncertainModel(
    source: SourceFile,
    model: HostModel,
    cause = t('the file may be for another site'),
  ): void {
    this.addModel(source, { ...mergeModels([model, NO_HEADERS], cause), errors: model.errors });
  }

  private addErrors(source: SourceFile, errors: readonly HostError[] = []): void {
    this.errors.push(...errors.map((error) => ({ ...error, source })));
  }
}
