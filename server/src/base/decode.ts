import sniffEncoding from 'html-encoding-sniffer';
import { formatCodeSpan } from './format-text.ts';
import { InputError } from './input-error.ts';
import { t } from './message.ts';

/**
 * Takes the encoding from a byte order mark, else from `label`, else from a declaration in `head`, as browsers do.
 * The byte order mark stays in the text.
 */
export function createDecoder(head: Uint8Array, label?: string): TextDecoder {
  const transportLayerEncodingLabel = label === undefined ? undefined : createTextDecoder(label).encoding;
  return createTextDecoder(sniffEncoding(head, { defaultEncoding: 'utf-8', transportLayerEncodingLabel }));
}

/** As `createDecoder`, for a whole file. */
export function decodeText(bytes: Uint8Array): string {
  return createDecoder(bytes).decode(bytes);
}

function createTextDecoder(label: string): TextDecoder {
  try {
    return new TextDecoder(label, { ignoreBOM: true });
  } catch {
    throw new InputError(
      t(
        'The encoding {0} is not supported. Use `utf-8`, `windows-1252` or another WHATWG label.',
        formatCodeSpan(label),
      ),
    );
  }
}
