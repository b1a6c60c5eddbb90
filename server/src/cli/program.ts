import { Command, CommanderError, Option } from 'commander';
import { concat, t } from '../base/message.ts';
import manifest from '../../../package.json' with { type: 'json' };
import { InputError } from '../base/input-error.ts';
import { isComplete } from '../base/notice.ts';
import type { ProcessIo } from '../host/node-process.ts';
import type { Service } from '../service/index.ts';
import { defineAuditCommand } from './commands/audit.ts';
import { defineAiPolicyCommand } from './commands/ai-policy.ts';
import { defineCheckCommand } from './commands/check.ts';
import { defineDiffCommand } from './commands/diff.ts';
import { defineFormatCommand } from './commands/format.ts';
import { defineInspectCommand } from './commands/inspect.ts';
import { defineLogsCommand } from './commands/logs.ts';
import { defineSummaryCommand } from './commands/summary.ts';
import { defineTestCommand } from './commands/test.ts';
import { EXIT_CODE, type CommandContext, type CommandResult, type ExitCode } from './context.ts';
import { Terminal } from './terminal.ts';
import { defineRenderCommand } from './commands/render.ts';
import { addEnvOption } from './env-option.ts';

export interface ProgramOptions {
  readonly service: Service;
  readonly io: ProcessIo;
  readonly startMcpServer: () => Promise<void>;
  readonly startLanguageServer: () => Promise<void>;
}

/** In the order of `--help`. */
const COMMAND_DEFINITIONS = [
  defineTestCommand,
  defineCheckCommand,
  defineDiffCommand,
  defineLogsCommand,
  defineRenderCommand,
  defineSummaryCommand,
  defineAiPolicyCommand,
  defineFormatCommand,
  defineInspectCommand,
  defineAuditCommand,
];

/** Rejects only for a bug. */
export async function runProgram(
  argv: readonly string[],
  { service, io, startLanguageServer, startMcpServer }: ProgramOptions,
): Promise<ExitCode> {
  const terminal = new Terminal(io, service.host);
  const { translate } = terminal;
  let exitCode: ExitCode = EXIT_CODE.clean;
  const finish = (result: CommandResult): void => {
    terminal.clearProgress();
    for (const line of [...terminal.formatNotices(result.notices), ...(result.summary ?? [])])
      terminal.writeNote(line);
    exitCode = !isComplete(result) ? EXIT_CODE.failed : result.isFound ? EXIT_CODE.found : EXIT_CODE.clean;
  };
  const context: CommandContext = { service, io, terminal, finish };

  const program = new Command('robots-txt')
    .description(translate(t('See what crawlers will really do with your robots.txt and robots meta tags.')))
    .version(manifest.version)
    .addHelpText(
      'after',
      () =>
        `\n${translate(t('Exit codes: 0 if nothing was found, 1 as each command states, 2 for invalid usage or an incomplete answer.'))}`,
    )
    .configureOutput({
      outputError: (message) =>
        terminal.writeNote(
          `robots-txt: ${message
            .replace(/^error: /, '')
            .trim()
            .replaceAll('\n', ' ')}`,
        ),
    })
    .exitOverride();
  for (const defineCommand of COMMAND_DEFINITIONS) defineCommand(program, context);
  addEnvOption(program, context);
  program
    .command('lsp')
    .description(translate(t('Run the language server, for editors other than VS Code.')))
    .requiredOption('--stdio', translate(t('communicate over standard input and output')))
    // The protocol library reads this one from the process arguments itself.
    .addOption(new Option('--clientProcessId <id>').hideHelp())
    .action(startLanguageServer);
  program
    .command('mcp')
    .description(translate(t('Run an MCP server for coding agents, on standard input and output.')))
    .argument('[root]', translate(t('the only directory that its tools may read')), '.')
    .action(async (root: string) => {
      const uri = io.resolvePath(root);
      if (!(await service.host.files.stat(uri))?.isDirectory)
        throw new InputError(t('{0} is not a directory.', root));
      service.workspace.setFolders([uri]);
      await startMcpServer();
    });

  try {
    await program.parseAsync(argv);
    return exitCode;
  } catch (error) {
    // Commander has printed its own message.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT_CODE.clean : EXIT_CODE.failed;
    if (!(error instanceof InputError)) throw error;
    terminal.writeNote(concat`robots-txt: ${error.userMessage}`);
    return EXIT_CODE.failed;
  }
}
