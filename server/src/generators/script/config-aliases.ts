// The import aliases of Vite, SvelteKit, Astro and Nuxt. They are read from the syntax tree, since their values call `path`.
import type { Node } from '@babel/types';
import type { SourceText } from '../context.ts';
import { parseScript } from './parse.ts';

export const ALIAS_CONFIG_FILE = /\/(?:vite|svelte|astro|nuxt)\.config\.[cm]?[jt]s$/;

const ALIAS_KEY_PATH = /^(?:(?:vite\.)?resolve\.|kit\.)?alias$/;
const CONDITIONAL_NODE = /^(?:ConditionalExpression|LogicalExpression|IfStatement|SwitchStatement)$/;
/** Expressions for the directory of the configuration. */
const CONFIG_DIRECTORY = /^(?:__dirname|import\.meta\.(?:url|dirname)|process\.cwd\(\))$/;
const PATH_FUNCTION = /^(?:(?:path\.)?(?:resolve|join)|fileURLToPath|URL)$/;

/** The unconditional aliases of `file` in the form of tsconfig's `paths`, relative to its directory. */
export function readConfigAliases(file: SourceText): Record<string, string> {
  const root = file.text.includes('alias') ? parseScript(file) : undefined;
  const table = new Map<string, string>();
  const addAlias = (name: string | undefined, value: Node | undefined): void => {
    const path = value && findPath(file, value)?.replace(/\/\*?$/, '');
    if (name === undefined || path === undefined) return;
    const prefix = name.replace(/\/\*?$/, '');
    table.set(prefix, path).set(`${prefix}/*`, `${path}/*`);
  };
  const pending: [Node, string[]][] = root?.type === 'Program' ? [[root, []]] : [];
  for (const [node, keys] of pending) {
    if (CONDITIONAL_NODE.test(node.type)) continue;
    if (!ALIAS_KEY_PATH.test(keys.join('.'))) {
      const childKeys =
        node.type === 'ObjectProperty' ? [...keys.slice(0, 4), findName(node.key) ?? ''] : keys;
      for (const child of (Object.values(node) as unknown[]).flat())
        if (typeof child === 'object' && child !== null && 'type' in child)
          pending.push([child as Node, childKeys]);
    } else if (node.type === 'ArrayExpression') {
      for (const entry of node.elements.map(getProperties)) {
        const name = entry.get('find');
        addAlias(name?.type === 'StringLiteral' ? name.value : undefined, entry.get('replacement'));
      }
    } else for (const [name, value] of getProperties(node)) addAlias(name, value);
  }
  return Object.fromEntries(table);
}

function findName(key: Node): string | undefined {
  return key.type === 'Identifier' ? key.name : key.type === 'StringLiteral' ? key.value : undefined;
}

function getProperties(node: Node | null): Map<string | undefined, Node> {
  const properties = node?.type === 'ObjectExpression' ? node.properties : [];
  return new Map(
    properties.flatMap((item) =>
      item.type === 'ObjectProperty' && !item.computed ? [[findName(item.key), item.value]] : [],
    ),
  );
}

/** Vite resolves a leading slash against the root of the project. */
function findPath(file: SourceText, node: Node): string | undefined {
  const getCode = ({ start, end }: Node): string => file.text.slice(start ?? 0, end ?? 0);
  if (node.type === 'StringLiteral') return node.value.replace(/^\//, './');
  if (CONFIG_DIRECTORY.test(getCode(node))) return '.';
  if (node.type === 'MemberExpression' && findName(node.property) === 'pathname')
    return findPath(file, node.object);
  if (
    (node.type !== 'CallExpression' && node.type !== 'NewExpression') ||
    !PATH_FUNCTION.test(getCode(node.callee))
  )
    return undefined;
  const parts = node.arguments.map((argument) => findPath(file, argument));
  return parts.includes(undefined) ? undefined : parts.filter((part) => part !== '.').join('/') || '.';
}
