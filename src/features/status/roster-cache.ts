// What `list` learnt of sessions at rest, kept between runs. Their text is masked before it is kept.
import { detach } from '../../io/bytes/strings.ts';
import { attempt } from '../../io/failure.ts';
import type { Session } from '../../runtimes/runtime.ts';
import { lastingDescription, type Header } from '../../state/derived/headers.ts';
import type { SharedParts } from '../../state/derived/shared.ts';
import { Excerpts } from '../../text/excerpts.ts';
import type { Warning } from '../../text/warnings.ts';
import { maskRepeats, mayYetRepeat } from '../../work/secrets/repeats.ts';
import type { TurnState } from '../../work/timeline/turn-state.ts';
import type { About } from './about.ts';
import { DETAIL_CHARS } from './status.ts';

const SAVED_AT_ONCE = 2000;

export interface CachedState {
  turnState?: TurnState;
  warnings?: Warning[];
  about?: About;
}

export type RosterHeaders = SharedParts<Header & CachedState>;

/** In batches and in the order of their days, so that the copies of only a few are in memory at once. */
export function saveHeaders(headers: RosterHeaders, all: (CachedState & { session: Session })[]): void {
  let unsaved = 0;
  for (const { session, turnState, about, warnings } of all.toSorted((a, b) => a.session.mtimeMs - b.session.mtimeMs)) {
    if (!turnState || !isAtRest(turnState) || headers.get(session, session)?.turnState) continue;
    const description = lastingDescription(session);
    const masked = attempt(() => maskRepeats({ turnState: shortened(turnState), about }, [session]));
    if (masked && !mayYetRepeat(masked, session)) headers.set(session, session, { description, warnings, ...masked });
    if (++unsaved % SAVED_AT_ONCE === 0) headers.save();
  }
  headers.save();
}

export function isAtRest(turnState: TurnState | undefined): boolean {
  return turnState?.turn === 'closed' && turnState.end?.outcome !== 'failed' && !turnState.question;
}

/** With only the text that a row can show. */
export function shortened(turnState: TurnState): TurnState {
  return {
    ...turnState,
    prompt: cut(turnState.prompt),
    reply: cut(turnState.reply),
    closingQuestion: cut(turnState.closingQuestion),
  };
}

function cut(text: string | undefined): string | undefined {
  return text && detach(new Excerpts({}).line(text, DETAIL_CHARS));
}
