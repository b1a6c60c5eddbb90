// Installs the dependencies unless they are there already, so that a fresh clone needs no step of its own.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const getModificationTime = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// The build that follows makes `prepare` needless, and no dependency needs its install script.
if (getModificationTime('node_modules/.package-lock.json') < getModificationTime('package-lock.json')) {
  execSync('npm ci --ignore-scripts --include=dev', { stdio: 'inherit' });
}
