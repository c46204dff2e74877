import { errorMessage } from '../../io/failure.ts';
import type { Host } from '../../runtimes/hosting/host.ts';
import type { Follows } from '../../state/follows.ts';
import type { Request } from '../../target/request.ts';
import { oneLine } from '../../text/safe.ts';
import type { Warning } from '../../text/warnings.ts';
import { deliver, isReadFailure } from '../review/delivery.ts';
import { hasNews } from '../review/digest/news.ts';
import type { Digest } from '../review/digest/types.ts';
import { BUDGET_CHARS, envelopeOf, send, targetOf } from './peers.ts';

/** Adds the unread messages of every followed peer to the prompt. */
export async function deliverWithPrompt(request: Request, host: Host, { following }: Follows): Promise<void> {
  const { withPrompt } = host;
  if (!withPrompt) return;
  // In one order, so that two hooks never each hold a lock that the other wants.
  const targets = following
    .toSorted((a, b) => a.id.localeCompare(b.id))
    .flatMap((followed) => targetOf(request, followed) ?? []);
  const options = {
    budget: Math.max(1000, BUDGET_CHARS / targets.length),
    debounceSec: 0,
    skipFallbacks: true,
    printedAs: newsText,
  };

  // A hook gives one reply, and no position may move before it is out. So each delivery runs inside the one before.
  const deliverFrom = async (at: number, texts: string[]): Promise<void> => {
    const target = targets[at];
    if (!target) {
      if (texts.length > 0) send(withPrompt(texts.join('\n\n')));
      return;
    }
    let hasGoneOn = false;
    try {
      await deliver(target, options, 'catch-up', {
        isInBackground: true,
        output(digest, { warnings }) {
          hasGoneOn = true;
          return deliverFrom(at + 1, hasNews(digest) ? [...texts, newsText(digest, warnings)] : texts);
        },
      });
    } catch (error) {
      if (hasGoneOn || !isReadFailure(error)) throw error;
      const notice = `session-observer could not read a session that you follow: ${oneLine(errorMessage(error))}`;
      await deliverFrom(at + 1, [...texts, notice]);
    }
  };
  await deliverFrom(0, []);
}

function newsText(digest: Digest, warnings: Warning[]): string {
  return envelopeOf(digest, warnings, 'session_observer_news');
}
