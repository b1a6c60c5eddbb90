export function getElement(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** Strings become text nodes, so no URL or name can ever be markup. */
export function createElement(
  tag: string,
  className: string,
  ...children: readonly (Node | string)[]
): HTMLElement {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

const numberFormat = new Intl.NumberFormat(document.documentElement.lang || undefined);

export function formatNumber(value: number): string {
  return numberFormat.format(value);
}

export function formatTemplate(template: string, ...values: readonly number[]): string {
  return template.replace(/\{(\d)\}/g, (_, index: string) => formatNumber(values[Number(index)] ?? 0));
}

/** A CSS class, and a key of the labels. */
export function getVerdictName(allowed: boolean | null): 'allowed' | 'blocked' | 'unknown' {
  return allowed === null ? 'unknown' : allowed ? 'allowed' : 'blocked';
}
