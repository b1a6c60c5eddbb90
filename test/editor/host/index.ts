import { Mocha } from 'mocha';

/** The entry point that VS Code calls. The suite is bundled with it, so Mocha's file loader is not used. */
export async function run() {
  const mocha = new Mocha({ timeout: 60_000, slow: 5000 });
  mocha.suite.emit('pre-require', globalThis, undefined, mocha);
  await import('./extension.suite.ts');
  await import('./language-model-tools.suite.ts');
  const failureCount = await new Promise((resolve) => mocha.run(resolve));
  if (failureCount > 0) throw new Error(`${failureCount} tests failed.`);
}
