import { t } from '../../base/message.ts';
import { createComputed, createHole, joinSegments, type Segment, type SourceSpan } from '../mapped-text.ts';

export interface Text {
  readonly kind: 'text';
  readonly segments: readonly Segment[];
}

/** A list, or a dictionary if it has `keys`. */
export interface Collection {
  readonly kind: 'collection';
  readonly items: readonly Value[];
  readonly keys?: readonly Value[];
  /** `keys` is incomplete, so a key that is not among them has an unknown value. */
  readonly hasOtherKeys?: true;
}

/** A value that the application supplies. */
export interface Unknown {
  readonly kind: 'unknown';
  /** Equal names mean equal values. For an environment variable it is the name of that. */
  readonly name: string;
  /** What causes it. For an item of an unknown collection, that is the collection. */
  readonly source: SourceSpan;
  /** For an item of an unknown collection, the name of that. */
  readonly collectionName?: string | undefined;
  /** Set for a dictionary of the site's settings. */
  readonly isTruthy?: boolean;
  /** The `b` of `a ?? b` or `a || b`. Only a test decides between them, since the printed text is unknown either way. */
  readonly fallback?: { readonly value: Value; readonly replacesFalsy: boolean };
}

export type Value = Text | Collection | Unknown | boolean | number | null;

/** Shopify prints each of these objects on a line of its own. */
const SHOPIFY_GROUPS = 'robots.default_groups';

export function isKind<Kind extends 'text' | 'collection' | 'unknown'>(
  value: Value | undefined,
  kind: Kind,
): value is Extract<Value, { kind: Kind }> {
  return typeof value === 'object' && value?.kind === kind;
}

export function createText(text: string, source: SourceSpan): Text {
  return { kind: 'text', segments: [createComputed(text, source)] };
}

/** Undefined unless `value` is text without a hole, or a number. */
export function findString(value: Value | undefined): string | undefined {
  if (typeof value === 'number') return String(value);
  const isKnown = isKind(value, 'text') && value.segments.every(({ kind }) => kind !== 'hole');
  return isKnown ? joinSegments(value.segments) : undefined;
}

export function hasHole(value: Value): boolean {
  if (isKind(value, 'collection'))
    return value.items.some((item) => isKind(item, 'collection') || hasHole(item));
  return isKind(value, 'unknown') || (isKind(value, 'text') && findString(value) === undefined);
}

export function getItems(value: Value): readonly Value[] {
  return isKind(value, 'collection') ? value.items : [value];
}

/** `value` as code, for the name of an unknown value that derives from it. */
export function formatValue(value: Value): string {
  if (typeof value !== 'object' || value === null) return String(value);
  if (value.kind === 'unknown')
    return value.fallback ? `(${value.name} ?? ${formatValue(value.fallback.value)})` : value.name;
  if (value.kind === 'text') return JSON.stringify(joinSegments(value.segments));
  return `[${value.items.map((item) => (isKind(item, 'collection') ? '…' : formatValue(item))).join(', ')}]`;
}

/** What printing `value` gives. Engines differ in how they print collections and booleans, so those are holes. */
export function toSegments(value: Value, source: SourceSpan): readonly Segment[] {
  if (value === null) return [];
  if (typeof value === 'number') return [createComputed(String(value), source)];
  if (isKind(value, 'text')) return value.segments;
  const unknown = isKind(value, 'unknown') ? value : undefined;
  if (unknown?.collectionName !== SHOPIFY_GROUPS) {
    const reason = t('Its value is known only when the template is rendered.');
    return [createHole(unknown?.name ?? formatValue(value), unknown?.source ?? source, reason)];
  }
  const hole = createHole(
    SHOPIFY_GROUPS,
    unknown.source,
    t('Shopify supplies these rules, and changes them.'),
  );
  if (/\.(?:value|directive)$/.test(unknown.name)) return [hole];
  return [createComputed('\n', source), hole, createComputed('\n', source)];
}
