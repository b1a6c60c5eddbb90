import type { TemplateTag } from '../../base/template-tags.ts';

const BLOCK_OPENERS = [
  /^\{%[-~\s]*(?:if|unless|for|case|block|macro|capture)/, // Liquid, Jinja, Twig
  /^@(?:if|unless)/, // Blade
  /^\{\{[-~\s]*(?:[#^]|if|range|with|define|block)/, // Handlebars, Hugo
  /^\{(?:#|$)/, // Svelte, Astro
  /^<%[-\s]*(?:if|unless|case)\b/, // ERB
  /(?:\{|:|\bdo(?: \|[^|]*\|)?)\s*(?:(?:\/\/|#|\/\*).*)?-?[?%]>$/, // PHP, EJS, ERB blocks
];

const BLOCK_CLOSER =
  /^(?:\{%[-~\s]*end(?:if|unless|for|case|block|macro|capture)|@end|\{\{[-~\s]*(?:\/|end\b)|\{\/|\}$|(?:<%|<\?(?:php)?)[-\s]*(?:end|\}|else(?:if)?\b.*:))/;

/** What follows this is inside a block, even if its start went unrecognized. */
const BLOCK_CONTINUATION = /^[^a-z]*(?:php\W*)?(?:else|elif|elsif|when)/;

/** Only the two ends of a tag tell whether it opens or closes a block. */
const END_LENGTH = 40;

/**
 * Numbers the ranges between control tags: 0 outside of all blocks, and elsewhere a number that no other
 * range has. The returned function must be called with ascending offsets.
 */
export function createBranchCounter(text: string, tags: readonly TemplateTag[]): (offset: number) => number {
  const controls = tags.filter((tag) => tag.kind === 'control');
  let controlIndex = 0;
  let depth = 0;
  return (offset) => {
    for (let tag; (tag = controls[controlIndex]) && tag.start < offset; controlIndex++) {
      const tagText = text.slice(tag.start, tag.end);
      const ends =
        tagText.length > 2 * END_LENGTH ? tagText.slice(0, END_LENGTH) + tagText.slice(-END_LENGTH) : tagText;
      if (BLOCK_CLOSER.test(ends)) depth = Math.max(0, depth - 1);
      if (BLOCK_OPENERS.some((pattern) => pattern.test(ends))) depth++;
      if (BLOCK_CONTINUATION.test(ends)) depth ||= 1;
    }
    return depth === 0 ? 0 : controlIndex;
  };
}
