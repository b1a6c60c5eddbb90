import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

export function findOnPath(...names: string[]): string | undefined {
  const directories = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const files = names.flatMap((name) =>
    process.platform === 'win32' ? [`${name}.cmd`, `${name}.exe`] : [name],
  );
  return files
    .flatMap((file) => directories.map((directory) => join(directory, file)))
    .find((path) => existsSync(path));
}

/** A program from PATH, else from conda-forge where micromamba exists, else undefined. */
export function findOrInstall(name: string): string | undefined {
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'robots-txt-tools', name);
  const installed = join(prefix, 'bin', name);
  const found = findOnPath(name) ?? (existsSync(installed) ? installed : undefined);
  if (found || !findOnPath('micromamba')) return found;
  console.log(`Installing ${name} from conda-forge into ${prefix}`);
  execFileSync(
    'micromamba',
    ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', name],
    { stdio: 'inherit' },
  );
  return installed;
}

export function findChromium(): string | undefined {
  return process.env.CHROMIUM ?? findOnPath('chromium', 'chromium-browser', 'google-chrome');
}

export function getVsixPath(): string {
  const { name, version } = JSON.parse(readFileSync('package.json', 'utf8')) as Record<string, string>;
  return join(process.cwd(), `${name}-${version}.vsix`);
}
