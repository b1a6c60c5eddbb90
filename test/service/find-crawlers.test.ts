import assert from 'node:assert/strict';
import { toEnglish } from '../../server/src/base/message.ts';
import { createTestService } from '../support/checking.ts';

async function findNames(name) {
  const { rows, notices } = await createTestService({}).findCrawlers({ name });
  return {
    names: rows.map((row) => row.name),
    notes: notices.map(({ message }) => toEnglish(message)).join(),
  };
}

describe('findCrawlers', () => {
  it('finds a crawler by its User-Agent header', async () =>
    assert.deepEqual(await findNames('Mozilla/5.0 (compatible; GPTBot/1.2)'), {
      names: ['GPTBot'],
      notes: '',
    }));

  it('finds the crawlers of an operator', async () =>
    assert.deepEqual((await findNames('openai')).names.slice(0, 3), [
      'GPTBot',
      'OAI-SearchBot',
      'ChatGPT-User',
    ]));

  it('says that a name is misspelt or unknown', async () => {
    assert.deepEqual(await findNames('GPT-Bot'), {
      names: ['GPTBot'],
      notes: 'No known crawler answers to `GPT-Bot`. Did you mean `GPTBot`?',
    });
    const { names, notes } = await findNames('MyFetcher');
    assert.deepEqual(names, []);
    assert.match(notes, /^`MyFetcher` is not in the catalogue/);
  });
});
