import { t } from '../../base/message.ts';
import { findClosestMatch } from '../../base/spelling.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { findAttribute, type Element } from '../../directives/page.ts';
import { holdsDirective, isRobotsName } from '../../directives/html/meta-tag.ts';
import type { CheckResult } from '../diagnostic.ts';
import { createRewriteFixes } from './directive-fixes.ts';
import { defineCheck } from '../check.ts';

export const wrongMetaAttribute = defineCheck({
  id: 'wrong-meta-attribute',
  meta: {
    target: 'page',
    severity: 'error',
    description: 'A robots meta tag uses an attribute other than `name` and `content`.',
  },
  *run({ page: { metas } }) {
    for (const meta of metas) {
      const result =
        findDirectiveAsName(meta) ??
        (findAttribute(meta, 'name') ? findMissingContent(meta) : findMissingName(meta));
      if (result) yield result;
    }
  },
});

/** `<meta robots="noindex">` and `<meta name="noindex">`. */
function findDirectiveAsName(meta: Element): CheckResult | undefined {
  const attribute = findAttribute(meta, 'robots') ?? findAttribute(meta, 'name');
  if (!attribute || attribute.isComputed || !/^no(?:index|follow)\b[\w ,]*$/i.test(attribute.value.text))
    return undefined;
  const corrected = `name="robots" content="${attribute.value.text}"`;
  return {
    span: attribute,
    message: t('Search engines ignore this tag. Write {0}.', formatCodeSpan(corrected)),
    fixes: () => (findAttribute(meta, 'content') ? [] : createRewriteFixes(attribute, corrected)),
  };
}

function findMissingName(meta: Element): CheckResult | undefined {
  const content = findAttribute(meta, 'content')?.value.text ?? '';
  const wrongAttribute = meta.attributes.find(
    ({ name, value, isComputed }) =>
      !isComputed &&
      (/^(?:property|http-?equiv|itemprop)$/.test(name) || findClosestMatch(name, ['name'])) &&
      (/^x-robots-tag$/i.test(value.text) ||
        (isRobotsName(value.text, content) && (holdsDirective(content) || /^robots$/i.test(value.text)))),
  );
  if (!wrongAttribute || meta.attributes.some(({ name }) => name.endsWith(':name'))) return undefined;
  const corrected = `name="${wrongAttribute.value.text.replace(/^x-robots-tag$/i, 'robots')}"`;
  return {
    span: wrongAttribute,
    severity: /no/i.test(content) ? 'error' : 'warning',
    message: t(
      'Search engines ignore this tag: they look for it by `name`, not by {0}. Write {1}.',
      formatCodeSpan(wrongAttribute.name),
      formatCodeSpan(corrected),
    ),
    fixes: () => createRewriteFixes(wrongAttribute, corrected),
  };
}

function findMissingContent(meta: Element): CheckResult | undefined {
  const name = findAttribute(meta, 'name');
  const mayHoldContent = meta.attributes.some(
    (attribute) => attribute.isComputed || /(?:^|[:[])content\]?$|^v-bind$/.test(attribute.name),
  );
  if (!name || mayHoldContent) return undefined;
  const wrongAttribute = meta.attributes.find(
    (attribute) => attribute !== name && holdsDirective(attribute.value.text),
  );
  if (!isRobotsName(name.value.text, wrongAttribute?.value.text ?? '')) return undefined;
  if (!wrongAttribute) {
    return {
      span: meta,
      severity: 'warning',
      message: t('This tag does nothing: it has no `content`. Add one, such as `content="noindex"`.'),
    };
  }
  return {
    span: wrongAttribute.nameSpan,
    message: t(
      'Search engines ignore this tag: they read its `content`, not its {0}.',
      formatCodeSpan(wrongAttribute.name),
    ),
    fixes: () => createRewriteFixes(wrongAttribute.nameSpan, 'content'),
  };
}
