// A bare roster's rows can still hold a repeat of a secret, so what is shown of them is masked here.
import { attempt } from '../../io/failure.ts';
import { maskRepeats } from '../../work/secrets/repeats.ts';
import { findSession } from './reserved.ts';
import type { Roster, RosterEntry } from './roster.ts';

/** Masks the name or the detail of the session with this id. */
export type MaskText = (id: string, text: string) => string;

/** A text that cannot be looked up, as when its transcript has gone, is left out. */
export function makeTextMasker({ request, scope }: Roster, members: RosterEntry[]): MaskText {
  return (id, text) => {
    const session = members.find(({ row }) => row.id === id)?.session ?? findSession(request, id);
    return session ? (attempt(() => maskRepeats(text, [session], scope)) ?? '') : text;
  };
}
