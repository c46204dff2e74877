// Turns the word that names a session into that session, or into a project to look in.
import { resolve } from 'node:path';
import { EXIT, Failure } from '../io/failure.ts';
import { statOf } from '../io/files.ts';
import { realPath } from '../io/paths.ts';
import { RUNTIMES, runtimeNamed } from '../runtimes/index.ts';
import type { Runtime, Session } from '../runtimes/runtime.ts';
import { nearest } from '../text/words.ts';
import { idOf, listTranscripts, newestCopies, openSession, sessionById } from './catalogue.ts';
import type { Context } from './context.ts';

const MAX_NAMED = 20;
const PATH = /^\.{1,2}$|[\\/]/;

export type Selected = { sessions: Session[] } | { folder: string } | { nearest: string | undefined };

/** Splits `runtime:id` at its first colon. Gives nothing for a word that is not meant as one. */
export function parsePin(selector: string): { runtime: Runtime; id: string } | undefined {
  const colon = selector.indexOf(':');
  const [name, id] = [selector.slice(0, colon), selector.slice(colon + 1)];
  const runtime = runtimeNamed(name);
  if (colon < 0 || (!runtime && PATH.test(selector))) return undefined;
  if (runtime && id) return { runtime, id };
  const suggestion = nearest(
    name,
    RUNTIMES.map((known) => known.name),
  );
  throw new Failure('BAD_SELECTOR', `"${selector}" is not of the form <runtime>:<id>.`, {
    hint: runtime ? `Put a session id after "${name}:".` : `Did you mean ${suggestion}:${id}?`,
  });
}

/** In order: `runtime:id`, a whole id, the start of one, a transcript's path, a project's path. */
export function select(context: Context, selector: string, runtimes: readonly Runtime[]): Selected {
  if (runtimeNamed(selector)) {
    throw new Failure('RUNTIME_AS_SELECTOR', `"${selector}" is a runtime, not a session.`, {
      exit: EXIT.notFound,
      hint: `Use --runtime ${selector}.`,
      fields: { noMatch: true, cwd: context.project.path },
    });
  }
  const pin = parsePin(selector);
  const exact = pin && sessionById(context, pin.runtime, pin.id);
  if (exact) return { sessions: [exact] };

  const stats = pin ? undefined : statOf(selector);
  if (selector === '.') return { folder: context.project.path };
  if (!pin && PATH.test(selector) && !stats?.isFile()) return { folder: selector };
  const all = listTranscripts(context, pin ? [pin.runtime] : runtimes, { subagents: true });
  const word = pin?.id ?? selector;
  const file = stats?.isFile() ? realPath(resolve(selector)) : undefined;
  const searches = [
    () => all.filter(({ runtime, sessionId }) => sessionId === (runtime.canonicalId?.(word) ?? word)),
    () => all.filter(({ sessionId }) => sessionId.startsWith(word)),
    () =>
      file ? all.filter(({ path }) => path.endsWith(file.replace(/^.*[\\/]/, '')) && realPath(path) === file) : [],
  ];
  for (const search of searches) {
    const sessions = newestCopies(
      search()
        .slice(0, MAX_NAMED)
        .flatMap((hit) => openSession(context, hit) ?? []),
    );
    if (sessions.length > 0) return { sessions };
  }
  if (stats?.isDirectory()) return { folder: selector };
  const starts = all.map(({ sessionId }) => sessionId.slice(0, word.length));
  const close = all[starts.indexOf(nearest(word, starts) ?? '')];
  return { nearest: close && idOf(close) };
}
