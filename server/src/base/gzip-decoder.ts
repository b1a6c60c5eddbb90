import { Gunzip } from 'fflate';
import { InputError } from './input-error.ts';
import { t, type Message } from './message.ts';

/** A member ends with the CRC-32 and the size of its content. */
const TRAILER_BYTES = 8;

/** fflate reports a member after its header, which may hold a file name. The previous trailer precedes that. */
const MAX_HEADER_BYTES = 4096;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** Decompresses any number of gzip members, and verifies their checksums, which fflate ignores. */
export class GzipDecoder {
  private readonly name: Message;
  private readonly output: Uint8Array[] = [];
  private readonly gunzip: Gunzip;
  private recentInput = new Uint8Array();
  private inputByteCount = 0;
  private member = { crc: 0, byteCount: 0 };

  constructor(name: Message) {
    this.name = name;
    this.gunzip = new Gunzip((chunk) => {
      this.member.crc = updateCrc(this.member.crc, chunk);
      this.member.byteCount += chunk.length;
      this.output.push(chunk);
    });
    this.gunzip.onmember = (offset) => this.verifyMember(offset);
  }

  write(chunk: Uint8Array): Uint8Array[] {
    const previous = this.recentInput.subarray(-MAX_HEADER_BYTES - TRAILER_BYTES);
    this.recentInput = new Uint8Array(previous.length + chunk.length);
    this.recentInput.set(previous);
    this.recentInput.set(chunk, previous.length);
    this.inputByteCount += chunk.length;
    return this.decompress(() => this.gunzip.push(chunk));
  }

  end(): Uint8Array[] {
    return this.decompress(() => {
      this.gunzip.push(new Uint8Array(), true);
      this.verifyMember(this.inputByteCount);
    });
  }

  private decompress(pushInput: () => void): Uint8Array[] {
    try {
      pushInput();
    } catch {
      throw new InputError(t('{0} is a damaged gzip file.', this.name));
    }
    return this.output.splice(0);
  }

  private verifyMember(endOffset: number): void {
    const trailerIndex = this.recentInput.length - (this.inputByteCount - endOffset) - TRAILER_BYTES;
    const trailer = new DataView(this.recentInput.buffer, trailerIndex, TRAILER_BYTES);
    const { crc, byteCount } = this.member;
    if (trailer.getInt32(0, true) !== crc || trailer.getUint32(4, true) !== byteCount % 2 ** 32)
      throw new Error(`The trailer before offset ${endOffset} does not match the content.`);
    this.member = { crc: 0, byteCount: 0 };
  }
}

function updateCrc(previous: number, bytes: Uint8Array): number {
  let crc = ~previous;
  for (let index = 0; index < bytes.length; index++)
    crc = (crc >>> 8) ^ (CRC_TABLE[(crc ^ (bytes[index] ?? 0)) & 0xff] ?? 0);
  return ~crc;
}
