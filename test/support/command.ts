import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { createTempDirectory } from './directories.ts';

export const CLI = resolve('dist/cli.js');

/** Neither the language nor the proxy of whoever runs the tests may change a result. */
export const PLAIN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(?:LANG|LC_.*|.*_PROXY|NODE_OPTIONS)$/i.test(name)),
);

/** Runs the bundled command. It does not block, so that a server in this process can answer it. */
export async function runCommand(args, { cwd, input = '', env, nodeArgs = [] } = {}) {
  const child = spawn(process.execPath, [...nodeArgs, CLI, ...args], { cwd, env: { ...PLAIN_ENV, ...env } });
  child.stdin.on('error', () => undefined).end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, code };
}

export async function runJsonCommand(args, options) {
  const result = await runCommand([...args, '--format', 'json'], options);
  return { ...result, rows: JSON.parse(result.stdout) };
}

/** Exit 2, no result, and one line that names the cause. */
export async function assertRefused(args, cause, options) {
  const { stdout, stderr, code } = await runCommand(args, options);
  assert.match(stderr, cause);
  assert.deepEqual(
    { stdout, code, lines: stderr.trim().split('\n').length },
    { stdout: '', code: 2, lines: 1 },
  );
}

/** An environment in which a shell or an editor finds `robots-txt`. */
export function createEnvWithCommand() {
  const directory = createTempDirectory();
  symlinkSync(CLI, join(directory, 'robots-txt'));
  return { ...PLAIN_ENV, PATH: directory + delimiter + PLAIN_ENV.PATH };
}
