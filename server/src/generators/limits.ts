import { InputError } from '../base/input-error.ts';
import { t } from '../base/message.ts';

export const MAX_VARIANT_COUNT = 256;

export function assertVariantCount(variantCount: number): void {
  if (variantCount > MAX_VARIANT_COUNT)
    throw new InputError(
      t(
        'The conditions have more than {0} combinations, which is the limit. Set variables with `--env`.',
        MAX_VARIANT_COUNT,
      ),
    );
}
