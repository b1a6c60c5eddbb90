import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { InputError } from '../../server/src/base/input-error.ts';
import { localize, toEnglish } from '../../server/src/base/message.ts';
import { applyEdits } from '../../server/src/base/span.ts';
import { parseScript } from '../../server/src/generators/script/parse.ts';
import { findKindByPath } from '../../server/src/project/file-kinds.ts';
import { SourceFile } from '../../server/src/project/source-file.ts';
import { checkDocument } from '../../server/src/service/check/check-document.ts';
import { createService } from '../../server/src/service/index.ts';

/** The cases in test/fixtures are model-labelled. */
export const readFixture = (name) => JSON.parse(readFileSync(`test/fixtures/${name}.json`, 'utf8'));

export function createSource(text, path = 'robots.txt', options = {}) {
  const source = new SourceFile(text, {
    uri: `memory:/${path}`,
    path,
    kind: findKindByPath(path) ?? 'robots',
    ...options,
  });
  source.scriptParser = parseScript;
  return source;
}

/** The diagnostics that a file has by itself, with English messages. */
export const getDiagnostics = (text, path, options) =>
  localize(
    checkDocument(createSource(text, path, options), undefined, Date.now()).getLocalDiagnostics(),
    toEnglish,
  );

export const applyFix = (text, diagnostic, index = 0) => applyEdits(text, diagnostic.fixes()[index].edits);

/** Takes the marks out of a text in which `⟦…⟧` shows a range. */
export function parseMarkedText(marked) {
  const text = marked.replace(/[⟦⟧]/g, '');
  return { text, span: { start: marked.indexOf('⟦'), end: marked.indexOf('⟧') - 1 } };
}

/**
 * The text has exactly one finding, `severity code`, on the marked range.
 * `fixed` is the text after its first fix, and null means that it has none.
 */
export function assertFinding(marked, expected, { fixed, path, message } = {}) {
  const { text, span } = parseMarkedText(marked);
  const diagnostics = getDiagnostics(text, path);
  assert.deepEqual(
    diagnostics.map(({ severity, code }) => `${severity} ${code}`),
    [expected],
  );
  const [diagnostic] = diagnostics;
  assert.deepEqual({ start: diagnostic.span.start, end: diagnostic.span.end }, span);
  if (message) assert.match(diagnostic.message, message);
  if (fixed === null) assert.deepEqual(diagnostic.fixes?.() ?? [], []);
  else if (fixed !== undefined) assert.equal(applyFix(text, diagnostic), fixed);
}

export function assertNoDiagnostics(text, path) {
  assert.deepEqual(
    getDiagnostics(text, path).map(({ code, message }) => `${code}: ${message}`),
    [],
  );
}

export const ROOT = 'memory:/project/';

/** A file system over `contents`, which maps paths to text or bytes. `reads` lists the paths that were read. */
export function createMemoryFileSystem(contents) {
  const reads = [];
  const getPath = (uri) => decodeURIComponent(uri.slice(ROOT.length));
  const listPaths = (directory) => Object.keys(contents).filter((path) => path.startsWith(directory));
  return {
    reads,
    async read(uri) {
      reads.push(getPath(uri));
      if (!(getPath(uri) in contents)) throw new InputError(`${getPath(uri)} does not exist.`);
      return Buffer.from(contents[getPath(uri)]);
    },
    async *stream(uri) {
      yield await this.read(uri);
    },
    async list(uri) {
      const entries = listPaths(getPath(uri)).map((path) => path.slice(getPath(uri).length).split('/'));
      return entries.map(([name, child]) => ({ name, isDirectory: child !== undefined }));
    },
    async stat(uri) {
      if (!uri.startsWith(ROOT)) return undefined;
      const path = getPath(uri);
      if (path in contents) return { isDirectory: false, byteCount: Buffer.byteLength(contents[path]) };
      return listPaths(path.replace(/[^/]$/, '$&/')).length > 0
        ? { isDirectory: true, byteCount: 0 }
        : undefined;
    },
    async write(uri, text) {
      contents[getPath(uri)] = text;
    },
  };
}

/** A service over files in memory, with `ROOT` as its workspace folder. `hostOverrides` replaces parts of the host. */
export function createTestService(contents, hostOverrides = {}) {
  const service = createService({
    files: createMemoryFileSystem(contents),
    fetch: ({ url }) => assert.fail(`Unexpected request to ${url}`),
    translate: toEnglish,
    now: Date.now,
    formatUri: (uri) => decodeURIComponent(uri.replace(ROOT, '')),
    ...hostOverrides,
  });
  service.workspace.setFolders([ROOT]);
  return service;
}

/** All findings of a project, as `path:line code`. */
export async function checkProject(contents) {
  const { rows } = await createTestService(contents).checkFiles({ inputs: [{ kind: 'file', uri: ROOT }] });
  return rows.map(({ file, line, code }) => `${file}:${line} ${code}`);
}

/**
 * A test for each row `[marked line, 'severity code', fixed line]`, which `wrap` makes a file of.
 * A row without a finding is a line that must raise none.
 */
export function defineDiagnosticTests(wrap, rows, path) {
  for (const [marked, expected, fixed] of rows) {
    const title = JSON.stringify(marked.replace(/[⟦⟧]/g, '').slice(0, 100));
    if (!expected) it(`no finding: ${title}`, () => assertNoDiagnostics(wrap(marked), path));
    else
      it(`${expected}: ${title}`, () =>
        assertFinding(wrap(marked), expected, { path, fixed: fixed && wrap(fixed) }));
  }
}

export const wrapInGroup = (lines) => `User-agent: *\nDisallow: /other/\n${lines}\n`;
