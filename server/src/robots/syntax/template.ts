import { findTemplateTags, type TemplateTag } from '../../base/template-tags.ts';

export const TEMPLATE_EXTENSIONS =
  'liquid|erb|php|j2|jinja2?|njk|twig|hbs|handlebars|mustache|ejs|tmpl|tpl|gotmpl';

const TEMPLATE_EXTENSION = new RegExp(String.raw`\.(?:${TEMPLATE_EXTENSIONS})(?:\.txt)?$`, 'i');

const TEMPLATE_PATH =
  /(?:^|[\\/])(?:templates|layouts|views)[\\/](?:[^\\/]+[\\/])?[^\\/]+$|\.template(?:\.txt)?$/i;

/** Keeps a line with thousands of tags cheap. */
const MAX_LOOKBEHIND_LENGTH = 200;

/**
 * The template syntax of a robots.txt, or undefined if it is a plain file. Static files also have `{{x}}` inside
 * patterns, to block broken links, so that alone does not prove a template.
 */
export function findTemplate(text: string, path: string): TemplateTag[] | undefined {
  const tags = [...findTemplateTags(text)];
  const isNamedTemplate = TEMPLATE_EXTENSION.test(path) || (tags.length > 0 && TEMPLATE_PATH.test(path));
  return isNamedTemplate || tags.some((tag) => provesTemplate(text, tag)) ? tags : undefined;
}

/** True for front matter too, since it starts a line. */
function provesTemplate(text: string, tag: TemplateTag): boolean {
  const before =
    text
      .slice(Math.max(0, tag.start - MAX_LOOKBEHIND_LENGTH), tag.start)
      .split(/[\r\n]/)
      .at(-1) ?? '';
  if (before.includes('#')) return false;
  const beginsLineOrValue = /^\s*$|^[^:]*:\s*(?:https?:\/\/)?$/.test(before);
  // `{%22a%22}` is an encoded JSON value, not a control tag.
  const isEscape = /^\{%[\da-f]{2}/i.test(text.slice(tag.start, tag.start + 4));
  return beginsLineOrValue || (tag.kind === 'control' && !isEscape);
}
