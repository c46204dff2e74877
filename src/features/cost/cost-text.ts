import { homeFlagsOf } from '../../sessions/context.ts';
import { commandLine } from '../../text/command.ts';
import { field, warningLines } from '../../text/layout.ts';
import { age, plural } from '../../text/words.ts';
import type { Advice, Buckets, Cost } from './types.ts';
import { adviceWords, dollars, lampMeaning, LAMPS, tokens } from './words.ts';

const MAX_BUCKETS = 15;

export function costLines(
  cost: Cost,
  { buckets: showsBuckets, home }: { buckets?: boolean; home?: string | string[] },
): string[] {
  const { id, usage, spendUsd, unpricedModels, reading, advice, context, epoch } = cost;
  const money =
    spendUsd === null ? `no price is known for ${unpricedModels.join(', ')}` : `${dollars(spendUsd)} at API prices`;
  const counts = `${tokens(usage.input)} in, ${tokens(usage.output)} out, ${tokens(usage.cacheRead)} cache read, ${tokens(usage.cacheWrite)} cache written`;
  const spent = field('Spent', usage.calls > 0 ? `${money}. ${plural(usage.calls, 'call')}: ${counts}` : null);
  if (!reading || !advice || !context)
    return [`Cannot tell for ${id}: ${cost.reason}.`, ...spent, ...warningLines(cost.warnings)];

  const { nextCallUsd } = advice;
  const reminder = cost.reminders.findLast(({ showing }) => showing);
  return [
    adviceWords(advice).join(' '),
    ...field('Session', `${id}, ${cost.model ?? 'model unknown'}`),
    ...spent,
    ...field(
      'Context',
      `${tokens(context.tokens)} tokens${context.window ? ` of ${tokens(context.window)}` : ''}; a restart would load ${tokens(reading.B)} again. It grows by ${tokens(reading.g)} a call`,
    ),
    ...field('Next call', nextCallUsd === null ? null : `${dollars(nextCallUsd)} before anything new is said`),
    ...field('Cache', cacheText(advice)),
    ...field('Lamp', `${LAMPS[reading.lamp]}: ${lampMeaning(reading, epoch.calls)}`),
    ...field(
      'Reminder',
      reminder ? `number ${reminder.lap} since the context was last reset: restart or compact at the next break` : null,
    ),
    ...field(
      'Restart',
      advice.restart
        ? `${commandLine('handoff', 'prepare', id, ...homeFlagsOf(home))}\nThen clear the session, and say "load the handoff".`
        : null,
    ),
    ...field('Left out', cost.excluded),
    ...field('Kept in', cost.included),
    ...(showsBuckets && cost.buckets ? ['', ...bucketLines(cost.buckets)] : []),
    ...warningLines(cost.warnings),
  ];
}

function cacheText({ cache, cacheColdAt }: Advice): string | null {
  if (cache === 'unknown') return null;
  if (cache === 'cold') return 'cold: the next call pays to write all of it again';
  return `warm for ${age((Date.parse(cacheColdAt ?? '') - Date.now()) / 1000)} more`;
}

function bucketLines({ floor, resources, tools, conversation }: Buckets): string[] {
  const row = (count: number, text: string) => `${tokens(count).padStart(6)}  ${text}`;
  const cut = (rows: string[]) =>
    rows.length > MAX_BUCKETS
      ? [...rows.slice(0, MAX_BUCKETS), `        ${rows.length - MAX_BUCKETS} more in --json`]
      : rows;
  return [
    row(floor, 'the first call: system prompt, tools and opening message'),
    ...cut(
      resources.map(({ path, tokens: count, selected, churn, lamp }) =>
        row(
          count,
          `${path}${selected ? '' : ' (not loaded again)'}${lamp === 'green' ? '' : `, paid for ${churn.toFixed(1)} times over`}`,
        ),
      ),
    ),
    ...cut(tools.map(({ name, tokens: count }) => row(count, `output of ${name}`))),
    row(conversation, 'conversation, and files that were read again'),
  ];
}
