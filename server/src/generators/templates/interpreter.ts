import { t } from '../../base/message.ts';
import { createComputed, createHole, joinSegments, type Segment } from '../mapped-text.ts';
import type { Oracle } from '../oracle.ts';
import { ExpressionEvaluator, type TemplateContext } from './expression-evaluator.ts';
import type { Block, Statement } from './syntax-tree.ts';
import {
  createText,
  findString,
  formatValue,
  hasHole,
  isKind,
  toSegments,
  type Unknown,
  type Value,
} from './values.ts';

/** How a sequence of statements ended, if not at its end. */
type Jump = 'break' | 'continue' | 'exit' | undefined;

/** A line whose group is certain. It matches up to the first line that is a hole or names an unknown crawler. */
const LITERAL_RULE = /^[ \t]*(?:allow|disallow|user-agent)[ \t]*:(?!.*\{\{)/im;
const UNKNOWN_GROUP = /^[ \t]*(?:user-agent[ \t]*:.*?)?\{\{/im;

const MAX_SHOWN_CODE_LENGTH = 100;

/** The variables that describe the iteration, in Jinja, Liquid and Django, and Blade. */
const LOOP_VARIABLES = ['loop', 'forloop', '$loop'];

/** Runs a template once, under the answers of one oracle. */
export class TemplateInterpreter {
  private readonly context: TemplateContext;
  private readonly evaluator: ExpressionEvaluator;
  private readonly oracle: Oracle;
  private output: Segment[] = [];
  /** For each open scope, the values that its local variables hide. */
  private readonly scopes: Map<string, Value | undefined>[] = [];

  constructor(context: TemplateContext, oracle: Oracle) {
    this.context = context;
    this.oracle = oracle;
    this.evaluator = new ExpressionEvaluator(context, oracle);
  }

  render(statements: readonly Statement[]): Segment[] {
    const outerOutput = this.output;
    const output = (this.output = []);
    this.runAll(statements);
    this.output = outerOutput;
    return output;
  }

  private runAll(statements: readonly Statement[]): Jump {
    for (const statement of statements) {
      const jump = this.run(statement);
      if (jump) return jump;
    }
    return undefined;
  }

  private run(statement: Statement): Jump {
    const { evaluator } = this;
    switch (statement.type) {
      case 'output': {
        const segments = toSegments(
          evaluator.resolve(evaluator.evaluate(statement.value)),
          evaluator.getSourceSpan(statement.value),
        );
        evaluator.consumeValue({ kind: 'text', segments }, statement.value);
        for (const segment of segments) this.output.push(segment);
        return undefined;
      }
      case 'assign':
        return this.assign(statement.name, evaluator.evaluate(statement.value), statement.isLocal);
      case 'capture':
        return this.assign(
          statement.name,
          { kind: 'text', segments: this.render(statement.body) },
          statement.isLocal,
        );
      case 'unsupported': {
        const source = evaluator.getSourceSpan(statement);
        const code = this.context.source.text
          .slice(source.start, Math.min(source.end, source.start + MAX_SHOWN_CODE_LENGTH))
          .replace(/^\W+|[\s%>-]+$/g, '');
        const hole = createHole(
          code,
          source,
          t('This statement is not evaluated, and it may print any rules.'),
        );
        evaluator.consumeSteps(3, statement);
        this.output.push(createComputed('\n', source), hole, createComputed('\n', source));
        return undefined;
      }
      case 'if':
        return this.runIf(statement);
      case 'scope':
        return this.runWithBlockVariables(statement, () => this.runInScope(() => this.runIf(statement)));
      case 'loop':
        return this.runWithBlockVariables(statement, () => this.runInScope(() => this.runLoop(statement)));
      default:
        return statement.type;
    }
  }

  /** Iterates over a chain of `else if`, which may be longer than the nesting limit. */
  private runIf(block: Block): Jump {
    while (!this.evaluator.isTruthy(this.evaluator.evaluate(block.subject))) {
      const [next, other] = block.elseBody;
      if (next?.type !== 'if' || other) return this.runAll(block.elseBody);
      block = next;
    }
    return this.runAll(block.body);
  }

  private runLoop(block: Block): Jump {
    const { evaluator } = this;
    const collection = evaluator.evaluate(block.subject);
    if (collection === null) return this.runAll(block.elseBody);
    if (isKind(collection, 'collection')) {
      const entries = collection.items.map((item, index) => [item, collection.keys?.[index] ?? index]);
      // Go iterates over a map in the order of its keys.
      if (collection.keys && this.context.syntax === 'go')
        entries.sort(([, a], [, b]) => ((findString(a) ?? '') < (findString(b) ?? '') ? -1 : 1));
      const selected = entries.filter((entry) => this.matchesFilter(block, entry));
      return selected.length > 0 ? this.runIterations(block, selected) : this.runAll(block.elseBody);
    }
    const name = formatValue(collection);
    const cause: Unknown = isKind(collection, 'unknown')
      ? collection
      : { kind: 'unknown', name, source: evaluator.getSourceSpan(block.subject) };
    if (block.elseBody.length > 0 && !evaluator.isTruthy(cause)) return this.runAll(block.elseBody);

    // One iteration with holes stands for any number of them, none included, unless it has an effect without a hole.
    const collectionName = cause.collectionName ?? name;
    const entry = [`${name}[i]`, `${name}[i].key`].map((itemName) => ({
      ...cause,
      name: itemName,
      collectionName,
    }));
    if (!this.matchesFilter(block, entry)) return this.runAll(block.elseBody);
    const start = this.output.length;
    const oldVariables = new Map(evaluator.variables);
    evaluator.consumeSteps(oldVariables.size, block.subject);
    const jump = this.runIterations(block, [entry], { ...cause, name: `${name}.loop` });
    const text = joinSegments(this.output.slice(start));
    const hasKnownEffect =
      jump === 'exit' ||
      LITERAL_RULE.test(text.slice(0, UNKNOWN_GROUP.exec(text)?.index)) ||
      evaluator.variables
        .entries()
        .some(([key, value]) => value !== oldVariables.get(key) && !hasHole(value));
    if (!hasKnownEffect || cause.collectionName || evaluator.isTruthy(cause)) return jump;
    this.output.length = start;
    evaluator.variables = oldVariables;
    return undefined;
  }

  private matchesFilter({ filter, names }: Block, entry: readonly Value[]): boolean {
    if (!filter) return true;
    return this.runInScope(() => {
      this.assignEntry(names, entry);
      return this.evaluator.isTruthy(this.evaluator.evaluate(filter));
    });
  }

  /** @param unknownLoop The value of `LOOP_VARIABLES`, if the number of iterations is unknown. */
  private runIterations(
    { names, body, subject }: Block,
    entries: readonly (readonly Value[])[],
    unknownLoop?: Unknown,
  ): Jump {
    const keys = ['first', 'last', 'index0', 'index', 'counter', 'length'].map((key) =>
      createText(key, this.evaluator.getSourceSpan(subject)),
    );
    for (const [index, entry] of entries.entries()) {
      this.evaluator.consumeSteps(1, subject);
      const jump = this.runInScope(() => {
        // Only Blade's `index` starts at 0.
        const position = this.context.syntax === 'php' ? index : index + 1;
        const items = [index === 0, index === entries.length - 1, index, position, position, entries.length];
        for (const name of LOOP_VARIABLES)
          this.assign(name, unknownLoop ?? { kind: 'collection', keys, items, hasOtherKeys: true }, true);
        this.assignEntry(names, entry);
        return this.runAll(body);
      });
      if (jump === 'exit') return jump;
      if (jump === 'break') break;
    }
    return undefined;
  }

  private assignEntry(names: readonly string[], entry: readonly Value[]): void {
    for (const [index, name] of names.entries()) this.assign(name, entry[index] ?? null, true);
  }

  private assign(name: string, value: Value, isLocal = false): undefined {
    const { variables } = this.evaluator;
    const scope = isLocal ? this.scopes.at(-1) : undefined;
    if (scope && !scope.has(name)) scope.set(name, variables.get(name));
    variables.set(name, value);
  }

  /**
   * In Twig and Nunjucks, the variables that a loop creates end with the loop, and all assignments in a `block` or
   * a `with` end with that.
   */
  private runWithBlockVariables(block: Block, run: () => Jump): Jump {
    const { evaluator } = this;
    const { syntax } = this.context;
    if (syntax !== 'twig' && syntax !== 'nunjucks') return run();
    const outerVariables = new Map(evaluator.variables);
    evaluator.consumeSteps(outerVariables.size, block.subject);
    const jump = run();
    for (const name of evaluator.variables.keys()) {
      // Twig also assigns to a variable that the application supplies.
      const isOuter =
        outerVariables.has(name) || (syntax === 'twig' && this.oracle.findValue(name) !== undefined);
      if (!isOuter || block.type === 'scope')
        restoreVariable(evaluator.variables, name, outerVariables.get(name));
    }
    return jump;
  }

  private runInScope<Result>(run: () => Result): Result {
    this.scopes.push(new Map());
    const result = run();
    const { variables } = this.evaluator;
    for (const [name, value] of this.scopes.pop() ?? []) restoreVariable(variables, name, value);
    return result;
  }
}

function restoreVariable(variables: Map<string, Value>, name: string, value: Value | undefined): void {
  if (value === undefined) variables.delete(name);
  else variables.set(name, value);
}
