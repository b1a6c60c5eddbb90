import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { extractSourceMessages } from './support/messages.ts';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const findDistinctMatches = (text, pattern) => [...new Set(text.match(pattern))].sort();

describe('German', () => {
  const bundle = readJson('l10n/bundle.l10n.de.json');
  let messages;
  before(() => (messages = extractSourceMessages()));

  it('lacks no message', () =>
    assert.deepEqual(
      messages.filter((text) => !bundle[text]),
      [],
    ));

  // The English text is the key, so a changed text leaves its old translation behind.
  it('has no stale message', () =>
    assert.deepEqual(
      Object.keys(bundle).filter((text) => !messages.includes(text)),
      [],
    ));

  it('keeps placeholders and code', () => {
    const fixed = /\{\d\}|`(?![^`]*(?:Field|key)\b)[^`]+`/g;
    const mismatches = Object.entries(bundle).filter(
      ([english, german]) =>
        findDistinctMatches(english, /\{\d\}/g).join() !== findDistinctMatches(german, /\{\d\}/g).join(),
    );
    assert.deepEqual(mismatches, []);
    assert.deepEqual(
      Object.entries(bundle).filter(
        ([english, german]) =>
          findDistinctMatches(english, fixed).length > findDistinctMatches(german, /\{\d\}|`[^`]+`/g).length,
      ),
      [],
    );
  });

  it('covers the manifest, from its present English', () => {
    const [english, german] = [readJson('package.nls.json'), readJson('package.nls.de.json')];
    const used = findDistinctMatches(readFileSync('package.json', 'utf8'), /(?<="%)[\w.]+(?=%")/g);
    assert.deepEqual(Object.keys(english).sort(), used);
    assert.deepEqual(Object.keys(german).sort(), used);
    // Here the key stays when the English changes, so each translation records what it was made from.
    for (const key of used) assert.deepEqual(german[key].comment, [english[key]], key);
  });
});
