import { isAbsolute, join } from 'node:path';
import { isFile, namesIn } from '../../io/files.ts';
import { asCount, asString, asText } from '../../io/json.ts';
import { withDatabase } from '../../io/sqlite.ts';
import { valuesOf } from '../environment.ts';
import { databaseStore, MESSAGE_BYTES } from '../readers/database.ts';
import { readRows } from '../readers/rows.ts';
import { MESSAGE_INDEX, type Runtime } from '../runtime.ts';
import { rowsOf } from './rows.ts';
import { setup } from './setup.ts';

/** Several, because prompts that were typed meanwhile can follow the message that is being written. */
const STAMPED_MESSAGES = 8;
const NEWEST_FIRST = 'SELECT id, time_updated FROM message WHERE session_id = ?1 ORDER BY time_created DESC, id DESC';

export const opencode: Runtime = {
  name: 'opencode',
  indexBase: MESSAGE_INDEX,
  store(home, env) {
    const folder = join(valuesOf(env, 'XDG_DATA_HOME')[0] ?? join(home, '.local', 'share'), 'opencode');
    const [file = ''] = valuesOf(env, 'OPENCODE_DB');
    return isAbsolute(file) ? file : join(folder, file);
  },
  caller: (env) => ({ present: valuesOf(env, 'OPENCODE', 'OPENCODE_PID').length > 0, ids: [] }),
  // The same file holds credentials, so only these three tables are ever selected from.
  ...databaseStore({
    filesIn: (store) =>
      isFile(store)
        ? [store]
        : namesIn(store).flatMap((name) => (/^opencode(?:-[\w.-]+)?\.db$/.test(name) ? join(store, name) : [])),
    sessions: (select) =>
      select('SELECT id, parent_id, directory, title, version, time_updated FROM session').map((row) => ({
        sessionId: asText(row.id),
        cwd: asString(row.directory) ?? null,
        subagent: typeof row.parent_id === 'string',
        parentId: asString(row.parent_id),
        version: asString(row.version),
        title: asString(row.title)?.replace(/^New session - .*/, ''),
        updatedAt: asCount(row.time_updated) ?? 0,
      })),
    latest(select, id) {
      const [row = {}] = select(
        `WITH latest AS (${NEWEST_FIRST} LIMIT ${STAMPED_MESSAGES})
         SELECT (SELECT count(*) FROM message WHERE session_id = ?1) AS messages, (SELECT max(time_updated) FROM latest) AS messageAt,
           (SELECT revert FROM session WHERE id = ?1) AS revert, max(time_updated) AS partAt, total(length(data)) AS size
         FROM part WHERE message_id IN (SELECT id FROM latest)`,
        id,
      );
      const at = Math.max(asCount(row.messageAt) ?? 0, asCount(row.partAt) ?? 0);
      return { messages: asCount(row.messages) ?? 0, at, mark: Object.values(row).join() };
    },
  }),
  resumeCommand: (id) => ['opencode', '--session', id],
  setup,
  read(session, request) {
    const { sessionId: id } = session;
    const chosen = `${NEWEST_FIRST} LIMIT ${request.tailBytes ? Math.ceil(request.tailBytes / MESSAGE_BYTES) : -1}`;
    const { rows, openFrom } = withDatabase(session.path, (select) =>
      rowsOf(
        select(
          `SELECT id, time_created, data FROM message WHERE id IN (SELECT id FROM (${chosen})) ORDER BY time_created, id`,
          id,
        ),
        select(
          `SELECT id, message_id, data FROM part WHERE message_id IN (SELECT id FROM (${chosen})) ORDER BY id`,
          id,
        ),
        select('SELECT revert FROM session WHERE id = ?', id)[0]?.revert,
      ),
    );
    return readRows(session, rows, request, openFrom);
  },
};
