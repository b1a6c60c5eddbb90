import { findFrontMatter, type TemplateTag } from '../../base/template-tags.ts';
import { MAX_PART_COUNT } from '../limits.ts';

/** Braces in scripts and styles are not expressions, and those in comments do not count. */
const TOKEN = /<(script|style)\b|<!--|[{}]/gi;

/**
 * The template syntax of Svelte and Astro, where single braces hold JavaScript. An expression that holds
 * markup, as in `{hidden && <meta />}`, gives two control tags, so that the markup is still read.
 */
export function findComponentTags(text: string): TemplateTag[] {
  const frontMatter = findFrontMatter(text);
  const tags: TemplateTag[] = frontMatter ? [frontMatter] : [];
  const token = new RegExp(TOKEN);
  token.lastIndex = frontMatter?.end ?? 0;
  const openBraceOffsets: number[] = [];

  for (let match; tags.length <= MAX_PART_COUNT && (match = token.exec(text));) {
    if (match[0] === '{') {
      openBraceOffsets.push(match.index);
    } else if (match[0] === '}') {
      const start = openBraceOffsets.pop();
      if (start !== undefined) tags.push(...classifyBraces(text, start, token.lastIndex, tags));
    } else {
      if (match[1] && /^[^<>]*\/>/.test(text.slice(token.lastIndex, token.lastIndex + 500))) continue;
      const end = text.indexOf(match[1] ? `</${match[1]}` : '-->', token.lastIndex);
      if (end === -1) break;
      token.lastIndex = end;
    }
  }
  return tags.sort((a, b) => a.start - b.start);
}

/** Removes the tags of inner braces from `tags` if the outer pair is masked as a whole. */
function classifyBraces(text: string, start: number, end: number, tags: TemplateTag[]): TemplateTag[] {
  const head = text.slice(start, Math.min(end, start + 2000));
  const isComment = /^\{\s*\/\*/.test(head) && /\*\/\s*\}$/.test(text.slice(Math.max(start, end - 20), end));
  if (!isComment && /(?:[(?:&|>]|return)\s*<[a-z>]/i.test(head)) {
    return [
      { start, end: start + 1, kind: 'control' },
      { start: end - 1, end, kind: 'control' },
    ];
  }
  while ((tags.at(-1)?.end ?? -1) > start) tags.pop();
  if (isComment) return [{ start, end, kind: 'comment' }];
  return [{ start, end, kind: /^\{[#:/]/.test(head) ? 'control' : 'expression' }];
}
