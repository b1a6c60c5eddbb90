import type { Span } from '../base/span.ts';
import type { DirectiveList, Token } from './directive-list.ts';
import type { ServerConfig } from './headers/parse-config.ts';

/** How the tags or headers of a file are found. */
export type PageSyntax = 'html' | 'component' | 'jsx' | 'headers';

export interface Attribute extends Span {
  /** In lower case. */
  readonly name: string;
  readonly nameSpan: Span;
  readonly value: Token;
  /** The value is only known when the template runs. */
  readonly isComputed: boolean;
}

export interface Element extends Span {
  readonly name: string;
  readonly attributes: readonly Attribute[];
  /** Elements with the same number are always printed together. Number 0 is unconditional. */
  readonly branch: number;
}

/** A robots meta tag or an X-Robots-Tag header. */
export interface RobotsTag extends Span, DirectiveList {
  /** The meta name. A header has none. */
  readonly name: Token | undefined;
  /** The directive list, or undefined if it is computed or missing. */
  readonly content: Token | undefined;
  readonly branch: number;
  /** What to write between two values. Outside quotes, a space would end the list. */
  readonly separator: ', ' | ',';
  /** Deleting all of it leaves valid code, which is not so in JSX or with `v-if`. */
  readonly isRemovable: boolean;
}

/** What a page, a template or a server configuration tells crawlers. */
export interface Page {
  readonly text: string;
  readonly syntax: PageSyntax;
  /** Every meta element, for the checks that look for tags which crawlers do not recognize. */
  readonly metas: readonly Element[];
  /** Every link element. */
  readonly links: readonly Element[];
  /** For the syntax `headers`, if the file mentions the header. */
  readonly config: ServerConfig | undefined;
  /** Where the code of a template mentions X-Robots-Tag, as PHP's `header()` does. */
  readonly headerOffset: number | undefined;
  readonly tags: readonly RobotsTag[];
  /** The stylesheets and scripts that it loads. */
  readonly resources: readonly Token[];
  /** The `href` of its base element. */
  readonly base: string | undefined;
  /** `static`: a whole document with no template syntax. `partial`: served as it is, with some syntax. `template`: the input of a build. */
  readonly form: 'static' | 'partial' | 'template';
  /** The offset at which parsing stopped at a limit. */
  readonly unreadFrom: number | undefined;
}

export function findAttribute(element: Element, name: string): Attribute | undefined {
  return element.attributes.find((attribute) => attribute.name === name);
}
