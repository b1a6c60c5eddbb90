import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PAGE_LANGUAGES } from '../common/page-languages.ts';
import { findKindByPath } from '../server/src/project/file-kinds.ts';

const { activationEvents, contributes } = JSON.parse(readFileSync('package.json', 'utf8'));

function expand(glob) {
  const [braces, choices] = /\{(.*?)\}/.exec(glob) ?? [];
  return braces
    ? choices.split(',').flatMap((choice) => expand(glob.replace(braces, choice)))
    : [glob.replace('*', 'a')];
}

describe('the manifest', () => {
  it('gives our language only to files that the command takes for a robots.txt', () => {
    const [{ filenames, filenamePatterns }] = contributes.languages;
    assert.deepEqual(
      [...filenames, ...filenamePatterns.flatMap(expand)].filter((name) => findKindByPath(name) !== 'robots'),
      [],
    );
  });

  it('activates for every language of pages', () =>
    assert.deepEqual(
      Object.values(PAGE_LANGUAGES)
        .flat()
        .filter((id) => !activationEvents.includes(`onLanguage:${id}`)),
      [],
    ));

  it('links its walkthrough and menus to its own commands', () => {
    const used = JSON.stringify(contributes.menus)
      .concat(readFileSync('package.nls.json', 'utf8'))
      .match(/robotsTxt\.\w+/g);
    assert.deepEqual(
      used.filter((id) => !contributes.commands.some(({ command }) => command === id)),
      [],
    );
  });
});
