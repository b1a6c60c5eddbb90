import { TextDocument } from 'vscode-languageserver-textdocument';
import { findGeneratorKind, type GeneratorKind } from '../../../common/generator-files.ts';
import { getOrCreate } from '../base/collections.ts';
import { InputError } from '../base/input-error.ts';
import { t } from '../base/message.ts';
import type { Location, Position, Range, Span } from '../base/span.ts';
import type { parseScript } from '../generators/script/parse.ts';
import { RobotsFile, type RobotsFileOptions } from '../robots/robots-file.ts';
import { looksLikeRobots } from '../robots/syntax/content-sniffing.ts';
import { findKindByPath, getBaseName, hasSourceCodeExtension, type FileKind } from './file-kinds.ts';

export interface SourceOptions extends RobotsFileOptions {
  readonly uri: string;
  readonly kind: FileKind;
  /** The text is an HTTP response, so it holds no template syntax. */
  readonly isServed?: boolean;
}

/** One version of one file. Derived data is cached with it, so nothing is parsed twice. */
export class SourceFile {
  readonly uri: string;
  readonly kind: FileKind;
  readonly text: string;
  readonly options: SourceOptions;
  /**
   * Without it, JSX is read only approximately. It is large, so `loadPage` sets it only where it is needed.
   * @internal The library's types must not depend on Babel's.
   */
  scriptParser: typeof parseScript | undefined;
  private readonly codeGeneratorKind: GeneratorKind | undefined;
  private parsedFile: RobotsFile | undefined;
  private document: TextDocument | undefined;
  private derivedValues: Map<unknown, unknown> | undefined;

  constructor(text: string, options: SourceOptions) {
    this.text = text;
    this.options = options;
    this.uri = options.uri;
    this.codeGeneratorKind = options.generated ? undefined : findGeneratorKind(options.path, text);
    // A generator that is read as the robots.txt of a site is still source code.
    this.kind = (this.codeGeneratorKind && findKindByPath(options.path)) ?? options.kind;
  }

  get name(): string {
    return getBaseName(this.options.path);
  }

  /** For a generator this is its source code. `loadVariants` gives what it generates. */
  get robotsFile(): RobotsFile {
    return (this.parsedFile ??= new RobotsFile(this.text, this.options));
  }

  /** Crawlers read the template syntax in a served file as it is, so that is no generator. */
  get generatorKind(): GeneratorKind | undefined {
    if (this.isServed || this.options.generated) return undefined;
    if (this.codeGeneratorKind || this.kind !== 'robots') return this.codeGeneratorKind;
    const { template, nonRobotsContent } = this.robotsFile;
    return template && !nonRobotsContent?.isWholeFile ? 'template' : undefined;
  }

  /** Throws an InputError unless this is a robots.txt or a generator. Any other text would give "allowed" throughout. */
  assertRobotsContent(): void {
    if (this.codeGeneratorKind) return;
    this.assertNotUtf16();
    if (this.isServed || findKindByPath(this.options.path) === 'robots') return;
    if (hasSourceCodeExtension(this.name) || !looksLikeRobots(this.robotsFile.maskedRobots)) {
      throw new InputError(
        t(
          '{0} is neither a robots.txt nor a supported generator. Give the built file, or the URL of the site.',
          this.name,
        ),
      );
    }
  }

  /** A robots.txt or a template of one, whose lines can be edited in place. */
  requireEditableRobotsFile(): RobotsFile {
    this.assertNotUtf16();
    if (!this.codeGeneratorKind) return this.robotsFile;
    throw new InputError(
      t('{0} is the source code of a generator, so it cannot be edited as a robots.txt.', this.name),
    );
  }

  withText(text: string): SourceFile {
    if (text === this.text) return this;
    return Object.assign(new SourceFile(text, this.options), { scriptParser: this.scriptParser });
  }

  /** The result of `derive`, which runs once. With thousands of files, this is faster than a WeakMap. */
  getDerived<Value>(derive: (source: SourceFile) => Value): Value {
    return getOrCreate((this.derivedValues ??= new Map()), derive, () => derive(this)) as Value;
  }

  getRange({ start, end }: Span): Range {
    return { start: this.positions.positionAt(start), end: this.positions.positionAt(end) };
  }

  getLocation(span: Span): Location {
    return { uri: this.uri, range: this.getRange(span) };
  }

  getOffset(position: Position): number {
    return this.positions.offsetAt(position);
  }

  /** A response at any other path may be source code, as in a repository browser. */
  private get isServed(): boolean {
    return (
      this.options.status !== undefined &&
      (this.options.origin !== undefined ||
        this.options.status !== 200 ||
        this.robotsFile.nonRobotsContent?.format === 'HTML')
    );
  }

  private assertNotUtf16(): void {
    if (this.robotsFile.isUtf16)
      throw new InputError(
        t('{0} is saved as UTF-16, which crawlers cannot read. Save it as UTF-8.', this.name),
      );
  }

  /** For a static robots.txt it covers only what crawlers read and one more character, however large the file is. */
  private get positions(): TextDocument {
    if (this.document) return this.document;
    const isStatic = this.kind === 'robots' && !this.generatorKind;
    const text = isStatic ? this.text.slice(0, this.robotsFile.robots.truncationOffset + 1) : this.text;
    return (this.document = TextDocument.create(this.uri, this.kind, 0, text));
  }
}
