// `metadata.robots` and `generateMetadata`, as next/dist/lib/metadata/resolvers/resolve-basics.js resolves them.
import { formatCodeSpan } from '../../base/format-text.ts';
import { concat, t } from '../../base/message.ts';
import { findClosestMatch, normalizeName } from '../../base/spelling.ts';
import type { AppliedTag } from '../../directives/indexability.ts';
import type { GeneratorContext } from '../context.ts';
import { evaluateExport, type Data, type PresentData } from '../script/index.ts';
import {
  createSetting,
  getPropertySpan,
  NO_CHANGE,
  type EmittedValue,
  type HeadChange,
  type HeadSetting,
  type TagFactory,
} from './head.ts';

type ObjectData = Extract<Data, { kind: 'object' }>;

/** Each emits its own name for true, and `no` before it for false. */
const SWITCH_KEYS = ['index', 'follow'];
// prettier-ignore
const KEYS = [
  ...SWITCH_KEYS, 'noarchive', 'nosnippet', 'noimageindex', 'nocache', 'notranslate', 'indexifembedded',
  'nositelinkssearchbox', 'unavailable_after', 'max-video-preview', 'max-image-preview', 'max-snippet',
];
const KEYS_BY_NORMALIZED_NAME = new Map([...KEYS, 'googleBot'].map((key) => [normalizeName(key), key]));
const REPLACED_NAMES = ['robots', 'googlebot'];

export async function evaluateNextMetadata(
  context: GeneratorContext,
  factory: TagFactory,
): Promise<HeadSetting[]> {
  const { text } = context.source;
  const settings: HeadSetting[] = [];
  for (const name of ['metadata', 'generateMetadata']) {
    if (!text.includes(name) && !/export\s*\*/.test(text)) continue;
    settings.push(
      createSetting(await evaluateExport(context, name, ['robots']), (data) => getChanges(data, factory)),
    );
    if (!/\bother\b["']?\s*:/.test(text)) continue;
    const outcomes = await evaluateExport(context, name, ['other', 'robots']);
    settings.push(
      createSetting(outcomes, (data) => [
        data.kind === 'absent'
          ? NO_CHANGE
          : { replacedNames: [], tags: [factory.createStringTag(data, 'robots')] },
      ]),
    );
  }
  return settings;
}

/** Any `robots` key replaces the inherited value, even with `undefined`. */
function getChanges(data: Data, factory: TagFactory): HeadChange[] {
  if (data.kind === 'absent') return [NO_CHANGE];
  const googleBot = data.kind === 'object' ? data.properties.get('googleBot') : undefined;
  const tags = [
    ...createTags(data, 'robots', factory),
    ...(googleBot ? createTags(googleBot, 'googlebot', factory) : []),
  ];
  const change = { replacedNames: REPLACED_NAMES, tags };
  return data.kind === 'unknown' ? [change, NO_CHANGE] : [change];
}

function createTags(data: PresentData, name: string, factory: TagFactory): AppliedTag[] {
  if (data.kind === 'primitive') {
    if (data.value === false)
      factory.addDroppedValue(
        data.source,
        t('Next.js writes no tag for `false`, so the page may be indexed. Write `{ index: false }`.'),
        true,
        '{ index: false }',
      );
    return [];
  }
  if (data.kind !== 'object') return [factory.createStringTag(data, name)];
  const values = KEYS.flatMap((key) => emitValue(data, key));
  recordDroppedKeys(data, values, factory);
  const index = data.properties.get('index');
  const isIndexKnown = index
    ? index.kind === 'primitive' || (index.kind === 'string' && !index.hasHole)
    : data.isComplete;
  const unknownTags = isIndexKnown
    ? []
    : [factory.createUnknownTag(index ? getPropertySpan(index) : data.source, name)];
  return [factory.createTag(data.source, values, name), ...unknownTags];
}

function emitValue({ properties }: ObjectData, key: string): EmittedValue[] {
  const data = properties.get(key);
  if (!data || (data.kind !== 'primitive' && (data.kind !== 'string' || data.hasHole))) return [];
  const value = data.kind === 'string' ? data.text : data.value;
  const source = getPropertySpan(data);
  if (SWITCH_KEYS.includes(key))
    return value ? [{ text: key, source }] : value === false ? [{ text: `no${key}`, source }] : [];
  if (value === undefined || value === false) return [];
  return [{ text: value === true ? key : `${key}:${String(value)}`, source }];
}

function recordDroppedKeys(
  { properties }: ObjectData,
  values: readonly EmittedValue[],
  factory: TagFactory,
): void {
  for (const [key, data] of properties) {
    const span = getPropertySpan(data);
    if (SWITCH_KEYS.includes(key) && data.kind === 'string' && /^(?:false|no)/i.test(data.text)) {
      const correction = `${key}: false`;
      const message = t(
        'Next.js takes any text for true, and writes {0}. Write {1}.',
        formatCodeSpan(key),
        formatCodeSpan(correction),
      );
      factory.addDroppedValue(span, message, key === 'index', correction);
    }
    if (KEYS.includes(key) || key === 'googleBot' || (data.kind === 'primitive' && !data.value)) continue;
    const problem = t('Next.js drops {0}: `robots` has no such key.', formatCodeSpan(key));
    const negatedKey = /^no(index|follow)$/.exec(normalizeName(key))?.[1];
    if (negatedKey !== undefined) {
      if (values.some(({ text }) => text === `no${negatedKey}`)) continue;
      const correction = `${negatedKey}: false`;
      const isReplaceable =
        data.kind === 'primitive' && !properties.has(negatedKey) && span.end > data.keySource.end;
      const message = concat`${problem} ${t('Write {0}.', formatCodeSpan(correction))}`;
      factory.addDroppedValue(span, message, negatedKey === 'index', isReplaceable ? correction : undefined);
      continue;
    }
    const similarKey = KEYS_BY_NORMALIZED_NAME.get(
      findClosestMatch(normalizeName(key), KEYS_BY_NORMALIZED_NAME.keys()) ?? '',
    );
    const correction = similarKey?.includes('-') ? `'${similarKey}'` : similarKey;
    const message = correction ? concat`${problem} ${t('Write {0}.', formatCodeSpan(correction))}` : problem;
    const isReplaceable = span.end > data.keySource.end && !properties.has(similarKey ?? '');
    factory.addDroppedValue(data.keySource, message, false, isReplaceable ? correction : undefined);
  }
}
