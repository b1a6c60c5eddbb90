import assert from 'node:assert/strict';
import { fetchInNode } from '../../common/host/node-request.ts';
import { startHttpServer } from '../support/http.ts';

describe('fetchInNode', () => {
  let site;
  beforeEach(async () => {
    site = await startHttpServer({
      '/silent': () => undefined,
      '/stalled': (_, response) => response.write('User-agent'),
      '/headers': (_, response) =>
        response.writeHead(200, { 'X-Robots-Tag': ['bingbot: nofollow', 'noindex'] }).end(),
    });
  });
  afterEach(() => site.close());
  const createRequest = (path, options) => ({
    url: site.origin + path,
    maxBytes: 1000,
    timeoutSeconds: 20,
    ...options,
  });

  it('names the timeout that ended a request, before or within the body', async () => {
    for (const path of ['/silent', '/stalled']) {
      assert.equal((await fetchInNode(createRequest(path), undefined, 0.05)).failure, 'idle-timeout');
      assert.equal((await fetchInNode(createRequest(path, { timeoutSeconds: 0.05 }))).failure, 'timeout');
    }
  });

  it('rejects when it is cancelled', () =>
    assert.rejects(fetchInNode(createRequest('/silent'), AbortSignal.timeout(20)), { name: 'TimeoutError' }));

  it('keeps repeated header fields apart', async () => {
    assert.deepEqual((await fetchInNode(createRequest('/headers'))).headers['x-robots-tag'], [
      'bingbot: nofollow',
      'noindex',
    ]);
  });

  it('refuses a private address, by name too, unless the user named a private host', async () => {
    for (const hostname of ['127.0.0.1', 'localhost', '[::ffff:127.0.0.1]']) {
      const url = `${site.origin.replace('127.0.0.1', hostname)}/headers`;
      assert.equal(
        (await fetchInNode(createRequest('', { url, isPublicOnly: true }))).failure,
        'private-address',
      );
    }
    assert.deepEqual(site.requests, []);
    assert.equal(
      (await fetchInNode(createRequest('/headers', { isPublicOnly: true, namedHost: 'localhost' }))).status,
      200,
    );
  });
});
