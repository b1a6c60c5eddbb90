import { groupBy } from '../../base/collections.ts';
import type { Rule } from './rules.ts';

const GRAM_LENGTH = 4;
/** Up to this many wildcard rules with one prefix are indexed by it, since n-grams make every lookup slower. */
const MAX_RULES_PER_PREFIX = 16;
const SLOTS_PER_RULE = 4;

/**
 * Narrows many rules down to the few that a path may match, in time linear in the path.
 *
 * Each rule is indexed once, under text that every matching path must contain. That is its literal start, unless many
 * rules share it, as when all start with `/*`. Then it is its rarest n-gram: four characters from after a wildcard.
 * Hash collisions only add candidates.
 */
export class RuleIndex {
  private readonly slots: (Rule[] | undefined)[];
  /** A 32-bit Bloom filter of the keys in each slot, which rejects most collisions before any rule is compared. */
  private readonly keyFilters: Int32Array;
  private readonly shift: number;
  /** Which start lengths occur, so that a path is looked up at those only. */
  private readonly startLengths: Uint8Array;
  /** A mask for each length of gram that occurs. */
  private readonly gramMasks: number[] = [];
  /** The lookup that last returned each slot, since a path may repeat a gram very often. */
  private readonly lastVisit: Uint32Array;
  private visit = 0;

  constructor(rules: readonly Rule[]) {
    this.shift = Math.clz32(rules.length * SLOTS_PER_RULE);
    const size = 2 ** (32 - this.shift);
    this.slots = new Array<Rule[] | undefined>(size);
    this.keyFilters = new Int32Array(size);
    this.lastVisit = new Uint32Array(size);
    this.startLengths = new Uint8Array(
      1 + rules.reduce((most, rule) => Math.max(most, rule.start.length), 0),
    );
    const sharedPrefixRules = new Set<Rule>();
    for (const same of groupBy(
      rules.filter(({ pieces }) => pieces.length > 0),
      ({ start }) => start,
    ).values()) {
      if (same.length > MAX_RULES_PER_PREFIX) for (const rule of same) sharedPrefixRules.add(rule);
    }
    for (const rule of rules)
      if (rule.pieces.length === 0 || !sharedPrefixRules.has(rule)) this.indexByPrefix(rule);
    if (sharedPrefixRules.size > 0) this.indexByNGram(sharedPrefixRules);
  }

  /** Lists of rules that together contain every rule that matches the path. The longest prefix comes last. */
  getCandidates(path: string): Rule[][] {
    const found: Rule[][] = [];
    const { startLengths } = this;
    this.visit = (this.visit + 1) >>> 0 || 1;
    for (const mask of this.gramMasks) {
      for (let index = 0, gram = 0; index < path.length; index++) {
        gram = extendGram(gram, path.charCodeAt(index));
        this.collect(gram & mask, found);
      }
    }
    const maxLength = Math.min(path.length, startLengths.length - 1);
    if (startLengths[0] === 1) this.collect(0, found);
    for (let length = 1, start = 0; length <= maxLength; length++) {
      start = extendStart(start, path.charCodeAt(length - 1));
      if (startLengths[length] === 1) this.collect(start, found);
    }
    return found;
  }

  private collect(key: number, found: Rule[][]): void {
    const slot = this.getSlot(key);
    if (((this.keyFilters[slot] ?? 0) & getFilterBit(key)) === 0) return;
    const rules = this.slots[slot];
    if (rules === undefined || this.lastVisit[slot] === this.visit) return;
    this.lastVisit[slot] = this.visit;
    found.push(rules);
  }

  private indexByPrefix(rule: Rule): void {
    let key = 0;
    for (let i = 0; i < rule.start.length; i++) key = extendStart(key, rule.start.charCodeAt(i));
    this.startLengths[rule.start.length] = 1;
    this.addRule(rule, key);
  }

  private indexByNGram(rules: ReadonlySet<Rule>): void {
    const counts = new Uint32Array(this.slots.length);
    for (const rule of rules) {
      this.forEachGram(rule, (gram) => {
        const slot = this.getSlot(gram);
        counts[slot] = (counts[slot] ?? 0) + 1;
      });
    }
    for (const rule of rules) {
      let [rarest, fewest] = [0, Infinity];
      const length = this.forEachGram(rule, (gram) => {
        const count = counts[this.getSlot(gram)] ?? 0;
        if (count < fewest) [rarest, fewest] = [gram, count];
      });
      const mask = (-1 >>> (8 * (GRAM_LENGTH - length))) | 0;
      if (!this.gramMasks.includes(mask)) this.gramMasks.push(mask);
      // Counting each use spreads rules that share their rarest n-gram over several slots.
      counts[this.getSlot(rarest)] = fewest + 1;
      this.addRule(rule, rarest);
    }
  }

  /** Visits each gram of a rule, and gives their length, which is less for a rule with only short pieces. */
  private forEachGram({ pieces }: Rule, visit: (gram: number) => void): number {
    const length = Math.min(
      GRAM_LENGTH,
      pieces.reduce((most, piece) => Math.max(most, piece.length), 0),
    );
    for (const piece of pieces) {
      for (let i = 0, gram = 0; i < piece.length; i++) {
        gram = extendGram(gram, piece.charCodeAt(i));
        if (i + 1 >= length) visit(gram);
      }
    }
    return length;
  }

  private addRule(rule: Rule, key: number): void {
    const slot = this.getSlot(key);
    this.keyFilters[slot] = (this.keyFilters[slot] ?? 0) | getFilterBit(key);
    // Use `[rule]`, not `[]` plus `push`: V8 allocates 17 slots on the first push.
    const rules = this.slots[slot];
    if (rules) rules.push(rule);
    else this.slots[slot] = [rule];
  }

  /** Fibonacci hashing. */
  private getSlot(key: number): number {
    return Math.imul(key, 0x9e3779b1) >>> this.shift;
  }
}

/** The multiplier differs from that of `getSlot`, so that the two hashes are independent. */
function getFilterBit(key: number): number {
  return 1 << (Math.imul(key, 0x85ebca6b) >>> 27);
}

function extendStart(hash: number, charCode: number): number {
  return Math.imul(hash ^ charCode, 0x01000193);
}

/** The last four characters, a byte each. */
function extendGram(gram: number, charCode: number): number {
  return (gram << 8) | (charCode & 0xff);
}
