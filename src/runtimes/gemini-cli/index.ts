import { join } from 'node:path';
import { Failure } from '../../io/failure.ts';
import { asObjects, asText, parseObject } from '../../io/json.ts';
import { readRange, withSource } from '../../io/source.ts';
import { valuesOf } from '../environment.ts';
import { readPlainLog } from '../readers/log.ts';
import { readRows, type StoredRow } from '../readers/rows.ts';
import { RECORD_INDEX, type ReadRequest, type ReadResult, type Runtime, type Session } from '../runtime.ts';
import { GeminiDecoder, type GeminiState } from './decoder.ts';
import { Messages } from './messages.ts';
import { setup } from './setup.ts';
import { describe, details, list, OPENING, watchFolders } from './store.ts';

export const geminiCli: Runtime = {
  name: 'gemini-cli',
  indexBase: RECORD_INDEX,
  store: (home, env) => join(valuesOf(env, 'GEMINI_CLI_HOME')[0] ?? home, '.gemini', 'tmp'),
  caller: (env) => ({ present: valuesOf(env, 'GEMINI_CLI').length > 0, ids: [] }),
  list,
  describe,
  details,
  watchFolders,
  resumeCommand: (id) => ['gemini', '--resume', id],
  setup,
  read: (session, request) =>
    session.path.endsWith('.json')
      ? readWholeFile(session, request)
      : readPlainLog<GeminiState>(
          session.path,
          OPENING,
          (saved) => new GeminiDecoder(session, request, saved),
          request,
        ),
};

/** Older versions keep one JSON object, and write all of it again for every change. */
function readWholeFile(session: Session, request: ReadRequest): ReadResult {
  const file = withSource(session.path, (source) => parseObject(readRange(source, 0, source.size).toString().trim()));
  if (!file)
    throw new Failure('TRANSCRIPT_UNREADABLE', `${session.path} is not whole JSON.`, {
      hint: 'Retry, if it is being written.',
    });
  const messages = new Messages(undefined);
  const rows = asObjects(file.messages).map((message, order): StoredRow => ({
    key: `${order} ${asText(message.id)}`,
    order,
    time: message.timestamp,
    decode: (out) => messages.decode(out, message),
  }));
  // By key alone, since after a rewind new messages take the places of old ones.
  return readRows(session, rows, request, 0);
}
