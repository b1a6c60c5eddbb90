/** Servers limit a request's headers to far less. A longer record is passed on truncated to one character. */
const MAX_RECORD_LENGTH = 1024 * 1024;
const OVERSIZED_RECORD = '…';

/** Splits text into records, whatever the chunk boundaries. */
export interface RecordSplitter {
  write(text: string): string[];
  end(): string[];
}

/** Records are lines, except in a JSON array or indented JSON, where they are the outermost objects. */
export function createRecordSplitter(sample: string): RecordSplitter {
  return /^\s*(?:\[\s*(?:\{|\]\s*$)|\{[ \t]*[\r\n])/.test(sample)
    ? createObjectSplitter()
    : createLineSplitter();
}

function createLineSplitter(): RecordSplitter {
  const pending = new PendingRecord();
  let endsWithCarriageReturn = false;
  return {
    write(chunk) {
      const text = endsWithCarriageReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
      endsWithCarriageReturn = chunk.endsWith('\r');
      const lines = text.includes('\r') ? text.split(/\r\n?|\n/) : text.split('\n');
      const rest = lines.pop() ?? '';
      if (lines.length > 0) lines[0] = pending.take(lines[0] ?? '');
      pending.append(rest);
      return lines;
    },
    end: () => [pending.take('')],
  };
}

function createObjectSplitter(): RecordSplitter {
  const pending = new PendingRecord();
  let [depth, isInString, isEscaped] = [0, false, false];
  return {
    write(text) {
      const records: string[] = [];
      let start = 0;
      for (let offset = 0; offset < text.length; offset++) {
        const character = text.charAt(offset);
        if (isInString) {
          isInString = isEscaped || character !== '"';
          isEscaped = !isEscaped && character === '\\';
        } else if (character === '{') {
          if (depth++ === 0) {
            // Anything but the punctuation of arrays is passed on, so that it counts as unreadable.
            const between = pending.take(text.slice(start, offset));
            if (/[^\s[\],]/.test(between)) records.push(between);
            start = offset;
          }
        } else if (character === '}' && depth > 0) {
          if (--depth === 0) records.push(pending.take(text.slice(start, (start = offset + 1))));
        } else isInString = depth > 0 && character === '"';
      }
      pending.append(text.slice(start));
      return records;
    },
    end: () => [pending.take('').replace(/^[\s[\],]+/, '')],
  };
}

/** The start of a record that continues in the next chunk. */
class PendingRecord {
  private text = '';
  private isOversized = false;

  append(text: string): void {
    this.isOversized ||= this.text.length + text.length > MAX_RECORD_LENGTH;
    this.text = this.isOversized ? '' : this.text + text;
  }

  take(end: string): string {
    this.append(end);
    const record = this.isOversized ? OVERSIZED_RECORD : this.text;
    [this.text, this.isOversized] = ['', false];
    return record;
  }
}
