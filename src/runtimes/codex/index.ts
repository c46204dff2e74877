import { join } from 'node:path';
import { asObject, asString } from '../../io/bytes/json.ts';
import { valuesOf } from '../environment.ts';
import { lastTimeOf } from '../readers/find-record.ts';
import type { LogFile } from '../readers/log-position.ts';
import { readLog } from '../readers/log.ts';
import { RECORD_INDEX, type ReadRequest, type ReadResult, type Runtime, type Session } from '../runtime.ts';
import { CodexDecoder, type CodexState } from './decoder.ts';
import { headOf } from './head.ts';
import { earlierFilesOf, historyOf } from './history.ts';
import { host } from './host.ts';
import { runningSessions } from './locks.ts';
import { OPENING, outline, type Outline } from './outline.ts';
import { quotaOf } from './quota.ts';
import { setup } from './setup.ts';
import { isConversation } from './speaker.ts';
import { outlineSpend } from './spend-outline.ts';
import { list, names, threadOf, watchFolders } from './store.ts';
import { readTokenRecord } from './token-records.ts';
import { writer } from './writer.ts';

export const codex: Runtime = {
  name: 'codex',
  indexBase: RECORD_INDEX,
  recordsCwd: true,
  redatesCopies: true,
  listsDescendants: true,
  settingsFolder: {
    store: 'sessions',
    signs: [[/^\d{4}$/, /^\d\d$/, /^\d\d$/], [/^rollout-/]],
    variable: 'CODEX_HOME',
  },
  storeVariables: ['CODEX_HOME'],
  store: (home, env) => join(valuesOf(env, 'CODEX_HOME')[0] ?? join(home, '.codex'), 'sessions'),
  caller(env) {
    // In a subagent, CODEX_SESSION_ID names the root thread instead.
    const thread = valuesOf(env, 'CODEX_THREAD_ID');
    return {
      present: valuesOf(env, 'CODEX_SANDBOX', 'CODEX_SANDBOX_NETWORK_DISABLED').length > 0,
      ids: thread.length > 0 ? thread : valuesOf(env, 'CODEX_SESSION_ID', 'OPENAI_CODEX_SESSION_ID'),
    };
  },
  list,
  describe({ path }) {
    const { id, base: _base, isCopy: _isCopy, ...head } = headOf(path);
    return { sessionId: id, ...head };
  },
  names,
  quotaOf,
  canonicalId: threadOf,
  watchFolders,
  runningSessions,
  host,
  writer,
  callerInMeta: (meta) => asString(asObject(meta['x-codex-turn-metadata']).thread_id),
  lastMessageAt: ({ path }) => lastTimeOf(path, OPENING, isConversation),
  resumeCommand: (id) => ['codex', 'resume', id],
  setup,
  read(session, given) {
    // Only its start shows where a subagent's copy of its parent ends.
    const request =
      given.tailBytes && session.subagent && headOf(session.path).isCopy ? { ...given, tailBytes: undefined } : given;
    const { files, isComplete } = request.tailBytes
      ? { files: [{ id: '', path: session.path }], isComplete: true }
      : historyOf(session);
    if (!isComplete && !request.checkpoint) request.emit({ kind: 'damage', index: 0, reason: 'missing-history' });
    if (request.wants.usage && !request.checkpoint) emitEarlierSpend(session, request);
    return readFiles(session, files, request);
  },
};

function readFiles(session: Session, files: LogFile[], request: ReadRequest): ReadResult {
  const decoder = (saved: CodexState | undefined) => new CodexDecoder(session, request, saved);
  const { onlySpend, turnTimes } = request.wants;
  // A turn's error says when a plan's limit resets, which only the whole record tells.
  const essenceOf = turnTimes ? undefined : readTokenRecord;
  const format = { opening: OPENING, outline: onlySpend ? outlineSpend : outline, essenceOf, decoder };
  return readLog<CodexState, Outline>(files, format, request);
}

/** A revert leaves calls behind that were paid for. So a thread's earlier files are counted whole, apart from its history. */
function emitEarlierSpend(session: Session, request: ReadRequest): void {
  for (const file of earlierFilesOf(session)) {
    readFiles(session, [file], {
      wants: { usage: true },
      emit(event) {
        if (event.kind === 'usage')
          request.emit({ ...event, index: 0, callId: `${file.id} ${event.callId}`, spendOnly: true });
      },
    });
  }
}
