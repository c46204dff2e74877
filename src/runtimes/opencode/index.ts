import { isAbsolute, join } from 'node:path';
import { isFile, namesIn } from '../../io/files.ts';
import { asCount, asString, asText, parseObject, type JsonObject } from '../../io/json.ts';
import { valuesOf } from '../environment.ts';
import { databaseStore } from '../readers/database.ts';
import { MESSAGE_INDEX, type Runtime } from '../runtime.ts';
import { rowsOf } from './rows.ts';
import { setup } from './setup.ts';

const STAMPED_MESSAGES = 8;
const MESSAGES = 'SELECT id, time_updated FROM message WHERE session_id = $id';
const NEWEST_FIRST = 'ORDER BY time_created DESC, id DESC';
/** It can still be filled in, however many prompts were typed after it. */
const LAST_STEP = `${MESSAGES} AND data LIKE '%"assistant"%' ${NEWEST_FIRST} LIMIT 1`;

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
        `WITH latest AS (SELECT * FROM (${MESSAGES} ${NEWEST_FIRST} LIMIT ${STAMPED_MESSAGES}) UNION SELECT * FROM (${LAST_STEP}))
         SELECT (SELECT count(*) FROM message WHERE session_id = $id) AS messages, (SELECT max(time_updated) FROM latest) AS messageAt,
           (SELECT revert FROM session WHERE id = $id) AS revert, max(time_updated) AS partAt, total(length(data)) AS size
         FROM part WHERE message_id IN (SELECT id FROM latest)`,
        id,
      );
      const at = Math.max(asCount(row.messageAt) ?? 0, asCount(row.partAt) ?? 0);
      return { messages: asCount(row.messages) ?? 0, at, mark: Object.values(row).join() };
    },
    rows(select, id, _wants, lastMessages) {
      const chosen = `SELECT id FROM (${MESSAGES} ${NEWEST_FIRST} LIMIT ${lastMessages})`;
      const stored = (table: string, rows: JsonObject[]) =>
        rows.map(({ rowid, id: own, owner, time }) => ({
          id: asText(own),
          owner: asText(owner),
          order: asCount(time) ?? 0,
          load: () => parseObject(asText(select(`SELECT data FROM ${table} WHERE rowid = ?`, Number(rowid))[0]?.data)),
        }));
      return rowsOf(
        stored(
          'message',
          select(
            `SELECT rowid AS rowid, id, time_created AS time FROM message WHERE id IN (${chosen}) ORDER BY time_created, id`,
            id,
          ),
        ),
        stored(
          'part',
          select(
            `SELECT rowid AS rowid, id, message_id AS owner FROM part WHERE message_id IN (${chosen}) ORDER BY id`,
            id,
          ),
        ),
        select('SELECT revert, time_created FROM session WHERE id = ?', id)[0] ?? {},
      );
    },
  }),
  resumeCommand: (id) => ['opencode', '--session', id],
  setup,
};
