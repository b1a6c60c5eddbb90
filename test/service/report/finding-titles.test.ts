import assert from 'node:assert/strict';
import { checkIds } from '../../../server/src/checks/registry.ts';
import { TITLES_BY_CHECK_ID } from '../../../server/src/service/report/finding-titles.ts';

describe('titles of findings', () => {
  it('are keyed by existing check ids', () =>
    assert.deepEqual(
      Object.keys(TITLES_BY_CHECK_ID).filter((id) => !checkIds.includes(id)),
      [],
    ));
});
