import { type Message } from '../base/message.ts';
import type { WithNotices } from '../base/notice.ts';
import type { ProcessIo } from '../host/node-process.ts';
import type { Service } from '../service/index.ts';
import type { Terminal } from './terminal.ts';

export const EXIT_CODE = { clean: 0, found: 1, failed: 2 } as const;
export type ExitCode = (typeof EXIT_CODE)[keyof typeof EXIT_CODE];

/** A command cannot choose its exit code: an `unread` notice always makes it 2. */
export interface CommandResult extends WithNotices {
  /** The command found what it tests for, such as a blocked URL. */
  readonly isFound: boolean;
  /** Closing lines for standard error. With an `unread` notice, they must claim nothing about the whole input. */
  readonly summary?: readonly Message[];
}

export interface CommandContext {
  readonly service: Service;
  readonly io: ProcessIo;
  readonly terminal: Terminal;
  /** Prints the notices and the summary, and sets the exit code. */
  readonly finish: (result: CommandResult) => void;
}
