// Bundles every entry point into dist/.
import { execFileSync } from 'node:child_process';
import { chmodSync, globSync, rmSync, writeFileSync } from 'node:fs';
import { sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type InputOptions, type OutputOptions, type RolldownOutput } from 'rolldown';
import { writeNotices } from './notices.ts';

const NODE_OPTIONS: InputOptions = {
  platform: 'node',
  resolve: { mainFields: ['module', 'main'] },
  // VS Code 1.101 runs on Node 22.
  transform: { target: 'node22' },
};

const BROWSER_OPTIONS: InputOptions = {
  platform: 'browser',
  transform: { target: 'es2023' },
};

function bundle(input: string, options: InputOptions, output: OutputOptions): Promise<RolldownOutput> {
  return build({
    ...options,
    input,
    external: ['vscode'],
    // Its conditions select the types of both platforms at once.
    tsconfig: false,
    // An unresolved import is only a warning by default.
    onLog: (level, log, handleLog) => handleLog(level === 'warn' ? 'error' : level, log),
    output: { dir: 'dist', format: 'cjs', strict: true, minify: true, ...output },
  });
}

/** Each dynamic import reads only the chunks that it needs. CommonJS chunks load faster than ES modules. */
function bundleInChunks(input: string, fileName: string, chunkDirectory: string): Promise<RolldownOutput> {
  return bundle(input, NODE_OPTIONS, {
    entryFileNames: fileName,
    chunkFileNames: `${chunkDirectory}/[name]-[hash].js`,
    dynamicImportInCjs: false,
  });
}

function bundleModule(input: string, fileName: string, options: InputOptions): Promise<RolldownOutput> {
  return bundle(input, options, { entryFileNames: fileName, codeSplitting: false });
}

function bundleScript(input: string, fileName: string): Promise<RolldownOutput> {
  return bundle(input, BROWSER_OPTIONS, { entryFileNames: fileName, codeSplitting: false, format: 'iife' });
}

/** One copy serves `import` and `require`, so that objects from one work with functions from the other. */
async function writeModuleWrapper(): Promise<void> {
  const { default: library } = (await import(pathToFileURL('dist/index.js').href)) as { default: object };
  const exportList = `export const { ${Object.keys(library).join(', ')} } = library;`;
  writeFileSync(
    'dist/index.mjs',
    `import library from './index.js';\n${exportList}\nexport default library;\n`,
  );
}

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  bundleInChunks('server/src/cli-launcher.ts', 'cli.js', 'cli'),
  bundleInChunks('server/src/server-main.ts', 'server/main.js', 'server'),
  bundleModule('server/src/index.ts', 'index.js', NODE_OPTIONS),
  bundleModule('client/src/node.ts', 'extension.cjs', NODE_OPTIONS),
  bundleModule('client/src/browser.ts', 'extension.browser.cjs', BROWSER_OPTIONS),
  bundleScript('server/src/worker-main.ts', 'server.browser.js'),
  ...globSync('client/src/*/webview/main.ts').map((path) =>
    bundleScript(path, `webview/${path.split(sep).at(-3)}.js`),
  ),
]);
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
await writeModuleWrapper();
chmodSync('dist/cli.js', 0o755);
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.types.json'], {
  stdio: 'inherit',
});
writeNotices(
  results.flatMap(({ output }) => output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))),
  'dist/THIRD-PARTY-NOTICES.txt',
);
