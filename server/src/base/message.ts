/**
 * User-facing text that is not yet in any language. The engine returns messages, and the service that owns the
 * locale translates them. A plain string is text that needs no translation, such as a path.
 */
export type Message = string | MessageTemplate;

/** It has no `toString`, so the linter rejects interpolation and `join`, which would bypass translation. */
export class MessageTemplate {
  /** The English text, which is also the key in a translation bundle. `{0}` stands for the first argument. */
  readonly template: string;
  readonly args: readonly (Message | number)[];

  constructor(template: string, args: readonly (Message | number)[]) {
    this.template = template;
    this.args = args;
  }
}

export type Translate = (message: Message) => string;

/** `Value` with every message in it translated. */
export type Localized<Value> = Value extends MessageTemplate
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Localized<Value[Key]> }
    : Value;

/** `template` must be a string literal, so that it can be extracted for translation. */
export function t(template: string, ...args: (Message | number)[]): Message {
  return new MessageTemplate(template, args);
}

/** A template literal tag for language-independent layout: concat`**${name}** ${meaning}`. */
export function concat(strings: TemplateStringsArray, ...args: (Message | number)[]): Message {
  return new MessageList(
    strings.flatMap((text, index) => [text, args[index] ?? '']),
    '',
  );
}

/** Skips parts that are empty, `false` or `undefined`. */
export function joinMessages(
  parts: readonly (Message | false | undefined)[],
  separator: Message = ' ',
): Message {
  const present = parts.filter((part): part is Message => Boolean(part));
  return present.length === 0 ? '' : new MessageList(present, separator);
}

class MessageList extends MessageTemplate {
  readonly separator: Message;

  constructor(parts: readonly (Message | number)[], separator: Message) {
    super('', parts);
    this.separator = separator;
  }
}

/** @param bundle Translations by English template. A missing one falls back to English. */
export function createTranslator(bundle: Readonly<Record<string, string>> = {}): Translate {
  const translate = (message: Message | number): string => {
    if (typeof message !== 'object') return String(message);
    const { template, args } = message;
    if (message instanceof MessageList) return args.map(translate).join(translate(message.separator));
    const text = bundle[template] ?? template;
    if (args.length === 0) return text;
    return text.replace(/\{(\d)\}/g, (placeholder, index: string) =>
      translate(args[Number(index)] ?? placeholder),
    );
  };
  return translate;
}

export const toEnglish: Translate = createTranslator();

/** Copies plain objects and arrays, and translates every message in them. */
export function localize<Value>(value: Value, translate: Translate): Localized<Value> {
  const visit = (node: unknown): unknown => {
    if (typeof node !== 'object' || node === null) return node;
    if (node instanceof MessageTemplate) return translate(node);
    if (Array.isArray(node)) return node.map(visit);
    if (Object.getPrototypeOf(node) !== Object.prototype) return node;
    const copy: Record<string, unknown> = {};
    for (const [key, child] of Object.entries(node)) copy[key] = visit(child);
    return copy;
  };
  return visit(value) as Localized<Value>;
}
