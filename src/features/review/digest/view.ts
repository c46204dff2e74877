import type { Projection } from './types.ts';

/** Which kinds of entry a digest shows, and how many. */
export interface View {
  includeTools?: boolean;
  includeToolResults?: boolean;
  includeCommandMessages?: boolean;
  /** Show the summary that each compaction left. */
  includeSummaries?: boolean;
  /** Show secrets as they are. */
  noRedact?: boolean;
  projection?: Projection;
  /** Keep the last N groups. */
  maxTurns?: number;
  /** Keep whole entries within N bytes. */
  maxBytes?: number;
  /** The limit in characters when no size is given. Default: 20,000. */
  budget?: number;
  /** No limit on size. */
  full?: boolean;
  /** Fill the limit from the oldest entry on, and leave the rest unread. */
  oldestFirst?: boolean;
}

/** Which part of a session a review shows. */
export interface Paging {
  /** Record indexes, inclusive. */
  from?: number;
  to?: number;
  around?: number;
  /** With `around`: how many entries. */
  limit?: number;
  /** Counts of entries. */
  first?: number;
  last?: number;
  offset?: number;
  reverse?: boolean;
  sinceCompact?: boolean;
  /** A `nextCursor`: show only what follows it. It names its session. */
  since?: string;
}

/** The flags that make another command show the same kinds of entry. */
export function filterFlags(view: View): string[] {
  return [
    view.includeTools && '--include-tools',
    view.includeToolResults && '--include-tool-results',
    view.includeCommandMessages && '--include-command-messages',
    view.includeSummaries && '--include-summaries',
    view.noRedact && '--no-redact',
    view.projection === 'confirmed-completion' && '--projection=confirmed-completion',
  ].filter((flag) => typeof flag === 'string');
}
