import { loadVariants } from '../../server/src/project/generated/load-variants.ts';
import { createSource } from './checking.ts';

export const loadTemplate = (path, text, variables = {}) =>
  loadVariants(undefined, createSource(text, path), 'all', variables);

/** The text of each variant by its label, without blank lines. */
export async function renderVariants(path, text, variables) {
  const variants = await loadTemplate(path, text, variables);
  return Object.fromEntries(
    variants.map(({ label, text }) => [label, text.match(/\S.*/g)?.join('\n') ?? '']),
  );
}
