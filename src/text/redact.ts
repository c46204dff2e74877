// Masks secrets. Every search starts at a boundary or a fixed word and looks a bounded way, so it runs in linear time.
import { assignedSecrets } from './secrets/assignments.ts';
import { columnSecrets } from './secrets/columns.ts';
import { nearbySecrets } from './secrets/nearby.ts';
import { placedSecrets } from './secrets/places.ts';
import { privateKeys } from './secrets/private-keys.ts';
import { vendorTokens } from './secrets/tokens.ts';

const MASK = '[REDACTED]';
const FINDERS = [privateKeys, vendorTokens, placedSecrets, assignedSecrets, columnSecrets, nearbySecrets];

/** Colour codes, raw or as JSON writes them. */
const COLOUR = /(?:\x1b|\\u001b)\[[\d;]{0,40}[mK]/g;

export interface Redacted {
  text: string;
  count: number;
}

export function redact(text: string): Redacted {
  const masked = mask(text);
  if (!text.includes('\x1b') && !text.includes('\\u001b')) return masked;
  // A colour code can hide where a secret starts, and printing drops the code.
  const plain = mask(text.replace(COLOUR, ''));
  return plain.count > 0 ? plain : masked;
}

/** How far past a cut we look, to see the whole of a secret that starts before it. */
export const LOOKAHEAD_CHARS = 4000;

/**
 * Masks and tidies enough of a text to show its first `chars`. Both can shorten it, so we read on until the place where
 * we stopped, which may be in the middle of a secret, is well out of view.
 */
export function redactStart(text: string, chars: number, tidy = (masked: string) => masked): Redacted {
  for (let size = chars + LOOKAHEAD_CHARS; ; size *= 2) {
    const masked = redact(text.slice(0, size));
    const tidied = tidy(masked.text);
    if (size >= text.length || tidied.length > chars + LOOKAHEAD_CHARS / 4)
      return { text: tidied, count: masked.count };
  }
}

function mask(text: string): Redacted {
  const spans = FINDERS.flatMap((find) => [...find(text)]).sort((a, b) => a.from - b.from);
  let masked = '';
  let copied = 0;
  let count = 0;
  for (const { from, to } of spans) {
    // Two finders can see the same secret, or parts of it.
    if (from >= copied) {
      masked += text.slice(copied, from) + MASK;
      count += 1;
    }
    copied = Math.max(copied, to);
  }
  return { text: masked + text.slice(copied), count };
}
