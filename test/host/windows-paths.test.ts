import assert from 'node:assert/strict';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { InputError } from '../../server/src/base/input-error.ts';
import { getRelativePath, isRootUri, normalizeUri, resolveUri } from '../../server/src/base/uri.ts';
import { findKindByPath } from '../../server/src/project/file-kinds.ts';
import { createMemoryFileSystem, createTestService, ROOT } from '../support/checking.ts';
import { createDisallowRobots, NOINDEX } from '../support/directories.ts';

const DRIVE_ROOT = 'file:///c%3A/Sites/Shop/';

/** A service over a case-insensitive, case-preserving volume, with `contents` in C:\Sites\Shop. */
function createWindowsService(contents) {
  const memory = createMemoryFileSystem(contents);
  const toMemoryUri = (uri) => {
    if (!uri.toLowerCase().startsWith(DRIVE_ROOT.toLowerCase()))
      throw new InputError(`${uri} does not exist.`);
    const path = uri.slice(DRIVE_ROOT.length);
    return (
      ROOT +
      (Object.keys(contents)
        .find((key) => key.toLowerCase().startsWith(path.toLowerCase()))
        ?.slice(0, path.length) ?? path)
    );
  };
  const files = {
    ...Object.fromEntries(
      ['read', 'list', 'stat'].map((name) => [name, async (uri) => memory[name](toMemoryUri(uri))]),
    ),
    stream: (uri) => memory.stream(toMemoryUri(uri)),
  };
  const service = createTestService({}, { files, formatUri: (uri) => getRelativePath(DRIVE_ROOT, uri) });
  service.workspace.setFolders(['file:///C:/Sites/Shop']);
  return service;
}

async function checkWindowsProject(service) {
  const { rows } = await service.checkFiles({ inputs: [{ kind: 'file', uri: DRIVE_ROOT }] });
  return rows.map(({ file, code }) => `${file} ${code}`);
}

describe('Windows paths', () => {
  it('have one URI for each spelling of a drive letter', () => {
    for (const uri of ['file:///C:/Sites/Shop/', 'file:///c:/Sites/Shop/', 'file:///C%3A/Sites/Shop/'])
      assert.equal(normalizeUri(uri), DRIVE_ROOT);
  });

  it('may use backslashes, and may be absolute', () => {
    assert.equal(resolveUri(DRIVE_ROOT, '..\\Blog\\robots.txt'), 'file:///c%3A/Sites/Blog/robots.txt');
    assert.equal(resolveUri(DRIVE_ROOT, 'D:\\Web\\robots.txt'), 'file:///d%3A/Web/robots.txt');
    assert.equal(findKindByPath('C:\\Sites\\Shop\\ROBOTS.TXT'), 'robots');
  });

  it('end at a drive or a server when a configuration is searched', () => {
    assert.deepEqual(
      ['file:///c%3A/', 'file://server/', 'file:///', 'file:///c%3A/a/', 'file:///c/'].map(isRootUri),
      [true, true, true, false, false],
    );
  });

  it('match an open document whose drive letter is in upper case', async () => {
    const service = createWindowsService({
      'robots.txt': createDisallowRobots('/other/'),
      'thanks.html': NOINDEX,
    });
    assert.deepEqual(await checkWindowsProject(service), []);
    service.workspace.didChange(
      TextDocument.create(
        'file:///C:/Sites/Shop/robots.txt',
        'robots-txt',
        1,
        createDisallowRobots('/thanks'),
      ),
    );
    assert.ok((await checkWindowsProject(service)).includes('robots.txt hidden-noindex'));
  });

  it('find the robots.txt of a saved test in any case', async () => {
    const service = createWindowsService({
      '.robots-tests': 'robots: PUBLIC\\Robots.txt\r\nallowed: /a/\r\n',
      'public/robots.txt': createDisallowRobots('/a/'),
    });
    assert.ok((await checkWindowsProject(service)).includes('.robots-tests failed-test'));
  });

  it('find a configured site in any case', async () => {
    const service = createWindowsService({
      'robots-txt.config.json': '{ "sites": [{ "robots": "Config\\\\robots.txt", "webRoot": "HTML" }] }',
      'config/robots.txt': createDisallowRobots('/thanks'),
      'html/thanks.html': NOINDEX,
    });
    const findings = await checkWindowsProject(service);
    assert.ok(findings.includes('config/robots.txt hidden-noindex'), findings.join());
    assert.ok(!findings.some((finding) => finding.endsWith('invalid-config')), findings.join());
  });
});
