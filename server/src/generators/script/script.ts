import { getOrCreate } from '../../base/collections.ts';
import { InputError } from '../../base/input-error.ts';
import { t } from '../../base/message.ts';
import type { GeneratorContext, SourceText } from '../context.ts';
import type { SourceSpan } from '../mapped-text.ts';
import type { Oracle } from '../oracle.ts';
import { callValue } from './calls.ts';
import { Interpreter, type ModelTable } from './interpreter.ts';
import type { ModuleResolver } from './modules.ts';
import { MAX_SCRIPT_LENGTH } from './parse.ts';
import { COMMON_PLATFORM, type Platform } from './platform.ts';
import { getCandidateUris, isRelativeSpecifier, readAliases, type Alias } from './resolve.ts';
import type { RunState, Runtime } from './runtime.ts';
import { RestartRequest } from './signals.ts';
import { FunctionValue, unwrapPromise, type Value } from './values.ts';

export const MAX_MODULE_COUNT = 100;

/** In UTF-16 code units, for all files of one evaluation together. */
export const MAX_TOTAL_SCRIPT_LENGTH = 2 * MAX_SCRIPT_LENGTH;

const STEPS_PER_RESTART = 100;

/**
 * Runs the synchronous interpreter over files that are read asynchronously: a run that needs a file is abandoned,
 * and repeated once the file is there. So only the imports that a result depends on are ever read.
 */
export class ScriptSession {
  private readonly context: GeneratorContext;
  private readonly platform: Platform;
  private readonly globals: ModelTable;
  private readonly packages: ModelTable;
  private readonly budget = { stepCount: 0 };
  private readonly loadedFiles = new Set<SourceText>();
  private aliases: Promise<Alias[]> | undefined;

  constructor(context: GeneratorContext, platform: Platform = {}) {
    this.context = context;
    this.platform = platform;
    this.globals = new Map(Object.entries({ ...COMMON_PLATFORM.globals, ...platform.globals }));
    this.packages = new Map(Object.entries({ ...COMMON_PLATFORM.packages, ...platform.packages }));
  }

  /** @throws InputError past a limit, or if an imported file cannot be read. */
  async run<Result>(oracle: Oracle, action: (script: Script) => Result): Promise<Result> {
    const { source } = this.context;
    const files = new Map<string, SourceText | undefined>([[source.uri, source]]);
    const state: RunState = { oracle, budget: this.budget, files, eagerInitializers: new Set() };
    const createResolver = this.defineResolver(state);
    for (;;) {
      const script = new Script(state, this.globals, createResolver);
      try {
        script.consumeSteps(STEPS_PER_RESTART);
        return action(script);
      } catch (error) {
        if (!(error instanceof RestartRequest)) throw error;
        await error.prepare();
      }
    }
  }

  /** What a run has loaded is kept apart from other runs, since it determines the order of their decisions. */
  private defineResolver({ files }: RunState): (runtime: Runtime) => ModuleResolver {
    let aliases: Alias[] | undefined;
    const candidateLists = new Map<string, string[]>();
    const getCandidates = (specifier: string, importerUri: string): string[] | undefined =>
      aliases || isRelativeSpecifier(specifier)
        ? getOrCreate(candidateLists, `${importerUri} ${specifier}`, () =>
            getCandidateUris(specifier, importerUri, aliases ?? []),
          )
        : undefined;
    const loadFile = async (specifier: string, importerUri: string): Promise<void> => {
      aliases ??= await (this.aliases ??= readAliases(this.context, this.platform.aliases ?? {}));
      for (const uri of getCandidates(specifier, importerUri) ?? []) {
        const file = await this.context.readFile(uri);
        files.set(uri, file);
        if (file) return this.countFile(file);
      }
    };
    return (runtime) => ({
      findPackage: (specifier, site) => this.packages.get(specifier)?.(runtime, site),
      isFileLoaded: (specifier, importerUri) =>
        getCandidates(specifier, importerUri)?.some((uri) => files.get(uri)) ?? false,
      findFile: (specifier, importerUri) => {
        const candidates = getCandidates(specifier, importerUri);
        const uri = candidates?.find((candidate) => files.get(candidate) ?? !files.has(candidate));
        if (!candidates || (uri !== undefined && !files.has(uri)))
          runtime.requestRestart(() => loadFile(specifier, importerUri));
        return files.get(uri ?? '');
      },
    });
  }

  private countFile(file: SourceText): void {
    this.loadedFiles.add(file);
    const length = this.loadedFiles
      .values()
      .reduce((total, { text }) => total + Math.min(text.length, MAX_SCRIPT_LENGTH), 0);
    if (this.loadedFiles.size > MAX_MODULE_COUNT || length > MAX_TOTAL_SCRIPT_LENGTH)
      throw new InputError(
        t(
          'The imports exceed the limit of {0} files or {1} characters.',
          MAX_MODULE_COUNT,
          MAX_TOTAL_SCRIPT_LENGTH,
        ),
      );
  }
}

/** The interpreter, as frameworks use it. */
export class Script extends Interpreter {
  /** Undefined if `file` has no such export. */
  findExport(
    file: SourceText,
    name: string,
  ): { readonly value: Value; readonly site: SourceSpan } | undefined {
    this.state.files.set(file.uri, file);
    const site = getFileSite(file);
    const found = this.modules.findExport(file, name, site);
    if (!found) return undefined;
    const value = this.force(found.value);
    return { value, site: value instanceof FunctionValue ? getHeaderSite(file, value, site) : site };
  }

  /** Whether the evaluated code has used an export of the modelled package `specifier`. */
  isPackageUsed(specifier: string): boolean {
    return this.modules.packages.has(specifier);
  }

  /** `await callee(...args)`. */
  call(callee: Value, args: readonly Value[], site: SourceSpan): Value {
    return unwrapPromise(callValue(this, callee, args, site));
  }
}

/** The first line of `file`, for results that concern all of it. */
export function getFileSite({ uri, text }: SourceText): SourceSpan {
  return { uri, start: 0, end: text.search(/[\r\n]|$/) };
}

/** The first line of a function of `file`. */
function getHeaderSite(file: SourceText, { source }: FunctionValue, fallback: SourceSpan): SourceSpan {
  if (source.uri !== file.uri) return fallback;
  return { ...source, end: source.start + file.text.slice(source.start, source.end).search(/[\r\n]|$/) };
}
