import { createTranslator, toEnglish, type Translate } from './message.ts';

/** `locale` is a language tag or a POSIX locale. Bundles are built in, since other editors supply none. */
export async function loadTranslator(locale: string | undefined): Promise<Translate> {
  if (!/^de(?![a-z])/i.test(locale ?? '')) return toEnglish;
  const bundle = await import('../../../l10n/bundle.l10n.de.json', { with: { type: 'json' } });
  return createTranslator(bundle.default);
}
