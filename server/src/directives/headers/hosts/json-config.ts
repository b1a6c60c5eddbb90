import { findNodeAtLocation, type Node, type ParseError } from 'jsonc-parser';
import { findPartitionPoint } from '../../../base/collections.ts';
import { InputError } from '../../../base/input-error.ts';
import { parseJsonTree } from '../../../base/json.ts';
import { t } from '../../../base/message.ts';
import type { AppliedTag } from '../../indexability.ts';
import type { JsonFile } from '../syntax/json.ts';
import { getAppliedTags } from './host-model.ts';

/** @throws InputError if `text` is not JSON. */
export function parseJsonConfig(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseJsonTree(text.replace(/^\uFEFF/, ' '), errors);
  const [error] = errors;
  if (root && !error) return root;
  throw new InputError(
    t('It has a syntax error on line {0}.', text.slice(0, error?.offset ?? 0).split('\n').length),
  );
}

export function findProperty(node: Node | undefined, key: string): Node | undefined {
  return node && findNodeAtLocation(node, [key]);
}

export function findString(node: Node | undefined, key: string): string | undefined {
  const value: unknown = findProperty(node, key)?.value;
  return typeof value === 'string' ? value : undefined;
}

export function getItems(node: Node | undefined, key: string): Node[] {
  const list = findProperty(node, key);
  return list?.type === 'array' ? (list.children ?? []) : [];
}

/** The header that `rule` sets. Of several with one name, the last wins. */
export function getRuleTags({ headers }: JsonFile, rule: Node): AppliedTag[] {
  const findIndex = (offset: number): number => findPartitionPoint(headers, ({ start }) => start < offset);
  return getAppliedTags(headers.slice(findIndex(rule.offset), findIndex(rule.offset + rule.length))).slice(
    -1,
  );
}
