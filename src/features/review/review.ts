import { spellingOf } from '../../commands/option-types.ts';
import { Failure } from '../../io/failure.ts';
import { idOf } from '../../sessions/catalogue.ts';
import { liveWatchers, watcherOf } from '../../state/watchers.ts';
import { resolveTarget, type TargetOptions } from '../../target/resolve.ts';
import { decodeCursor } from './cursor-token.ts';
import { deliver, prepare, type DigestOptions, type Output } from './delivery.ts';
import type { Digest } from './digest/types.ts';
import type { Paging } from './digest/view.ts';

export interface ReviewOptions extends TargetOptions, DigestOptions {
  /** Move the read position to the end of the digest. */
  markRead?: boolean;
}

export type CatchUpOptions = TargetOptions & Omit<DigestOptions, keyof Paging>;

const EXCLUSIVE: [keyof ReviewOptions, keyof ReviewOptions][] = [
  ['first', 'last'],
  ['around', 'first'],
  ['around', 'last'],
  ['around', 'offset'],
  ['since', 'markRead'],
];

/** A digest of a session from its start, or of the part that the paging options name. */
export async function review(options: ReviewOptions = {}, output?: Output): Promise<Digest> {
  checkPaging(options);
  const cursor = options.since === undefined ? undefined : decodeCursor(options.since);
  const isNamed = options.session !== undefined || options.selector !== undefined;
  const target = resolveTarget(cursor && !isNamed ? { ...options, session: cursor.id } : options, 'review');
  if (options.markRead && options.from)
    target.warnings.push({
      code: 'notice',
      text: `The records before ${options.from} are marked as read too. --to ${options.from - 1} prints them.`,
    });
  if (options.markRead) return (await deliver(target, options, 'review', { output })).digest;

  const isOtherRuntime =
    options.runtime !== undefined && !['auto', target.session.runtime.name].includes(options.runtime);
  if (cursor && (cursor.id !== idOf(target.session) || (!isNamed && isOtherRuntime))) {
    throw new Failure('BAD_CURSOR', `That cursor belongs to another session, ${cursor.id}.`, {
      hint: 'Leave out --session and --runtime: a cursor names its session.',
    });
  }
  const start = { since: cursor?.position && { position: cursor.position }, seenCount: cursor?.seenCount };
  const { digest, warnings } = await prepare(target, options, start, { mode: 'review', delivery: 'none' });
  await output?.(digest, { isSaved: true, warnings });
  return digest;
}

/** A digest of what this reader has not read, which is then marked as read. */
export async function catchUp(options: CatchUpOptions = {}, output?: Output): Promise<Digest> {
  const target = resolveTarget(options, 'catch-up');
  const { folders, reader } = target.request;
  const watcher = watcherOf(liveWatchers(folders), reader, idOf(target.session));
  if (watcher)
    target.warnings.push({
      code: 'notice',
      text: `This session is also read by watcher pid ${watcher.process.pid}, which will not repeat what is shown here.`,
    });
  return (await deliver(target, options, 'catch-up', { output })).digest;
}

function checkPaging(options: ReviewOptions): void {
  const clash = EXCLUSIVE.find((names) =>
    names.every((name) => options[name] !== undefined && options[name] !== false),
  );
  if (clash) {
    throw new Failure('BAD_VALUE', `${clash.map(spellingOf).join(' and ')} cannot be used together.`, {
      hint: 'Leave one out.',
    });
  }
  if (options.limit !== undefined && options.around === undefined) {
    throw new Failure('BAD_VALUE', '--limit goes with --around.', { hint: `Did you mean --last ${options.limit}?` });
  }
  if ((options.from ?? 0) > (options.to ?? Infinity)) {
    throw new Failure('BAD_VALUE', `--from ${options.from} is after --to ${options.to}.`, { hint: 'Swap them.' });
  }
}
