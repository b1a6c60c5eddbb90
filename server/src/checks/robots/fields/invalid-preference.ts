import { t } from '../../../base/message.ts';
import { createSpan } from '../../../base/span.ts';
import { normalizeName, findClosestMatch } from '../../../base/spelling.ts';
import { formatCodeSpan } from '../../../base/format-text.ts';
import { fields } from '../../../catalog/fields.ts';
import {
  getAllowedValues,
  vocabularies,
  type PreferenceKey,
  type Vocabulary,
} from '../../../catalog/preferences.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import { parsePreferences, type Preference } from '../../../robots/syntax/preferences.ts';
import { createReplacementFix, createValueFixes } from '../../fixes/line-fixes.ts';
import type { CheckResult } from '../../diagnostic.ts';
import { defineCheck } from '../../check.ts';

export const invalidPreference = defineCheck({
  id: 'invalid-preference',
  meta: {
    target: 'line',
    fields: ['content-signal', 'content-usage'],
    severity: 'warning',
    description: 'A Content-Signal or Content-Usage value is malformed.',
  },
  run({ line }) {
    if (line.field !== 'content-signal' && line.field !== 'content-usage') return undefined;
    const vocabulary = vocabularies[line.field];
    const preferences = parsePreferences(line);
    if (
      preferences.length === 0 ||
      preferences.some(({ key, value }) => value === undefined || /[\s=;:]/.test(key + value))
    ) {
      const corrected = line.value.replace(/ ?[:=] ?/g, '=').replace(/(=\w+)[\s;]+(?=[\w-]+=)/g, '$1, ');
      return {
        span: getContentSpan(line),
        message: t(
          'This states nothing: it must be a list of `key=value`, separated by commas. Write it like {0}.',
          formatCodeSpan(fields[line.field].example),
        ),
        fixes: () => (corrected === line.value ? [] : createValueFixes(line, corrected)),
      };
    }
    return preferences
      .map(
        (preference, index) =>
          checkKey(preference, vocabulary) ??
          checkValue(preference, vocabulary) ??
          checkDuplicateKey(preference, preferences.slice(0, index)),
      )
      .find(Boolean);
  },
});

function checkKey({ key, start }: Preference, vocabulary: Vocabulary): CheckResult | undefined {
  const names = vocabulary.keys.map(({ name }) => name);
  if (names.includes(key)) return undefined;
  const span = createSpan(start, key);
  const current = names.map((name) => formatCodeSpan(name)).join(', ');
  if (vocabulary.formerKeys.has(key)) {
    const successor = vocabulary.formerKeys.get(key);
    return {
      span,
      severity: 'information',
      tag: 'deprecated',
      message: t(
        '{0} comes from an earlier draft, and newer readers ignore it. The keys are now {1}.',
        formatCodeSpan(key),
        current,
      ),
      fixes: () => (successor === undefined ? [] : [createReplacementFix(span, successor, { manual: true })]),
    };
  }
  // The two fields name the same thing `ai-train` and `train-ai`.
  const reversed = key.toLowerCase().split(/[-_]/).reverse().join('-');
  const intended =
    findClosestMatch(key.toLowerCase(), names) ??
    names.find((name) => name === reversed || normalizeName(key).startsWith(normalizeName(name)));
  return {
    span,
    message: t('This states nothing: there is no key {0}. The keys are {1}.', formatCodeSpan(key), current),
    fixes: () => (intended === undefined ? [] : [createReplacementFix(span, intended)]),
  };
}

function checkValue(
  { key, value = '', valueStart }: Preference,
  vocabulary: Vocabulary,
): CheckResult | undefined {
  const known = vocabulary.keys.find(({ name }) => name === key);
  if (!known || getAllowedValues(vocabulary, known).includes(value)) return undefined;
  const span = createSpan(valueStart, value);
  const intended = findIntendedValue(value, known, vocabulary);
  return {
    span,
    message: t(
      'This states nothing: {0} takes one of {1}.',
      formatCodeSpan(key),
      getAllowedValues(vocabulary, known)
        .map((text) => formatCodeSpan(text))
        .join(', '),
    ),
    fixes: () => (intended === undefined ? [] : [createReplacementFix(span, intended)]),
  };
}

function findIntendedValue(value: string, key: PreferenceKey, vocabulary: Vocabulary): string | undefined {
  if (key.values) return findClosestMatch(value.toLowerCase(), key.values);
  if (/^"?(?:y|yes|true|1|on|allow(?:ed)?)"?$/i.test(value)) return vocabulary.yes;
  return /^"?(?:n|no|false|0|off|deny|disallow(?:ed)?)"?$/i.test(value) ? vocabulary.no : undefined;
}

function checkDuplicateKey(
  { key, value, start }: Preference,
  earlier: readonly Preference[],
): CheckResult | undefined {
  if (!earlier.some((other) => other.key === key && other.value !== value)) return undefined;
  return {
    span: createSpan(start, key),
    message: t('Duplicate key {0}, with different values. Keep one.', formatCodeSpan(key)),
  };
}
