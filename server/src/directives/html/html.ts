import { maskTags, getTagsWithin, type TemplateTag } from '../../base/template-tags.ts';
import type { Attribute, Element } from '../page.ts';
import { createBranchCounter } from './branches.ts';
import { createSkipPattern, TagScanner, type RawAttribute } from './tokenizer.ts';

const ELEMENT_NAMES = ['meta', 'link', 'script', 'base'];

/** Vue, Alpine and Thymeleaf print an element with one of these attributes only sometimes. */
const CONDITIONAL_ATTRIBUTES = ['v-if', 'v-else', 'v-else-if', 'v-for', 'x-if', 'th:if', 'th:unless'];

const SKIP_PATTERN = createSkipPattern([...ELEMENT_NAMES, 'template'], CONDITIONAL_ATTRIBUTES);

/** An open element whose content is conditional. */
interface Condition {
  readonly name: string;
  readonly branch: number;
  /** How many elements of the same name are open inside it. */
  nestedCount: number;
}

/**
 * The elements that bear on crawling. A conditional one gets a negative branch, which no other has.
 * @param isComponent In Svelte and Astro a script may close itself, and code between elements may choose among them.
 */
export function* parseHtmlElements(
  text: string,
  templateTags: readonly TemplateTag[],
  isComponent: boolean,
  isVue = false,
): Generator<Element> {
  const masked = maskTags(text, templateTags);
  const getBranch = createBranchCounter(text, templateTags);
  const conditions: Condition[] = [];
  let isRootTemplatePending = isVue;

  let previous = { outerBranch: 0, branch: 0, end: 0 };
  const assignBranch = (start: number, end: number): number => {
    const outerBranch = conditions.at(-1)?.branch ?? getBranch(start);
    if (!isComponent || outerBranch === 0) return outerBranch;
    const hasOperator = /[?:&|]/.test(masked.slice(previous.end, start).replace(/<[^<>]*>/g, ''));
    const branch = outerBranch === previous.outerBranch && !hasOperator ? previous.branch : -1 - start;
    previous = { outerBranch, branch, end };
    return branch;
  };
  const getName = ({ start, nameEnd }: RawAttribute): string => masked.slice(start, nameEnd).toLowerCase();
  const createAttribute = (attribute: RawAttribute): Attribute => {
    const { start, end, nameEnd, value } = attribute;
    return {
      start,
      end,
      name: getName(attribute),
      nameSpan: { start, end: nameEnd },
      value: { start: value.start, end: value.end, text: text.slice(value.start, value.end) },
      isComputed: templateTags.length > 0 && getTagsWithin(templateTags, attribute).length > 0,
    };
  };

  // Other elements matter only from the first condition on.
  let skipPattern: RegExp | undefined = SKIP_PATTERN;
  const scanner = new TagScanner(masked, isComponent);
  for (let tag; (tag = scanner.readTag(skipPattern));) {
    const { name, start, end, attributes } = tag;
    const innermost = conditions.at(-1);
    if (tag.isEndTag) {
      if (innermost?.name === name && innermost.nestedCount-- === 0) conditions.pop();
      continue;
    }
    const isConditional =
      (name === 'template' && !isRootTemplatePending) ||
      attributes.some((attribute) => CONDITIONAL_ATTRIBUTES.includes(getName(attribute)));
    if (isConditional) skipPattern = undefined;
    if (name === 'template') isRootTemplatePending = false;
    if (ELEMENT_NAMES.includes(name)) {
      const branch = isConditional ? -1 - start : assignBranch(start, end);
      yield { name, start, end, attributes: attributes.map(createAttribute), branch };
    } else if (!tag.isSelfClosing) {
      if (isConditional) conditions.push({ name, branch: -1 - start, nestedCount: 0 });
      else if (innermost?.name === name) innermost.nestedCount++;
    }
  }
}
