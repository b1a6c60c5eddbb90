import { t } from '../../base/message.ts';
import { MAX_PART_COUNT, MAX_TAG_COUNT } from '../../directives/limits.ts';
import { defineCheck } from '../check.ts';

export const tooManyTags = defineCheck({
  id: 'too-many-tags',
  meta: {
    target: 'page',
    severity: 'warning',
    description: 'A file exceeds a parser limit, so only its beginning is checked.',
  },
  *run({ page: { unreadFrom } }) {
    if (unreadFrom === undefined) return;
    yield {
      span: { start: unreadFrom, end: unreadFrom + 1 },
      isUnread: true,
      message: t(
        'From here on the file is not checked: it is past the limit of {0} tags, or of {1} attributes, template tags or characters of directives.',
        MAX_TAG_COUNT,
        MAX_PART_COUNT,
      ),
    };
  },
});
