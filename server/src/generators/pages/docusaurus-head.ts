// The settings of docusaurus.config that put a robots tag on every page.
import type { GeneratorContext } from '../context.ts';
import { evaluateExport, type Data } from '../script/index.ts';
import { createSetting, NO_CHANGE, type HeadChange, type HeadSetting, type TagFactory } from './head.ts';
import { getMetaListChange } from './nuxt-head.ts';

export async function evaluateDocusaurusHead(
  context: GeneratorContext,
  factory: TagFactory,
): Promise<HeadSetting[]> {
  const getListChange = (data: Data): HeadChange[] => [
    data.kind === 'absent' ? NO_CHANGE : getMetaListChange(data, factory),
  ];
  return [
    createSetting(await evaluateExport(context, 'default', ['themeConfig', 'metadata']), getListChange),
    createSetting(await evaluateExport(context, 'default', ['headTags']), (data) =>
      getListChange(selectAttributes(data)),
    ),
    createSetting(await evaluateExport(context, 'default', ['noIndex']), (data) => [
      getNoIndexChange(data, factory),
    ]),
  ];
}

function selectAttributes(headTags: Data): Data {
  if (headTags.kind !== 'array') return headTags;
  const items = headTags.items.map((item) =>
    item.kind === 'object' ? (item.properties.get('attributes') ?? item) : item,
  );
  return { ...headTags, items };
}

function getNoIndexChange(data: Data, factory: TagFactory): HeadChange {
  if (data.kind === 'absent' || (data.kind === 'primitive' && !data.value)) return NO_CHANGE;
  const { kind, source } = data;
  const tag =
    kind === 'primitive'
      ? factory.createTag(source, [{ text: 'noindex, nofollow', source }], 'robots')
      : factory.createUnknownTag(source, 'robots');
  return { replacedNames: [], tags: [tag] };
}
