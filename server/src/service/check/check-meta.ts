import type { CheckMeta } from '../../checks/check.ts';
import { checks } from '../../checks/registry.ts';

export function getCheckMeta(id: string): CheckMeta {
  const check = checks.find((candidate) => candidate.id === id);
  if (!check) throw new RangeError(`The registry has no check with id ${id}.`);
  return check.meta;
}
