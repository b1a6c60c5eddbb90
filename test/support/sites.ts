import assert from 'node:assert/strict';
import { localize, toEnglish } from '../../server/src/base/message.ts';
import { applyEdits } from '../../server/src/base/span.ts';
import { checkDocument } from '../../server/src/service/check/check-document.ts';
import { createTestService, ROOT } from './checking.ts';
import { createPage } from './directories.ts';

/** The text of a package.json that depends on `packageNames`. */
export const createManifest = (...packageNames) =>
  JSON.stringify({ dependencies: Object.fromEntries(packageNames.map((name) => [name, '*'])) });

export const PAGE = createPage();

/** `count` files by path, where `#` in `pathPattern` stands for the index. */
export const createPages = (count, pathPattern, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [pathPattern.replace('#', index), text]));

export const checkFiles = (files, paths = ['']) =>
  createTestService(files).checkFiles({ inputs: paths.map((path) => ({ kind: 'file', uri: ROOT + path })) });

/** Asserts all findings of `check .`, each as `path:line severity code`. Returns their rows. */
export async function assertSiteFindings(files, ...expected) {
  const { rows, notices } = await checkFiles(files);
  assert.deepEqual(
    rows.map(({ file, line, severity, code }) => `${file}:${line} ${severity} ${code}`),
    expected,
  );
  assert.deepEqual(localize(notices, toEnglish), []);
  return rows;
}

/** The diagnostics that an editor shows in the file at `path`. */
export async function getOpenDiagnostics(files, path) {
  const { workspace } = createTestService(files);
  const source = await workspace.readSource(ROOT + path);
  const check = checkDocument(source, await workspace.findProject(source.uri), Date.now());
  return localize((await check.getAllDiagnostics()).diagnostics, toEnglish);
}

/** A copy of `files` after a fix of the first finding of `code` in the file at `path`. */
export async function applySiteFix(files, path, code, fixIndex = 0) {
  const diagnostic = (await getOpenDiagnostics(files, path)).find((candidate) => candidate.code === code);
  const fix = diagnostic?.fixes?.()[fixIndex] ?? assert.fail(`${path} has no fix ${fixIndex} for ${code}.`);
  const targetPath = fix.target?.uri.slice(ROOT.length) ?? path;
  return { ...files, [targetPath]: applyEdits(files[targetPath], fix.edits) };
}
