import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  // Type acquisition would run npm against the registry.
  'typescript.disableAutomaticTypeAcquisition': true,
  'git.openRepositoryInParentFolders': 'always',
  'files.autoSave': 'off',
};

interface CodeServerOptions {
  readonly vsix?: string;
  readonly password?: string;
  readonly settings?: Record<string, unknown>;
  /** Keeps Workspace Trust enabled. */
  readonly trust?: boolean;
}

interface CodeServer {
  readonly url: string;
  /** The profile directory. */
  readonly home: string;
  readonly pid: number | undefined;
  readonly stop: () => void;
}

/**
 * Starts real VS Code on loopback, with a profile of its own.
 * Without a password it is open to every local process, which is fit only for the seconds of a test.
 */
export async function startCodeServer(
  program: string,
  { vsix, password, settings, trust = false }: CodeServerOptions = {},
): Promise<CodeServer> {
  const home = mkdtempSync(join(tmpdir(), 'robots-txt-code-'));
  mkdirSync(join(home, 'user', 'User'), { recursive: true });
  writeFileSync(
    join(home, 'user', 'User', 'settings.json'),
    JSON.stringify({ ...QUIET_SETTINGS, ...settings }),
  );
  const profile = [
    '--config',
    join(home, 'config.yaml'),
    '--user-data-dir',
    join(home, 'user'),
    '--extensions-dir',
    join(home, 'extensions'),
  ];
  const env = {
    ...process.env,
    // code-server needs the Node that lies beside it.
    PATH: [dirname(program), dirname(realpathSync(program)), process.env.PATH].join(delimiter),
    NODE_OPTIONS: '',
    EXTENSIONS_GALLERY: '{}',
    ...(password && { PASSWORD: password }),
  };
  if (vsix) execFileSync(program, [...profile, '--install-extension', vsix], { env, stdio: 'pipe' });

  const flags = [
    '--auth',
    password ? 'password' : 'none',
    '--bind-addr',
    '127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
  ];
  // Its shell wrapper passes no signals on, so it gets a process group that can be ended whole.
  const child = spawn(program, [...profile, ...flags, ...(trust ? [] : ['--disable-workspace-trust'])], {
    env,
    detached: true,
  });
  const stop = (): void => {
    process.off('exit', stop);
    if (child.exitCode === null && child.pid) process.kill(-child.pid, 'SIGKILL');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', stop);

  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk: Buffer) => {
        const found = /http:\/\/127\.0\.0\.1:\d+(?=\/)/.exec(
          (output = output.slice(-4000) + chunk.toString()),
        );
        if (found) resolve(found[0]);
      });
    }
    once(child, 'exit').then(() => reject(new Error(`code-server ended:\n${output}`)), reject);
  });
  return { url, home, pid: child.pid, stop };
}

/** @param payload Pairs of a workbench option and a local path. */
export function createWorkbenchUrl(
  url: string,
  folder: string,
  payload: readonly (readonly [string, string])[] = [],
): string {
  const remote = payload.map(([option, path]) => [option, `vscode-remote://${new URL(url).host}${path}`]);
  return `${url}/?${new URLSearchParams({ folder, payload: JSON.stringify(remote) })}`;
}
