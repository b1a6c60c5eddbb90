import { type Message } from './message.ts';

/**
 * A statement that accompanies a result. `unread` means that input which could change the answer was skipped,
 * unreadable or not understood: the answer is then unknown, and adapters must not present it as a success.
 */
export interface Notice {
  readonly kind: 'note' | 'unread';
  readonly message: Message;
  /** The file that it concerns, unless `message` names it. */
  readonly uri?: string | undefined;
}

/** Every use case that reads input returns its notices. For a streamed result they are final when the stream ends. */
export interface WithNotices {
  readonly notices: readonly Notice[];
}

export function createNote(message: Message, uri?: string): Notice {
  return { kind: 'note', message, uri };
}

export function createUnreadNotice(message: Message, uri?: string): Notice {
  return { kind: 'unread', message, uri };
}

export function isComplete({ notices }: WithNotices): boolean {
  return notices.every(({ kind }) => kind !== 'unread');
}
