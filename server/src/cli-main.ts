import { loadTranslator } from './base/locale.ts';
import { EXIT_CODE } from './cli/context.ts';
import { runProgram } from './cli/program.ts';
import { createNodeFetch } from './host/node-fetch.ts';
import { createNodeFileSystem } from './host/node-file-system.ts';
import { createProcessIo, formatDisplayPath } from './host/node-process.ts';
import { createService } from './service/index.ts';

// Node's own exit code for an uncaught error is 1, which would read as a result.
process.on('uncaughtException', (error) => {
  console.error(error);
  process.exit(EXIT_CODE.failed);
});

async function main(): Promise<void> {
  const { env } = process;
  const io = createProcessIo();
  const service = createService({
    files: createNodeFileSystem(formatDisplayPath),
    fetch: createNodeFetch(env),
    translate: await loadTranslator([env.LC_ALL, env.LC_MESSAGES, env.LANG].find(Boolean)),
    now: Date.now,
    formatUri: formatDisplayPath,
  });
  service.workspace.setWorkingDirectory(io.resolvePath('.'));
  process.exitCode = await runProgram(process.argv, {
    service,
    io,
    startMcpServer: async () => (await import('./node-mcp-server.ts')).startMcpServer(service),
    startLanguageServer: async () => (await import('./node-language-server.ts')).startLanguageServer(),
  });
}

void main();
