import { toEnglish, type Message } from './message.ts';

/** Invalid user input. It is shown without a stack trace. Any other thrown value is a bug. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** @internal The translatable form of `message`, which is English. */
  readonly userMessage: Message;

  /** @internal */
  constructor(message: Message) {
    super(toEnglish(message));
    this.userMessage = message;
  }
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns an InputError as a value, for callers that report it and continue. */
export function rethrowUnlessInputError(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}
