import { resolve } from 'node:path';
import { common } from '../../commands/common-flags.ts';
import { command } from '../../commands/declaration.ts';
import { PERIOD_FLAGS } from '../../commands/period.ts';
import { print } from '../../commands/print.ts';
import { EXIT } from '../../io/failure.ts';

const AUTHOR_FLAGS = {
  as: { type: 'text', value: 'NAME', help: 'Act as this session (runtime:id), or under this name' },
  ...common('cwd', 'home', 'json'),
} as const;

export const RESERVE = command({
  name: 'reserve',
  summary: 'Say that you are about to change these files. Exits 5 if another has any of them',
  example: 'src/cart.js --for 1h --why "new discounts"',
  operands: { paths: { type: 'list', value: 'PATH...', help: 'Files, folders or quoted patterns' } },
  flags: {
    for: { type: 'text', value: 'TIME', help: 'How long, such as 90s, 30m (the default) or 2h. At most 24h' },
    why: { type: 'text', value: 'TEXT', help: 'What others are told' },
    ...AUTHOR_FLAGS,
  },
  async run(options) {
    const { reserve } = await import('./reserve.ts');
    const { reservedLines } = await import('./text.ts');
    const result = await reserve(options);
    print(options, result, () => reservedLines(result, resolve(options.cwd ?? '.')));
    return result.ok ? 0 : EXIT.conflict;
  },
});

export const RELEASE = command({
  name: 'release',
  summary: 'End your reservations',
  example: 'src/cart.js',
  operands: { paths: { type: 'list', value: '[PATH...]', help: 'Only those at or below these paths' } },
  flags: { all: { type: 'switch', help: "End anyone's, in this repository" }, ...AUTHOR_FLAGS },
  async run(options) {
    const { release } = await import('./reserve.ts');
    const { releasedLines } = await import('./text.ts');
    print(options, await release(options), (result) => releasedLines(result, resolve(options.cwd ?? '.')));
  },
});

export const POST = command({
  name: 'post',
  summary: "Leave a note for this repository's sessions, or for one",
  example: '"The schema is changing" --path db/schema.sql',
  operands: { text: { type: 'text', value: 'TEXT', help: 'Up to 1,000 characters' } },
  flags: {
    to: { type: 'text', value: 'SESSION', help: 'Only for this session' },
    path: { type: 'list', value: 'PATH', help: 'For whoever is about to change this path. It may be repeated' },
    ...AUTHOR_FLAGS,
  },
  async run(options) {
    const { post } = await import('./post.ts');
    const { postedLines } = await import('./text.ts');
    print(options, await post(options), postedLines);
  },
});

export const FEED = command({
  name: 'feed',
  summary: "Print this repository's posts, reservations and overlaps",
  example: '--since 3h',
  flags: {
    since: { ...PERIOD_FLAGS.since, help: `${PERIOD_FLAGS.since.help}. It applies to posts` },
    ...common('cwd', 'home', 'json'),
  },
  async run(options) {
    const { feed } = await import('./feed.ts');
    const { feedLines } = await import('./text.ts');
    print(options, feed(options), (result) => feedLines(result, resolve(options.cwd ?? '.')));
  },
});
