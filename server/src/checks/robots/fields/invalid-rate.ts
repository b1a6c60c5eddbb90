import { formatCodeSpan } from '../../../base/format-text.ts';
import { t } from '../../../base/message.ts';
import { fields } from '../../../catalog/fields.ts';
import { getContentSpan } from '../../../robots/syntax/lines.ts';
import { defineCheck } from '../../check.ts';

const TIME = String.raw`(?:[01]\d|2[0-4]):?[0-5]\d`;
const WINDOW = `${TIME} ?- ?${TIME}`;
const VISIT_TIME = new RegExp(`^${WINDOW}$`);
const REQUEST_RATE = new RegExp(String.raw`^\d+ ?/ ?[1-9]\d*[smhd]?(?:\s+${WINDOW})?$`, 'i');

export const invalidRate = defineCheck({
  id: 'invalid-rate',
  meta: {
    target: 'line',
    fields: ['request-rate', 'visit-time'],
    severity: 'warning',
    description: 'A Request-rate or Visit-time value is malformed.',
  },
  run({ line }) {
    const { field, value } = line;
    if (!field || (field === 'visit-time' ? VISIT_TIME : REQUEST_RATE).test(value)) return undefined;
    return {
      span: getContentSpan(line),
      message: t(
        'The few crawlers that know this field cannot read this value. Write it like {0}.',
        formatCodeSpan(fields[field].example),
      ),
    };
  },
});
