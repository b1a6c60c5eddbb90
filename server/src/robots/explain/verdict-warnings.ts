import { t, type Message } from '../../base/message.ts';
import { REPLACEMENT_CHARACTER } from '../../base/utf8.ts';
import { decidesCrawling } from '../../catalog/fields.ts';
import type { RobotsFile } from '../robots-file.ts';
import { formatLineNumber } from '../syntax/lines.ts';

/** The caveats that apply to every verdict on this file. */
export function getVerdictWarnings({ robots, nonRobotsContent, encoding }: RobotsFile): Message[] {
  const malformed = encoding.startsWith('utf8') ? new RegExp(REPLACEMENT_CHARACTER) : /[^\0-\x7F]/;
  const malformedRule = malformed.test(robots.text.slice(0, robots.truncationOffset))
    ? robots.lines.find((line) => decidesCrawling(line.lenientField) && malformed.test(line.value))
    : undefined;
  return [
    nonRobotsContent?.isWholeFile &&
      (nonRobotsContent.format === 'binary'
        ? t('This is binary data, not a robots.txt. Crawlers find no rules in it.')
        : t(
            'This is {0}, not a robots.txt. Crawlers obey only those lines of it that look like rules.',
            nonRobotsContent.format,
          )),
    malformedRule &&
      t(
        'The rule on line {0} is not valid UTF-8, so crawlers may read it differently.',
        formatLineNumber(malformedRule),
      ),
  ].filter((warning) => warning !== undefined && warning !== false);
}
