import { warningLines } from '../../text/layout.ts';
import type { Following } from './follow.ts';

export function followLines({ following, warnings }: Following): string[] {
  return [
    ...following.map(
      ({ id, wake }) => `Following ${id}${wake ? `, with up to ${wake.remaining} wakes until ${wake.expiresAt}` : ''}.`,
    ),
    ...warningLines(warnings),
  ];
}

export function unfollowLines({ unfollowed }: { unfollowed: string[] }): string[] {
  return [unfollowed.length > 0 ? `No longer following ${unfollowed.join(', ')}.` : 'Nothing was being followed.'];
}
