import { truncateText } from '../../base/format-text.ts';
import { InputError, rethrowUnlessInputError } from '../../base/input-error.ts';
import { concat, joinMessages, t, toEnglish, type Message } from '../../base/message.ts';
import { isComplete } from '../../base/notice.ts';
import type { Workspace } from '../workspace.ts';
import { createConfinedWorkspace } from './confined-workspace.ts';
import { toolDefinitions, type ToolName } from './definitions.ts';
import { toolHandlers, type ToolResult } from './tool-handlers.ts';

export interface ToolAnswer {
  /** One JSON document, so that all text from the user's files is quoted. Of an error, it is the message. */
  readonly text: string;
  /** Undefined for an error. */
  readonly structuredContent: Record<string, unknown> | undefined;
}

/** Room for one row for each crawler of the catalogue. */
const MAX_ROWS_LENGTH = 64_000;
/** The text goes into a model's context, so it is shorter. */
const MAX_TEXT_ROWS_LENGTH = 16_000;
const MAX_NOTICE_COUNT = 20;
const MAX_NOTICE_LENGTH = 500;

export async function runTool(
  parent: Workspace,
  { name, input }: { readonly name: string; readonly input: unknown },
  signal?: AbortSignal,
): Promise<ToolAnswer> {
  try {
    if (!Object.hasOwn(toolDefinitions, name)) throw new InputError(t('There is no tool {0}.', name));
    const { data, error } = toolDefinitions[name as ToolName].input.safeParse(input);
    if (error) throw new InputError(t('Invalid arguments: {0}', JSON.stringify(error.issues.slice(0, 3))));
    const workspace = await createConfinedWorkspace(parent);
    return createAnswer(await toolHandlers[name as ToolName](workspace, data as never, signal), workspace);
  } catch (error) {
    return { text: truncateText(rethrowUnlessInputError(error).message, 2000), structuredContent: undefined };
  }
}

function createAnswer(result: ToolResult, { host }: Workspace): ToolAnswer {
  const { rows, compactRows = rows, digest, robotsFiles } = result;
  const noticeTexts = result.notices
    .toSorted((a, b) => Number(b.kind === 'unread') - Number(a.kind === 'unread'))
    .map(({ message, uri }) =>
      truncateText(
        toEnglish(uri === undefined ? message : concat`${host.formatUri(uri)}: ${message}`),
        MAX_NOTICE_LENGTH,
      ),
    );
  const notices = [...new Set(noticeTexts)];
  const createContent = (
    key: 'rows' | 'digest',
    items: readonly unknown[],
    maxLength: number,
  ): Record<string, unknown> => {
    const shown = takeWithinLength(items, maxLength);
    const omittedCount = items.length - shown.length;
    const sentences: (Message | false)[] = [
      !isComplete(result) &&
        t('Some input was not read, so the answer is unknown where it depends on that. See notices.'),
      result.summary,
      omittedCount > 0 &&
        t(
          'The answer is cut off: {0} of {1} rows are omitted. Narrow the request.',
          omittedCount,
          items.length,
        ),
    ];
    return {
      summary: toEnglish(joinMessages(sentences)),
      complete: isComplete(result) && omittedCount === 0,
      truncated: omittedCount > 0,
      notices:
        notices.length > MAX_NOTICE_COUNT
          ? [
              ...notices.slice(0, MAX_NOTICE_COUNT),
              toEnglish(t('{0} more', notices.length - MAX_NOTICE_COUNT)),
            ]
          : notices,
      ...(robotsFiles && { robotsFiles }),
      [key]: shown,
    };
  };
  const textContent = digest
    ? createContent('digest', digest.map(toEnglish), MAX_TEXT_ROWS_LENGTH)
    : createContent('rows', compactRows, MAX_TEXT_ROWS_LENGTH);
  return {
    text: JSON.stringify(textContent),
    structuredContent: createContent('rows', rows, MAX_ROWS_LENGTH),
  };
}

/** The longest prefix of `items` whose JSON has at most `maxLength` characters. */
function takeWithinLength(items: readonly unknown[], maxLength: number): unknown[] {
  let length = 0;
  const index = items.findIndex((item) => (length += JSON.stringify(item).length + 1) > maxLength);
  return items.slice(0, index === -1 ? undefined : index);
}
