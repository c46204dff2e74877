import type { Session } from '../../runtimes/runtime.ts';
import type { Mention } from '../../sessions/mentions.ts';
import { redact } from '../../text/redact.ts';
import { maskSourced } from '../../text/sourced.ts';
import { findCallSecrets } from './call-secrets.ts';
import { lookUpTogether, maskRepeats } from './repeats.ts';

type Maskable = Pick<Mention, 'text' | 'exchange'>;

/** Each text as another command would show it. A hit counts only there, or hits would spell a secret out. */
export function maskMentions<Item extends Maskable>(mentions: Item[], session: Session): Item[] {
  return maskMentionsOfAll(new Map([[session, mentions]])).get(session) ?? [];
}

/** The same for several sessions. A family is read only once. */
export function maskMentionsOfAll<Item extends Maskable>(bySession: Map<Session, Item[]>): Map<Session, Item[]> {
  const groups = [...bySession].map(([session, mentions]) => ({ session, mentions, data: mentions.map(maskAlone) }));
  lookUpTogether(groups);
  return new Map(
    groups.map(({ session, mentions, data }) => {
      const masked = maskRepeats(data, [session]);
      return [session, mentions.map((mention, at) => ({ ...mention, text: masked[at] ?? '' }))];
    }),
  );
}

function maskAlone({ text, exchange }: Maskable): string {
  const secrets = (exchange?.results ?? [undefined]).flatMap((result) => findCallSecrets(exchange?.call, result));
  return maskSourced(redact(text).text, secrets).text;
}
