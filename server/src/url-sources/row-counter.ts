import { joinMessages, type Message } from '../base/message.ts';

const MAX_EXAMPLE_COUNT = 5;

/** Counts rows of one kind, and keeps the first few as examples. */
export class RowCounter {
  count = 0;
  private readonly examples: Message[] = [];
  private readonly describeRows: (count: number, examples: Message) => Message;

  constructor(describeRows: (count: number, examples: Message) => Message) {
    this.describeRows = describeRows;
  }

  add(createExample: () => Message): void {
    if (this.count++ < MAX_EXAMPLE_COUNT) this.examples.push(createExample());
  }

  /** Empty if no row was added. */
  describe(): Message[] {
    const examples = joinMessages([...this.examples, this.count > this.examples.length && '…'], ', ');
    return this.count === 0 ? [] : [this.describeRows(this.count, examples)];
  }
}
