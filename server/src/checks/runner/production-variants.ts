import { mayBeProduction, type Condition } from '../../generators/conditions.ts';
import type { Segment } from '../../generators/mapped-text.ts';
import type { RobotsVariant } from '../../project/generated/robots-variant.ts';

/** A flag with such a name is off, or on, in production. */
const NON_PRODUCTION_FLAG = /(?:^|[^a-z])(?:is_?)?(?:debug|dev(?:elopment)?|staging|preview)(?:_?mode)?$/i;
const PRODUCTION_FLAG = /(?:^|[^a-z])(?<!(?:non|not)[_-])(?:is_?)?(?:prod(?:uction)?|live)(?:_?mode)?$/i;

/** A flag with such a name blocks, or allows, crawling while it is on. Blocking names take precedence. `throws` is a failed call. */
const BLOCKING_FLAG =
  /(?:no|not|non|un|de|prevent|hide)_?(?:index|crawl)|disallow|disable|block|maintenance|^throws$/i;
const ALLOWING_FLAG =
  /(?:allow|enable)_?(?:index|crawl|robots)|(?:index|crawl)(?:able|ing_?enabled)|(?<!un|not_?|pre_?)launched/i;

interface Flag {
  readonly name: string;
  readonly isOn: boolean;
}

/** Undefined if `condition` compares its variable with a value that is not a boolean. */
function findFlagState({ values, isMatch }: Condition): boolean | undefined {
  if (values.every((value) => /^(?:true|1|yes|on)$/i.test(value ?? ''))) return isMatch;
  return values.every((value) => /^(?:false|0|no|off|)$/i.test(value ?? '')) ? !isMatch : undefined;
}

/** The boolean variables and properties that `variant` tests, by their last identifier. */
function getFlags({ generated }: RobotsVariant): Flag[] {
  // A later test of the same name is the more specific one.
  const conditions = new Map(generated?.conditions.map((condition) => [condition.name, condition]));
  return [...conditions.values()].flatMap((condition) => {
    const [, name, operand] = /(\w+)(?:\(\)|\?)?(?: === (true|false))?$/.exec(condition.name) ?? [];
    const isOn = findFlagState(condition);
    return name && isOn !== undefined ? { name, isOn: isOn !== (operand === 'false') } : [];
  });
}

function isNonProductionFlag({ name, isOn }: Flag): boolean {
  return (isOn ? NON_PRODUCTION_FLAG : PRODUCTION_FLAG).test(name);
}

function justifiesBlocking({ name, isOn }: Flag): boolean {
  return BLOCKING_FLAG.test(name) ? isOn : ALLOWING_FLAG.test(name) && !isOn;
}

/** @param variables The values of `--env`. */
export function isPossibleProduction(
  variant: RobotsVariant,
  variables: Readonly<Record<string, string>>,
): boolean {
  const fixedConditions = Object.entries(variables).map(([name, value]): Condition => ({
    name,
    values: [value === 'prod' ? 'production' : value],
    isMatch: true,
  }));
  const conditions = variant.generated?.conditions ?? [];
  return mayBeProduction([...fixedConditions, ...conditions]) && !getFlags(variant).some(isNonProductionFlag);
}

/**
 * The production variants that block the site by mistake. That is so if all do, or all that have no reason to, as
 * with an inverted `ALLOW_INDEXING`. Otherwise a variable of the project selects between two intended texts.
 */
export function findFaultyVariants(
  productionVariants: readonly RobotsVariant[],
  blockedVariants: ReadonlySet<RobotsVariant>,
): Set<RobotsVariant> {
  // A variant that is unknown as a whole is no evidence that the site can be crawled.
  const known = productionVariants.filter(
    ({ generated, isComplete }) => isComplete || generated?.segments.some(isKnownText),
  );
  const unjustified = known.filter((variant) => !getFlags(variant).some(justifiesBlocking));
  return new Set(
    [productionVariants, unjustified].find((variants) =>
      variants.every((variant) => blockedVariants.has(variant)),
    ),
  );
}

function isKnownText({ kind, text }: Segment): boolean {
  return kind !== 'hole' && text.trim() !== '';
}
