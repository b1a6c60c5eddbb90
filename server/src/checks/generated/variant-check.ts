import type { RobotsVariant } from '../../project/generated/robots-variant.ts';

/** One outcome of a generator. Spans are offsets in its text. */
export interface VariantCheckContext {
  readonly variant: RobotsVariant;
}
