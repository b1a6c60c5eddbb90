import { memoizeWeakly } from '../../base/collections.ts';
import { createTrimmedToken, hasPlaceholder, parseDirectives } from '../directive-list.ts';
import type { RobotsTag } from '../page.ts';
import type { Header } from './header.ts';

/** A header has one tag object, so that a host model and the checks of its file refer to the same directives. */
export const getHeaderTag = memoizeWeakly(
  ({ start, end, value, isBare, isInvalid, block }: Header): RobotsTag => {
    // The value of a rejected statement may span several arguments.
    const isList = isInvalid && (isBare === true || /["']/.test(value.text));
    const content = hasPlaceholder(value.text) || isList ? undefined : value;
    return {
      ...parseDirectives(content ?? createTrimmedToken('', start), undefined),
      start,
      end,
      name: undefined,
      content,
      branch: block,
      separator: isBare ? ',' : ', ',
      isRemovable: false,
    };
  },
);
