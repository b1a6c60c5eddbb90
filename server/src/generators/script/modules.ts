import type * as ast from '@babel/types';
import { getOrCreate, memoizeWeakly } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { t } from '../../base/message.ts';
import type { SourceText } from '../context.ts';
import { createHole, createLiteral, type SourceSpan } from '../mapped-text.ts';
import { createPlatformObject } from './builtins/globals.ts';
import { requireText } from './coercion.ts';
import { runWithFlags, type Evaluator } from './evaluator.ts';
import { getFileName, parseScript } from './parse.ts';
import { getProperty, tryModelled } from './properties.ts';
import { summarizeReferences } from './references.ts';
import { isRelativeSpecifier } from './resolve.ts';
import { DEFAULT_EXPORT, executeBody, getBoundNames, getDeclaration } from './statements.ts';
import { StringValue } from './string-value.ts';
import { FunctionValue, ObjectValue, Scope, Unknown, type Slot, type Value } from './values.ts';

/** Finds the files and packages that a module imports. */
export interface ModuleResolver {
  /** The exports of a package that is modelled, or undefined. */
  findPackage(specifier: string, site: SourceSpan): Value;
  /** Restarts the run if a file must be read first. */
  findFile(specifier: string, importerUri: string): SourceText | undefined;
  /** Whether `findFile` has a file without reading one. */
  isFileLoaded(specifier: string, importerUri: string): boolean;
}

/** `name` is a variable of the module or, with `specifier`, an export of another one; `*` is its namespace. */
interface ExportEntry {
  readonly name: string;
  readonly specifier?: string | undefined;
}

interface ExportTable {
  readonly isEsModule: boolean;
  readonly entries: ReadonlyMap<string, ExportEntry>;
  readonly starSpecifiers: readonly string[];
}

function getName(node: ast.Identifier | ast.StringLiteral): string {
  return node.type === 'Identifier' ? node.name : node.value;
}

const getExportTable = memoizeWeakly(({ body }: ast.Program): ExportTable => {
  const entries = new Map<string, ExportEntry>();
  const starSpecifiers: string[] = [];
  for (const node of body) {
    if ('exportKind' in node && node.exportKind === 'type') continue;
    if (node.type === 'ExportAllDeclaration') starSpecifiers.push(node.source.value);
    if (node.type === 'ExportDefaultDeclaration') entries.set('default', { name: DEFAULT_EXPORT });
    if (node.type !== 'ExportNamedDeclaration') continue;
    for (const name of getBoundNames(node.declaration)) entries.set(name, { name });
    for (const specifier of node.specifiers) {
      const name = specifier.type === 'ExportSpecifier' ? getName(specifier.local) : '*';
      entries.set(getName(specifier.exported), { name, specifier: node.source?.value });
    }
  }
  return { isEsModule: body.some(({ type }) => type.startsWith('Export')), entries, starSpecifiers };
});

/** The modules of one run. A module is read and evaluated only when one of its exports is used. */
export class Modules {
  private readonly evaluator: Evaluator;
  private readonly resolver: ModuleResolver;
  private readonly scopes = new Map<SourceText, Scope>();
  private readonly dataValues = new Map<SourceText, Value>();
  readonly packages = new Map<string, Value>();

  constructor(evaluator: Evaluator, resolver: ModuleResolver) {
    this.evaluator = evaluator;
    this.resolver = resolver;
  }

  /** Undefined if `file` has no such export. */
  findExport(
    file: SourceText,
    name: string,
    site: SourceSpan,
    visited = new Set<SourceText>(),
  ): { readonly value: Slot } | undefined {
    const { evaluator } = this;
    if (visited.size === visited.add(file).size) return undefined;
    const program = parseScript(file);
    if (program.type !== 'Program' || !getExportTable(program).isEsModule) {
      const exported = this.getCommonJsExports(file);
      const value = name === 'default' ? exported : getProperty(evaluator, exported, name, site);
      return value === undefined ? undefined : { value };
    }
    const { entries, starSpecifiers } = getExportTable(program);
    const entry = entries.get(name);
    if (entry?.specifier !== undefined)
      return { value: this.importName(entry.specifier, entry.name, file.uri, site) };
    if (entry) {
      const binding = this.evaluateModule(file, program).bindings.get(entry.name);
      if (!binding) return { value: evaluator.createUnknown(site) };
      return { value: binding.taint ?? (binding.imported ? binding.imported.read(site) : binding.value) };
    }
    let packageExport: { readonly value: Slot } | undefined;
    for (const specifier of name === 'default' ? [] : starSpecifiers) {
      const target = this.resolver.findFile(specifier, file.uri);
      const found = target && evaluator.runNested(() => this.findExport(target, name, site, visited));
      if (found) return found;
      if (!target) packageExport = { value: this.importName(specifier, name, file.uri, site) };
    }
    return packageExport;
  }

  /** @param name An export, or `*` for the namespace object. */
  importName(specifier: string, name: string, importerUri: string, site: SourceSpan): Slot {
    const { evaluator, resolver } = this;
    const path = specifier.replace(/\?raw$/, '');
    const modelled = getOrCreate(this.packages, specifier, () => resolver.findPackage(specifier, site));
    const file = modelled ? undefined : resolver.findFile(path, importerUri);
    if (!file) {
      const exports = modelled ?? this.getUnknownModule(specifier, site);
      return name === '*' ? exports : getProperty(evaluator, exports, name, site);
    }
    if (path !== specifier) return new StringValue([createLiteral(file.text, file.uri, 0)]);
    const getExport = (key: string, keySite: SourceSpan): Slot => {
      const found = evaluator.runNested(() => this.findExport(file, key, keySite));
      if (found) return found.value;
      return evaluator.createUnknown(
        keySite,
        t('{0} has no export {1}.', formatCodeSpan(specifier), formatCodeSpan(key)),
      );
    };
    if (name !== '*') return getExport(name, site);
    const namespace = createPlatformObject(evaluator, site, {}, (key, keySite) =>
      evaluator.force(getExport(key, keySite)),
    );
    namespace.getModuleValues = () =>
      [...(this.scopes.get(file)?.bindings.values() ?? [])].map(({ value }) => value);
    return namespace;
  }

  /** Runs the top-level statements of `file`, once. */
  evaluateModule(file: SourceText, program: ast.Program): Scope {
    const { evaluator } = this;
    const known = this.scopes.get(file);
    if (known) return known;
    const scope = this.createCommonJsScope(file).createChild();
    this.scopes.set(file, scope);
    runWithFlags(evaluator, { isSpeculating: false, isInTryBlock: false, isAwaited: false }, () => {
      for (const node of program.body)
        if (node.type === 'ImportDeclaration') this.declareImports(node, scope);
      tryModelled(
        () => void executeBody(evaluator, program, scope),
        (cause) => {
          for (const binding of [...scope.bindings.values(), ...(scope.parent?.bindings.values() ?? [])])
            binding.taint ??= evaluator.deriveUnknown(cause, scope.getSite(program));
        },
      );
    });
    this.taintRuntimeSettings(program, scope);
    return scope;
  }

  /** An exported variable that an exported async function writes is loaded at run time, perhaps by another module. */
  private taintRuntimeSettings(program: ast.Program, scope: Scope): void {
    const { entries } = getExportTable(program);
    for (const node of program.body.map(getDeclaration)) {
      if (node?.type !== 'FunctionDeclaration' || !node.async || !entries.has(node.id?.name ?? '')) continue;
      for (const { name, usage } of summarizeReferences(node).references) {
        const binding = entries.has(name) ? scope.bindings.get(name) : undefined;
        if (binding && (usage === 'assign' || usage === 'append'))
          binding.taint ??= this.evaluator.createUnknown(
            scope.getSite(node.id ?? node),
            t('{0} may change this value at run time.', formatCodeSpan(node.id?.name ?? '')),
          );
      }
    }
  }

  private getUnknownModule(specifier: string, site: SourceSpan): Unknown {
    const name = formatCodeSpan(specifier);
    return getOrCreate(this.packages, `unknown:${specifier}`, () =>
      this.evaluator.createUnknown(
        site,
        isRelativeSpecifier(specifier)
          ? t('The imported file {0} was not found in the project.', name)
          : t('The value comes from {0}, which is not a file of the project.', name),
      ),
    ) as Unknown;
  }

  /** The value of `module.exports`, or of a JSON file. */
  private getCommonJsExports(file: SourceText): Value {
    const { evaluator } = this;
    const root = parseScript(file);
    if (root.type === 'ParseFailure') {
      const start = Math.min(root.offset, Math.max(file.text.length - 1, 0));
      const site = { uri: file.uri, start, end: Math.min(start + 1, file.text.length) };
      return new Unknown(createHole(getFileName(file), site, root.reason));
    }
    if (root.type !== 'Program')
      return getOrCreate(this.dataValues, file, () => evaluator.evaluate(root, new Scope(file)));
    const scope = this.evaluateModule(file, root);
    const binding = scope.parent?.bindings.get('module');
    return (
      binding?.taint ?? getProperty(evaluator, evaluator.force(binding?.value), 'exports', scope.getSite({}))
    );
  }

  private createCommonJsScope(file: SourceText): Scope {
    const { evaluator } = this;
    const scope = new Scope(file);
    const site = scope.getSite({});
    const exports = new ObjectValue(site);
    const requireModule = new FunctionValue(site, ([argument], callSite) => {
      const specifier = requireText(evaluator, argument, callSite);
      const target = this.resolver.findPackage(specifier, callSite)
        ? undefined
        : this.resolver.findFile(specifier, file.uri);
      const root = target && parseScript(target);
      return target && (root?.type !== 'Program' || !getExportTable(root).isEsModule)
        ? this.getCommonJsExports(target)
        : evaluator.force(this.importName(specifier, '*', file.uri, callSite));
    });
    scope.bindings.set('exports', { value: exports });
    scope.bindings.set('module', { value: new ObjectValue(site).setProperty('exports', exports) });
    scope.bindings.set('require', { value: requireModule });
    return scope;
  }

  private declareImports(node: ast.ImportDeclaration, scope: Scope): void {
    const specifier = node.source.value;
    const { uri } = scope.file;
    if (node.importKind === 'type') return;
    // An import without names exists for its side effects.
    if (node.specifiers.length === 0 && !/\.(?:s?css|sass|less)$/.test(specifier)) {
      const file = this.resolver.findFile(specifier, uri);
      const program = file && parseScript(file);
      if (file && program?.type === 'Program')
        this.evaluator.runNested(() => this.evaluateModule(file, program));
    }
    for (const item of node.specifiers) {
      this.evaluator.consumeSteps();
      const name =
        item.type === 'ImportSpecifier'
          ? getName(item.imported)
          : item.type === 'ImportDefaultSpecifier'
            ? 'default'
            : '*';
      scope.bindings.set(item.local.name, {
        value: undefined,
        imported: {
          isLoaded: () => this.resolver.isFileLoaded(specifier, uri),
          read: (site) => this.importName(specifier, name, uri, site),
        },
      });
    }
  }
}
