// Turns the bytes of any text format into text, and back into UTF-8 for the readers in Rust.

import { getEncoding } from 'encoding-sniffer/sniffer';
import { note, refusal } from './messages';

/** Text is UTF-8, unless a byte order mark or an XML declaration names another encoding. */
export function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(getEncoding(bytes, { defaultEncoding: 'utf-8' }), { fatal: true }).decode(bytes);
  } catch {
    throw refusal('INVALID_FILE', note('notUtf8'));
  }
}

/** The byte order mark overrules any encoding that the text declares, which is no longer true. */
export function encode(text: string): Uint8Array {
  return new TextEncoder().encode(text.replace(/^\ufeff*(?=[^])/, '\ufeff'));
}
