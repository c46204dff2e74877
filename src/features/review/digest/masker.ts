// Masking comes before cutting, or half a secret could slip through.
import { cutEnd } from '../../../text/cut.ts';
import { redactStart, type Redacted } from '../../../text/redact.ts';
import type { View } from './view.ts';

/** Masks and cuts the parts of one entry, and counts the masks that remain in it. */
export class Masker {
  count = 0;
  private readonly masks: boolean;

  constructor(view: View) {
    this.masks = !view.noRedact;
  }

  fit(text: string, limit = Infinity): string {
    if (!this.masks) return cutEnd(text, limit);
    const masked = redactStart(text, limit);
    const cut = cutEnd(masked.text, limit);
    this.count += cut === masked.text ? masked.count : Math.min(masked.count, cut.split('[REDACTED').length - 1);
    return cut;
  }

  done(text: string): Redacted {
    return { text: text.toWellFormed(), count: this.count };
  }
}
