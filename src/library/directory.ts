// tag, untag, register and forget.
import { resolve } from 'node:path';
import { EXIT, Failure } from '../io/failure.ts';
import { isFile } from '../io/files.ts';
import { runtimeNamed } from '../runtimes/index.ts';
import { idOf } from '../sessions/catalogue.ts';
import { parsePin } from '../sessions/selector.ts';
import { setEntry } from '../state/directory.ts';
import { commandLine } from '../text/command.ts';
import { nearest } from '../text/words.ts';
import { createRequest, type RequestOptions } from './request.ts';
import { resolveTarget, type TargetOptions } from './target.ts';

/** A name has one session, so tagging another moves it. */
export async function tag(options: TargetOptions, name: string) {
  checkName(name);
  const { request, session } = resolveTarget(options, 'show');
  const movedFrom = request.tags().get(name);
  const id = idOf(session);
  await setEntry(request.folders, 'tags', name, id);
  return { schemaVersion: 1, id, name, movedFrom: movedFrom === id ? null : (movedFrom ?? null) };
}

export async function untag(options: RequestOptions, name: string) {
  const { folders, tags } = createRequest(options);
  const id = tags().get(name);
  if (id === undefined) throw notFound(`There is no tag "${name}".`, 'untag', nearest(name, [...tags().keys()]));
  await setEntry(folders, 'tags', name, null);
  return { schemaVersion: 1, id, name };
}

/** Here `as` is a tag for the session. */
export async function register({ as: name, ...options }: RequestOptions, given: string, file: string) {
  const pin = parsePin(given);
  if (!pin)
    throw new Failure('BAD_SELECTOR', `"${given}" is not of the form <runtime>:<id>.`, {
      hint: `Say which agent wrote it, as in codex:${given}.`,
    });
  const path = resolve(file);
  if (!isFile(path)) throw new Failure('BAD_VALUE', `${path} is not a file.`, { hint: 'Name the transcript itself.' });
  if (name !== undefined) checkName(name);
  const { folders } = createRequest(options);
  const id = idOf({ runtime: pin.runtime, sessionId: pin.runtime.canonicalId?.(pin.id) ?? pin.id });
  await setEntry(folders, 'registered', id, path);
  if (name !== undefined) await setEntry(folders, 'tags', name, id);
  return { schemaVersion: 1, id, path, name: name ?? null };
}

/** Drops a session's registration and its tags. The transcript stays. */
export async function forget(options: RequestOptions, given: string) {
  const { folders, tags, registered } = createRequest(options);
  const known = [...registered().keys(), ...tags().values()];
  const id = tags().get(given) ?? known.find((each) => each === given || each.endsWith(`:${given}`));
  if (id === undefined) throw notFound(`"${given}" is neither registered nor tagged.`, 'forget', nearest(given, known));
  const names = [...tags()].flatMap(([name, tagged]) => (tagged === id ? name : []));
  if (registered().has(id)) await setEntry(folders, 'registered', id, null);
  for (const name of names) await setEntry(folders, 'tags', name, null);
  return { schemaVersion: 1, id, forgotten: true, tags: names };
}

/** A tag must not read as any other kind of selector. */
function checkName(name: string): void {
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,63}$/u.test(name) && !/^\d+$/.test(name) && !runtimeNamed(name)) return;
  throw new Failure('BAD_VALUE', `"${name}" cannot be a tag.`, {
    hint: "Use up to 64 letters, digits, spaces, dots and dashes. It may not be a number or a runtime's name.",
  });
}

function notFound(message: string, verb: string, close: string | undefined): Failure {
  return new Failure('NO_MATCH', message, {
    exit: EXIT.notFound,
    hint: close ? `The nearest is ${close}.` : 'There are none.',
    next: [close ? commandLine(verb, close) : commandLine('list')],
    fields: { noMatch: true },
  });
}
