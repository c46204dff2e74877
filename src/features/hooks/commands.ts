import { print } from '../../commands/print.ts';
import { warn } from '../../commands/report.ts';
import { errorMessage } from '../../io/failure.ts';
import { readStdin } from '../../io/input.ts';
import type { Handler } from '../../surfaces/cli/bundle.ts';
import { warningLines } from '../../text/layout.ts';
import { follow, unfollow, type Following } from './follow.ts';
import { runHook } from './hook.ts';

export const hookHandlers: Record<string, Handler> = {
  follow: async (options) => print(options, await follow(options), followLines),
  unfollow: async (options) =>
    print(options, await unfollow(options), ({ unfollowed }) => [
      unfollowed.length > 0 ? `No longer following ${unfollowed.join(', ')}.` : 'Nothing was being followed.',
    ]),
  async hook(options) {
    try {
      return await runHook(options, await readStdin());
    } catch (error) {
      return warn(errorMessage(error));
    }
  },
};

function followLines({ following, warnings }: Following): string[] {
  return [
    ...following.map(
      ({ id, wake }) => `Following ${id}${wake ? `, with up to ${wake.remaining} wakes until ${wake.expiresAt}` : ''}.`,
    ),
    ...warningLines(warnings),
  ];
}
