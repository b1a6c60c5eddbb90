import type { JSXOpeningElement, Node, Program } from '@babel/types';
import type { Span } from '../../base/span.ts';
import type { Attribute, Element } from '../page.ts';
import { findComponentTags } from './components.ts';
import { parseHtmlElements } from './html.ts';

/** Also matches the misspellings that the checks report. */
const POSSIBLE_DIRECTIVE = /<meta\s[^<]{0,500}?(?:rob|bot|google|yandex|spider|slurp|index|follow)/i;

/** Components that render their children only sometimes. */
const CONTROL_COMPONENT =
  /^(?:If|Then|Else(?:If)?|When|Unless|Otherwise|Show|Match|Case|Default|Route|Signed(?:In|Out))$/;

/** A self-closing meta element with no quote or comment before it on its line. */
const UNQUOTED_META = /<meta\s(?<!(?:["'`*]|\/\/)[^\n]{0,200}<meta\s)[^<]{0,2000}?\/>/gi;

/** False for almost every script, which then needs no parser. */
export function mayHoldJsxDirective(text: string): boolean {
  return POSSIBLE_DIRECTIVE.test(text);
}

/** The elements of a script with one of `names`, in text order. Those that its default export always renders have branch 0. */
export function findJsxElements(program: Program, text: string, names = ['meta', 'Meta']): Element[] {
  const elements: Element[] = [];
  const renderedRoot = findRenderedRoot(program);
  const pending: { node: Node; branch: number }[] = [{ node: program, branch: -1 }];
  for (let next; (next = pending.pop());) {
    const { node } = next;
    const branch = node === renderedRoot ? 0 : next.branch;
    const name = node.type === 'JSXElement' ? getText(text, node.openingElement.name) : undefined;
    if (node.type === 'JSXElement' && names.includes(name ?? ''))
      elements.push(createElement(node.openingElement, text, branch));
    const rendersChildren =
      node.type === 'JSXFragment' || (name !== undefined && !CONTROL_COMPONENT.test(name));
    for (const child of (Object.values(node) as unknown[]).flat().filter(isNode)) {
      const scope = name === undefined ? child : node;
      pending.push({ node: child, branch: rendersChildren ? branch : -2 - getSpan(scope).start });
    }
  }
  return elements.sort((a, b) => a.start - b.start);
}

/** For a script without a syntax tree, as while it is being typed. No element is sure to be rendered. */
export function* guessJsxElements(text: string): Generator<Element> {
  let markup = '';
  for (const { 0: element, index } of text.matchAll(UNQUOTED_META)) markup = markup.padEnd(index) + element;
  for (const element of parseHtmlElements(markup, findComponentTags(markup), true))
    yield { ...element, branch: -1 - element.start };
}

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'type' in value;
}

function getSpan({ start, end }: Node): Span {
  return { start: start ?? 0, end: end ?? 0 };
}

function getText(text: string, node: Node): string {
  return text.slice(node.start ?? 0, node.end ?? 0);
}

/** The expression that the default export returns, if it returns no other. */
function findRenderedRoot({ body }: Program): Node | undefined {
  const declarations = body.map((node) =>
    node.type === 'ExportNamedDeclaration' ? (node.declaration ?? node) : node,
  );
  const findDeclaration = (name: string): Node | null | undefined => {
    const found = declarations
      .flatMap((node): Node[] => (node.type === 'VariableDeclaration' ? node.declarations : [node]))
      .find((node) => 'id' in node && node.id?.type === 'Identifier' && node.id.name === name);
    return found?.type === 'VariableDeclarator' ? found.init : found;
  };
  let node: Node | null | undefined = body.find(
    (statement) => statement.type === 'ExportDefaultDeclaration',
  )?.declaration;
  // A higher-order component, such as `appWithTranslation(App)`, renders its argument.
  while (node?.type === 'CallExpression') node = node.arguments[0];
  if (node?.type === 'Identifier') node = findDeclaration(node.name);
  if (node?.type === 'ClassDeclaration')
    node = node.body.body.find(
      (member) =>
        member.type === 'ClassMethod' && member.key.type === 'Identifier' && member.key.name === 'render',
    );
  if (!node || !('params' in node) || !('body' in node)) return undefined;
  if (node.body.type !== 'BlockStatement') return node.body;
  const statement = node.body.body.find(mayReturn);
  return statement?.type === 'ReturnStatement' ? (statement.argument ?? undefined) : undefined;
}

function mayReturn(node: Node): boolean {
  const pending = [node];
  for (let next; (next = pending.pop());) {
    if (next.type === 'ReturnStatement') return true;
    if (/Statement$|^SwitchCase$|^CatchClause$/.test(next.type))
      for (const child of (Object.values(next) as unknown[]).flat().filter(isNode)) pending.push(child);
  }
  return false;
}

function createElement(element: JSXOpeningElement, text: string, branch: number): Element {
  const attributes = element.attributes.map((attribute): Attribute => {
    const isSpread = attribute.type === 'JSXSpreadAttribute';
    const nameSpan = getSpan(isSpread ? attribute : attribute.name);
    const valueNode = isSpread ? attribute : attribute.value;
    const inner = valueNode?.type === 'JSXExpressionContainer' ? valueNode.expression : valueNode;
    const isString =
      inner?.type === 'StringLiteral' ||
      (inner?.type === 'TemplateLiteral' && inner.expressions.length === 0);
    const outer = valueNode
      ? getSpan(isString ? inner : valueNode)
      : { start: nameSpan.end, end: nameSpan.end };
    const [start, end] = [outer.start + Number(isString), outer.end - Number(isString)];
    return {
      ...getSpan(attribute),
      name: text.slice(nameSpan.start, nameSpan.end).toLowerCase(),
      nameSpan,
      value: { start, end, text: text.slice(start, end) },
      isComputed: Boolean(valueNode) && !isString,
    };
  });
  return { name: 'meta', ...getSpan(element), attributes, branch };
}
