import { parse, parseExpression, type ParserPlugin } from '@babel/parser';
import type { Expression, Program } from '@babel/types';
import { memoizeWeakly } from '../../base/collections.ts';
import { formatCodeSpan } from '../../base/format-text.ts';
import { getErrorMessage } from '../../base/input-error.ts';
import { t, type Message } from '../../base/message.ts';
import type { SourceText } from '../context.ts';

/** In UTF-16 code units, for one file. A syntax tree takes up to 100 times as much memory. */
export const MAX_SCRIPT_LENGTH = 512 * 1024;

export interface ParseFailure {
  readonly type: 'ParseFailure';
  readonly reason: Message;
  readonly offset: number;
}

export function getFileName({ uri }: Pick<SourceText, 'uri'>): string {
  return decodeURIComponent(uri.slice(uri.lastIndexOf('/') + 1));
}

function getPlugins(uri: string): ParserPlugin[] {
  if (/\.[cm]?jsx?$/.test(uri)) return ['jsx'];
  return uri.endsWith('.tsx')
    ? ['typescript', 'jsx', 'decorators-legacy']
    : ['typescript', 'decorators-legacy'];
}

/** A JSON file is parsed as an expression, so that its strings have a source map too. */
export const parseScript = memoizeWeakly(({ uri, text }: SourceText): Program | Expression | ParseFailure => {
  const name = formatCodeSpan(getFileName({ uri }));
  const fail = (reason: Message, offset = 0): ParseFailure => ({ type: 'ParseFailure', reason, offset });
  if (text.length > MAX_SCRIPT_LENGTH)
    return fail(t('{0} is longer than the limit of {1} characters for a script.', name, MAX_SCRIPT_LENGTH));
  try {
    if (uri.endsWith('.json')) return parseExpression(text, { attachComment: false, locations: false });
    return parse(text, {
      sourceType: 'unambiguous',
      plugins: getPlugins(uri),
      attachComment: false,
      locations: false,
      allowAwaitOutsideFunction: true,
      allowUndeclaredExports: true,
    }).program;
  } catch (error) {
    if (!(error instanceof SyntaxError) || !('pos' in error))
      return fail(t('{0} is nested too deeply to parse.', name));
    return fail(t('{0} has a syntax error: {1}', name, getErrorMessage(error)), Number(error.pos));
  }
});
