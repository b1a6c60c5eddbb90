import { defineCheck } from '../check.ts';
import { createHeaderResult } from '../page/header-errors.ts';

export const ignoredHeaderRule = defineCheck({
  id: 'ignored-header-rule',
  meta: {
    target: 'site',
    severity: 'warning',
    description: 'The host ignores or rejects a rule that sets `X-Robots-Tag`.',
  },
  run: ({ hostConfiguration }) =>
    (hostConfiguration?.errors ?? []).map((error) => ({
      ...createHeaderResult(error),
      uri: error.source.uri,
    })),
});
