// Opens examples/ in VS Code, with the extension.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { startCodeServer, createWorkbenchUrl } from './vscode/code-server.ts';
import { findOrInstall, findOnPath, getVsixPath } from './vscode/programs.ts';

const directory = resolve('examples');
const file = resolve('examples/public/robots.txt');

async function findDesktop(): Promise<string | undefined> {
  const hasDisplay =
    process.platform !== 'linux' ||
    process.env.DISPLAY ||
    process.env.WAYLAND_DISPLAY ||
    process.env.WSL_DISTRO_NAME;
  if (!hasDisplay) return undefined;
  return (
    findOnPath('code', 'codium') ??
    downloadAndUnzipVSCode().catch(() => {
      console.log('VS Code could not be downloaded.');
      return undefined;
    })
  );
}

function startDesktop(program: string): void {
  const args = ['--new-window', `--extensionDevelopmentPath=${process.cwd()}`, directory, file];
  // On Windows `code` is a batch file, which only a shell can run.
  const shell = program.endsWith('.cmd');
  const quoteArgument = (text: string): string => (shell ? `"${text}"` : text);
  spawn(quoteArgument(program), args.map(quoteArgument), { stdio: 'inherit', shell }).on(
    'exit',
    (code) => (process.exitCode = code ?? 1),
  );
}

async function startInBrowser(program: string): Promise<void> {
  const password = randomBytes(12).toString('hex');
  const { url } = await startCodeServer(program, { vsix: getVsixPath(), password });
  console.log(
    `\nOpen     ${createWorkbenchUrl(url, directory, [['openFile', file]])}\nPassword ${password}\n\nCtrl+C stops it.`,
  );
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
}

const desktop = await findDesktop();
const codeServer = desktop ? undefined : findOrInstall('code-server');
if (desktop) {
  startDesktop(desktop);
} else if (codeServer) {
  await startInBrowser(codeServer);
} else {
  console.error(
    'No VS Code was found. Install VS Code, code-server or micromamba, and run `npm start` again.',
  );
  process.exitCode = 1;
}
