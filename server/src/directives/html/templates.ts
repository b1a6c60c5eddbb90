import { createSpan } from '../../base/span.ts';
import {
  findFrontMatter,
  findTemplateTags,
  getTagsWithin,
  type TemplateTag,
} from '../../base/template-tags.ts';
import { findComponentTags } from './components.ts';
import { MAX_PART_COUNT } from '../limits.ts';
import type { PageSyntax } from '../page.ts';

/** Every template tag has one of these. Each starts with a rare character, so searching for it is fast. */
const TEMPLATE_MARKERS = ['{', '%>', '?>', '?php', '@if', '@unless'];

/** The template syntax of a page, in text order. Once it has more than `MAX_PART_COUNT` tags, it may leave out the rest. */
export function findPageTemplateTags(text: string, syntax: PageSyntax): TemplateTag[] {
  if (syntax === 'component') return findComponentTags(text);
  if (!TEMPLATE_MARKERS.some((marker) => text.includes(marker))) return [findFrontMatter(text) ?? []].flat();
  const tags = findBracketedTags(text)
    .take(MAX_PART_COUNT + 1)
    .toArray();
  if (!text.includes('@if') && !text.includes('@unless')) return tags;
  return tags
    .concat(
      findBladeTags(text, tags)
        .take(MAX_PART_COUNT + 1)
        .toArray(),
    )
    .sort((a, b) => a.start - b.start);
}

/** Elements whose content is shown as code, or is a template for a script in the browser. */
const LITERAL_ELEMENT = /<(pre|code|textarea|script|template|xmp)(?=[\s>])[^]*?(?:<\/\1|$)/gi;

/** Whether a control tag shows that a template engine, which decides on the URL, must run first. PHP needs none. */
export function needsTemplateEngine(text: string, tags: readonly TemplateTag[]): boolean {
  const controls = tags.filter(({ kind, start }) => kind === 'control' && !text.startsWith('<?', start));
  if (controls.length === 0) return false;
  let literalCount = 0;
  for (const match of text.matchAll(LITERAL_ELEMENT))
    literalCount += getTagsWithin(controls, createSpan(match.index, match[0])).length;
  return literalCount < controls.length;
}

function* findBracketedTags(text: string): Generator<TemplateTag> {
  for (const tag of findTemplateTags(text)) {
    const { start, end, kind } = tag;
    // `{{` in one script and `}}` in the next are not a tag, and would hide what lies between.
    if (kind === 'comment' || text[start] === '<' || !/<\/s(?:cript|tyle)/i.test(text.slice(start, end)))
      yield tag;
  }
}

/** Blade's conditions have no brackets around them. Only the word is masked, which is enough to tell the branches. */
function* findBladeTags(text: string, others: readonly TemplateTag[]): Generator<TemplateTag> {
  for (const match of text.matchAll(/(?<![\w@])@(?:end)?(?:if|unless|else(?:if)?)\b/g)) {
    const { start, end } = createSpan(match.index, match[0]);
    if (getTagsWithin(others, { start, end }).length === 0) yield { start, end, kind: 'control' };
  }
}
