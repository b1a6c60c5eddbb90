import { getSavedTests } from '../../project/saved-tests/parse-tests.ts';
import { defineCheck } from '../check.ts';

export const invalidTest = defineCheck({
  id: 'invalid-test',
  meta: {
    target: 'saved-tests',
    severity: 'error',
    description: 'A saved test file has an invalid line, names a missing robots.txt, or contains no test.',
  },
  *run({ source, runs }) {
    for (const { errors } of runs.filter(({ tests }) => tests === source)) {
      yield* errors;
      for (const warning of getSavedTests(source).warnings) yield { ...warning, severity: 'warning' };
    }
  },
});
