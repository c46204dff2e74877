import { join } from 'node:path';
import { valuesOf } from '../environment.ts';
import { lastTimeOf } from '../readers/find-record.ts';
import { readLog, type LogFormat } from '../readers/log.ts';
import { RECORD_INDEX, type ReadRequest, type ReadResult, type Runtime, type Session } from '../runtime.ts';
import { isContainedIn } from './continuation.ts';
import { ClaudeDecoder, type ClaudeState } from './decoder.ts';
import { details } from './details.ts';
import { host } from './host.ts';
import { OPENING, outline, withoutOutputCopy, type Outline } from './outline.ts';
import { outputPaths } from './outputs.ts';
import { findPlanSession } from './plan-session.ts';
import { quotaOf } from './quota.ts';
import { runningSessions } from './registry.ts';
import { retention } from './retention.ts';
import { sandboxTemporaries } from './sandbox.ts';
import { setup } from './setup.ts';
import { isConversation } from './speaker.ts';
import { SpendDecoder, type SpendState } from './spend-decoder.ts';
import { outlineSpend, type SpendOutline } from './spend-outline.ts';
import { describe, expectedFolders, list, watchFolders } from './store.ts';
import { writer } from './writer.ts';

export const claudeCode: Runtime = {
  name: 'claude-code',
  indexBase: RECORD_INDEX,
  recordsCwd: true,
  settingsFolder: {
    store: 'projects',
    signs: [
      [/./, /^[\da-f-]{36}\.jsonl$/],
      [/^(?:-|[A-Za-z]--)/, /\.jsonl$/],
    ],
    variable: 'CLAUDE_CONFIG_DIR',
  },
  storeVariables: ['CLAUDE_CONFIG_DIR'],
  store: (home, env) => join(valuesOf(env, 'CLAUDE_CONFIG_DIR')[0] ?? join(home, '.claude'), 'projects'),
  caller: (env) => ({
    present: valuesOf(env, 'CLAUDECODE', 'CLAUDE_CODE_ENTRYPOINT').length > 0,
    ids: valuesOf(env, 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_SESSION_ID'),
  }),
  list,
  describe,
  isContainedIn,
  sandboxTemporaries,
  expectedFolders,
  outputPaths,
  watchFolders,
  runningSessions,
  listsWaitingSessions: true,
  host,
  writer,
  details,
  findPlanSession,
  quotaOf,
  lastMessageAt: ({ path }) => lastTimeOf(path, OPENING, isConversation),
  resumeCommand: (id) => ['claude', '--resume', id],
  setup,
  retention,
  read: (session, request) => (request.wants.onlySpend ? readSpend : readAll)(session, request),
};

function readAll(session: Session, request: ReadRequest): ReadResult {
  const format: LogFormat<ClaudeState, Outline> = {
    opening: OPENING,
    outline,
    essenceOf: withoutOutputCopy,
    decoder: (saved) => new ClaudeDecoder(session, request, saved),
  };
  return readLog([{ id: '', path: session.path }], format, request);
}

function readSpend(session: Session, request: ReadRequest): ReadResult {
  const format: LogFormat<SpendState, SpendOutline> = {
    opening: OPENING,
    outline: (line) => outlineSpend(line, session.subagent),
    decoder: (saved) => new SpendDecoder(session, request, saved),
  };
  return readLog([{ id: '', path: session.path }], format, request);
}
