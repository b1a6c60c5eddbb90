import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { gunzipStream, readStream } from '../../server/src/base/byte-stream.ts';

const TEXTS = ['first\n', '', Array.from({ length: 200 }, (_, index) => `/page/${index ** 3}\n`).join('')];
const MEMBERS = TEXTS.map((text) => gzipSync(text));
const BYTES = Buffer.concat(MEMBERS);

async function decompress(bytes, chunkSize = bytes.length) {
  const chunks = [];
  for (let start = 0; start < bytes.length; start += chunkSize)
    chunks.push(bytes.subarray(start, start + chunkSize));
  return Buffer.from(await readStream(gunzipStream(chunks, 'a.gz'), Infinity, 'a.gz')).toString();
}

describe('gzip', () => {
  it('is read to the end of its last member, for any chunk size', async () => {
    for (const chunkSize of [1, 2, 3, 7, 26, 27, 64, BYTES.length])
      assert.equal(await decompress(BYTES, chunkSize), TEXTS.join(''));
  });

  it('is refused if it ends within a member', async () => {
    for (let length = BYTES.length - MEMBERS[2].length + 1; length < BYTES.length; length++)
      await assert.rejects(
        decompress(BYTES.subarray(0, length)),
        /a.gz is a damaged gzip file/,
        `length ${length}`,
      );
  });

  it('is refused if the content of any member differs from its checksum', async () => {
    const damaged = gzipSync('/private/', { level: 0 });
    damaged[damaged.indexOf('private')]++;
    for (const members of [[damaged], [damaged, BYTES], [BYTES, damaged]])
      await assert.rejects(decompress(Buffer.concat(members)), /damaged gzip file/);
  });
});
