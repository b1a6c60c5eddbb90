import assert from 'node:assert/strict';
import { createTempDirectory } from '../support/directories.ts';
import { LanguageClient } from '../support/language-client.ts';

const GENERATOR =
  "import { paths } from './paths';\nexport default () => ({ rules: { disallow: paths } });\n";
const PATHS = "export const paths = ['a/'];\n";

describe('the diagnostics of a generator', () => {
  let client;
  beforeEach(async () => {
    client = await LanguageClient.start({
      isExtensionClient: true,
      directory: createTempDirectory({ 'app/robots.ts': GENERATOR, 'app/paths.ts': PATHS }),
    });
  });
  afterEach(() => client.stop());

  const getActions = (name, { range }, only?) =>
    client.sendDocumentRequest('codeAction', name, { range, context: { diagnostics: [], only } });

  it('are on the import while the imported file is closed, with a fix for that file', async () => {
    await client.open('app/robots.ts', GENERATOR, 'typescript');
    const [diagnostic] = await client.waitForDiagnosticCodes('app/robots.ts', 'missing-slash');
    assert.deepEqual(diagnostic.range, {
      start: { line: 0, character: 22 },
      end: { line: 0, character: 31 },
    });
    const [fix] = await getActions('app/robots.ts', diagnostic);
    assert.partialDeepStrictEqual(fix.edit.changes, {
      [client.getUri('app/paths.ts')]: [{ newText: '/', range: { start: { character: 23 } } }],
    });
  });

  it('move to the imported file when it is opened, and follow its edits', async () => {
    await client.open('app/robots.ts', GENERATOR, 'typescript');
    await client.waitForDiagnosticCodes('app/robots.ts', 'missing-slash');
    await client.open('app/paths.ts', PATHS, 'typescript');
    await client.waitForDiagnosticCodes('app/paths.ts', 'missing-slash');
    await client.waitForDiagnosticCodes('app/robots.ts');
    await client.change('app/paths.ts', PATHS.replace('a/', '/'));
    await client.waitForDiagnosticCodes('app/paths.ts', 'site-closed');
  });

  it('offer to record a private site and to ignore a check, in comments of the language', async () => {
    await client.open('app/robots.ts', "export default () => ({ rules: { disallow: '/' } });", 'typescript');
    const [diagnostic] = await client.waitForDiagnosticCodes('app/robots.ts', 'site-closed');
    const actions = await getActions('app/robots.ts', diagnostic);
    assert.deepEqual(
      actions.map(({ edit }) => edit.changes[client.getUri('app/robots.ts')][0].newText),
      [
        '// This site is private. robots-txt-ignore-file site-closed\n',
        '// robots-txt-ignore-file site-closed\n',
      ],
    );
  });

  it('have one entry for a hole', async () => {
    await client.open('robots.txt', 'User-agent: *\nDisallow: {{ a }}\n');
    await client.waitForDiagnosticCodes('robots.txt', 'not-evaluated');
  });
});
