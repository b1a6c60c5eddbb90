import { t } from '../../base/message.ts';
import type { Span } from '../../base/span.ts';
import type { SourceText } from '../context.ts';
import type { SourceSpan } from '../mapped-text.ts';
import type { Oracle } from '../oracle.ts';
import { assertOutputLength } from '../variants.ts';
import { ConditionEvaluator } from './condition-evaluator.ts';
import { evaluateStageFlag, findVariableName } from './environment-names.ts';
import { findTemplateFunction } from './functions.ts';
import { convertSetting, findSetting, isDictionary, type SiteSettings } from './setting-values.ts';
import { assertNestingDepth, TemplateError, type Call, type Expression } from './syntax-tree.ts';
import {
  createText,
  findString,
  formatValue,
  isKind,
  toSegments,
  type Unknown,
  type Value,
} from './values.ts';
import type { CodeSyntax } from './scanner.ts';

/** For all variants of a template together. Copying a segment or an item is a step too. */
export const MAX_TEMPLATE_STEP_COUNT = 500_000;

const MAX_NAME_LENGTH = 200;

const MUTATING_METHOD =
  /^(?:push|pop|shift|unshift|append|prepend|concat|extend|insert|remove|delete\w*|clear|update|setdefault|splice|\w+!)$/;
const MUTATING_FUNCTION = /^array_(?:push|pop|shift|unshift|splice)$/;
const DICTIONARY_METHOD = /^(?:(?:iter)?(?:items|keys|values)|copy|size|first|last)$/;

/** What the runs of one template share. */
export interface TemplateContext {
  readonly source: SourceText;
  readonly syntax: CodeSyntax;
  readonly settings: SiteSettings | undefined;
  stepCount: number;
}

/** Evaluates the expressions of one run. */
export class ExpressionEvaluator extends ConditionEvaluator {
  variables = new Map<string, Value>();
  private readonly context: TemplateContext;
  private depth = 0;

  constructor(context: TemplateContext, oracle: Oracle) {
    super(context.syntax, oracle);
    this.context = context;
  }

  consumeSteps(count: number, span: Span): void {
    if ((this.context.stepCount += count) > MAX_TEMPLATE_STEP_COUNT)
      throw new TemplateError(
        t('The evaluation exceeds the limit of {0} steps.', MAX_TEMPLATE_STEP_COUNT),
        span,
      );
  }

  getSourceSpan({ start, end }: Span): SourceSpan {
    return { uri: this.context.source.uri, start, end };
  }

  evaluate(expression: Expression): Value {
    this.consumeSteps(1, expression);
    switch (expression.type) {
      case 'constant':
        return expression.value;
      case 'text':
        return { kind: 'text', segments: expression.segments };
      case 'unparsed':
        return this.createUnknown(
          this.context.source.text.slice(expression.start, expression.end),
          expression,
        );
      case 'variable': {
        const value = this.variables.get(expression.name);
        if (value !== undefined) return value;
        return expression.name === 'PHP_EOL'
          ? createText('\n', this.getSourceSpan(expression))
          : this.createUnknown(expression.name, expression);
      }
      case 'call': {
        assertNestingDepth(++this.depth / 2, expression);
        const value = this.evaluateCall(expression);
        this.depth--;
        this.consumeValue(value, expression);
        return value;
      }
    }
  }

  /** Charges for the size of `value`, so that a template that doubles a value in a loop meets a limit. */
  consumeValue(value: Value, span: Span): void {
    if (isKind(value, 'collection')) {
      this.consumeSteps(value.items.length, span);
      for (const item of value.items.concat(value.keys ?? []))
        if (isKind(item, 'text')) this.consumeValue(item, span);
    }
    if (!isKind(value, 'text')) return;
    const length = value.segments.reduce((sum, { text }) => sum + text.length, 0);
    assertOutputLength(length);
    this.consumeSteps(value.segments.length + (length >> 6), span);
  }

  private evaluateCall(call: Call): Value {
    const [first, second, third] = call.args;
    if (first && second && !call.isMember) {
      if (call.name === 'cond' && third)
        return this.evaluate(this.isTruthy(this.evaluate(first)) ? second : third);
      if (call.name === 'and') return call.args.every((operand) => this.isTruthy(this.evaluate(operand)));
      if (/^(?:or|default|\?\?)$/.test(call.name)) return this.evaluateFallback(call);
    }
    const args = call.args.map((argument) => this.evaluate(argument));
    for (const value of args) this.consumeValue(value, call);
    const source = this.getSourceSpan(call);
    const [receiver = null] = args;
    const rootName = findRootVariable(first);
    if (
      rootName !== undefined &&
      isKind(receiver, 'collection') &&
      (call.isMember ? MUTATING_METHOD : MUTATING_FUNCTION).test(call.name)
    ) {
      this.variables.delete(rootName);
      return this.createUnknown(formatCall(call, args), call);
    }
    const property = call.isMember && args.length === 1 ? this.findProperty(receiver, call) : undefined;
    if (property !== undefined) return property;
    // In PHP this is the union by keys, or a sum of numbers.
    if (call.name === '+' && this.context.syntax === 'php')
      return this.createUnknown(formatCall(call, args), call);
    const test = this.evaluateTest(call.name, args);
    if (test !== undefined) return test;
    // A property of an unknown object may have the name of a function, as `page.index`.
    const isOpaque =
      call.isMember &&
      isKind(receiver, 'unknown') &&
      !/^(?:to_s|to_sym|html_safe|items|downcase)$/.test(call.name);
    const operands = args.map((value) => this.resolveOperand(call, value));
    const result = /^(?:relative_url|relURL)$/.test(call.name)
      ? this.evaluateRelativeUrl(call, receiver)
      : isOpaque
        ? undefined
        : findTemplateFunction(call.name, this.context.syntax)?.(operands, source);
    if (result !== undefined) return result;
    // `env('NAME', fallback)` and `ENV.fetch('NAME', fallback)`.
    const fallback = args[call.isMember ? 2 : 1];
    if (fallback !== undefined && /^(?:env|fetch|config)$/.test(call.name)) {
      const variable = this.createUnknown(formatCall(call, args.slice(0, -1)), call, args);
      if (isKind(variable, 'unknown'))
        return { ...variable, fallback: { value: fallback, replacesFalsy: false } };
    }
    return this.createUnknown(formatCall(call, args), call, args);
  }

  /** Null for a key that the dictionary `receiver` lacks. Undefined if `call` may be that of a method. */
  private findProperty(receiver: Value, call: Call): Value | undefined {
    const source = this.getSourceSpan(call);
    const value = findTemplateFunction('index', this.context.syntax)?.(
      [receiver, createText(call.name, source)],
      source,
    );
    const mayBeMethod = /^(?:ruby|php)$/.test(this.context.syntax) || DICTIONARY_METHOD.test(call.name);
    return value === null && mayBeMethod ? undefined : value;
  }

  /** An unknown value keeps its name where `call` leaves the name of a stage unchanged, so that later tests see it. */
  private resolveOperand({ name, args }: Call, value: Value): Value {
    if (/^(?:list|dict|items|iterate_keys|unpack_pairs)$/.test(name)) return value;
    if (/^(?:upper|upcase|strtoupper)$/.test(name)) return this.resolveStage(value);
    const resolved = this.resolve(value);
    return args.length > 1 || /[^a-z]/.test(findString(resolved) ?? '') ? resolved : value;
  }

  /** `a || b`, `a ?? b` and the filter `default`. */
  private evaluateFallback({ name, args }: Call): Value {
    const { syntax } = this.context;
    // `??` replaces only a missing value. So does `default` in Jinja and Nunjucks, unless its second argument is true.
    const hasFlag = args[2]?.type === 'constant' && args[2].value === true;
    const replacesFalsy =
      name === 'or' || (name === 'default' && (hasFlag || !/^(?:jinja|nunjucks)$/.test(syntax)));
    let value: Value = null;
    for (const [index, operand] of args.entries()) {
      value = this.evaluate(operand);
      const next = name === 'default' && index > 0 ? undefined : args[index + 1];
      if (!next) break;
      const isText = next.type === 'text' || (next.type === 'call' && /^(?:concat|list)$/.test(next.name));
      if (isText && isKind(value, 'unknown') && !value.fallback)
        return { ...value, fallback: { value: this.evaluate(next), replacesFalsy } };
      // `default` keeps false in Hugo, and 0 in Liquid and Twig.
      if (name === 'default' && syntax === 'go' && this.isOneOf(value, [false])) return false;
      if (name === 'default' && value === 0 && /^(?:liquid|twig)$/.test(syntax)) break;
      const isSet = replacesFalsy
        ? this.isTruthy(value, name === 'or' && this.isEmptyTruthy)
        : !this.isOneOf(value, [null]);
      if (isSet) break;
    }
    return value;
  }

  /** Jekyll's `relative_url` and Hugo's `relURL`, which put the base path of the site before `path`. */
  private evaluateRelativeUrl(call: Call, path: Value): Value | undefined {
    const source = this.getSourceSpan(call);
    const text = findString(path);
    if (text === undefined || text.includes('//')) return undefined;
    const isHugo = call.name === 'relURL';
    if (isHugo && text.startsWith('/')) return path;
    const base = isHugo
      ? this.findHugoBasePath(source)
      : this.resolve(this.createUnknown('site.baseurl', call));
    if (base === undefined) return undefined;
    const basePath = findString(base)?.replace(/^\/?/, '/').replace(/\/$/, '');
    const parts = [
      basePath === undefined ? base : createText(basePath, source),
      createText(text.startsWith('/') ? '' : '/', source),
      path,
    ];
    return { kind: 'text', segments: parts.flatMap((part) => toSegments(part, source)) };
  }

  private findHugoBasePath(source: SourceSpan): Value | undefined {
    const baseUrl = this.findSetting('site.BaseURL');
    const url = typeof baseUrl === 'string' ? URL.parse(baseUrl, 'https://example.com') : null;
    return url ? createText(url.pathname, source) : undefined;
  }

  /** `--env` takes precedence over the settings. */
  private findSetting(name: string): unknown {
    const { settings } = this.context;
    return settings && !this.oracle.findValue(name) ? findSetting(settings, name, this.oracle) : undefined;
  }

  /** @param args The operands, of which an item of an unknown collection supplies the source. */
  private createUnknown(fullName: string, span: Span, args: readonly Value[] = []): Value {
    const name = fullName.length > MAX_NAME_LENGTH ? `${fullName.slice(0, 40)}…${span.start}` : fullName;
    const item = args.find(
      (value): value is Unknown => isKind(value, 'unknown') && value.collectionName !== undefined,
    );
    const setting = this.findSetting(name);
    const known = convertSetting(name, setting, this.getSourceSpan(span));
    if (known !== undefined) return known;
    return (
      evaluateStageFlag(name, this.oracle) ?? {
        kind: 'unknown',
        name: findVariableName(name, this.oracle) ?? name,
        source: item?.source ?? this.getSourceSpan(span),
        collectionName: item?.collectionName,
        isTruthy: isDictionary(setting) && Object.keys(setting).length > 0,
      }
    );
  }
}

/** The `a` of `a.b[c]`. */
function findRootVariable(expression: Expression | undefined): string | undefined {
  while (expression?.type === 'call' && (expression.isMember || expression.name === 'index'))
    [expression] = expression.args;
  return expression?.type === 'variable' ? expression.name : undefined;
}

function formatCall({ name, isMember }: Call, args: readonly Value[]): string {
  const [first = '', ...others] = args.map(formatValue);
  if (isMember)
    return `${first === '.' ? '' : first}.${name}${others.length > 0 ? `(${others.join(', ')})` : ''}`;
  if (name === 'index') return `${first}[${others.join('][')}]`;
  return /^\w/.test(name)
    ? `${name}(${[first, ...others].join(', ')})`
    : `${first} ${name} ${others.join('')}`;
}
