// One large session in each store that is not a plain log: little talk, and much tool output.
import zlib from 'node:zlib';
import { sqlite } from './growth.mjs';
import { jsonl, SHOP } from './home.mjs';

const OUTPUT = 'const row = lookup(a, b); // é→\n'.repeat(250);
const STEP_BYTES = Buffer.byteLength(JSON.stringify(OUTPUT));
const START = Date.now() - 3_600_000;
export const LAST_PROMPT = 'That is all.';

/** Every tenth is a prompt, as is the last. The others are tool calls. */
function stepsOf(bytes) {
  const count = Math.ceil(bytes / STEP_BYTES / 0.9);
  const promptAt = (at) => (at === count - 1 ? LAST_PROMPT : at % 10 === 0 ? 'Go on.' : undefined);
  return Array.from({ length: count }, (_, at) => ({ id: String(1e6 + at), time: START + at, prompt: promptAt(at) }));
}

function inDatabase(path, schema, fill) {
  const database = new sqlite.DatabaseSync(path);
  database.exec(`${schema}; BEGIN`);
  fill((sql, ...values) => database.prepare(sql).run(...values));
  database.exec('COMMIT');
  database.close();
  return path;
}

/** Each writes the session `large`, and gives its path. */
export const LARGE_SESSIONS = {
  opencode: (home, bytes) =>
    inDatabase(
      home.write('.local/share/opencode/opencode.db', ''),
      `CREATE TABLE session (id, parent_id, directory, title, version, time_updated, revert, time_created);
       CREATE TABLE message (id TEXT PRIMARY KEY, session_id, time_created, time_updated, data);
       CREATE TABLE part (id TEXT PRIMARY KEY, message_id TEXT, time_updated, data);
       CREATE INDEX messages ON message (session_id, time_created, id); CREATE INDEX parts ON part (message_id, id)`,
      (run) => {
        run("INSERT INTO session VALUES ('large', NULL, ?, 'Large', '1.19.5', ?, NULL, 0)", SHOP, START);
        for (const { id, time, prompt } of stepsOf(bytes)) {
          const message = { role: prompt ? 'user' : 'assistant', finish: 'tool-calls', time: { completed: time } };
          const state = { status: 'completed', input: { command: 'ls' }, output: OUTPUT };
          const part = prompt ? { type: 'text', text: prompt } : { type: 'tool', tool: 'bash', state };
          run("INSERT INTO message VALUES (?, 'large', ?, ?, ?)", id, time, time, JSON.stringify(message));
          run('INSERT INTO part VALUES (?, ?, 0, ?)', `p${id}`, id, JSON.stringify(part));
        }
      },
    ),
  goose: (home, bytes) =>
    inDatabase(
      home.write('.local/share/goose/sessions/sessions.db', ''),
      `CREATE TABLE sessions (id, working_dir, updated_at);
       CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content_json, created_timestamp);
       CREATE INDEX of_session ON messages (session_id)`,
      (run) => {
        run("INSERT INTO sessions VALUES ('large', ?, ?)", SHOP, new Date(START).toJSON());
        for (const { id, time, prompt } of stepsOf(bytes)) {
          const toolResult = { status: 'success', value: [{ type: 'text', text: OUTPUT }] };
          const block = prompt ? { type: 'text', text: prompt } : { type: 'toolResponse', id, toolResult };
          run("INSERT INTO messages VALUES (NULL, 'large', 'user', ?, ?)", JSON.stringify([block]), time);
        }
      },
    ),
  dsh(home, bytes) {
    const records = stepsOf(bytes).map(({ id, time, prompt }, seq) => {
      const content = [{ type: 'text', text: prompt ?? OUTPUT }];
      const data = prompt ? { content, source: { kind: 'user' }, id } : { message: { toolCallId: id, content } };
      return { type: prompt ? 'user/message' : 'tool/result', seq, time, data };
    });
    const header = { type: 'session', version: 0, id: 'large', createdAt: START, cwd: SHOP };
    const frames = [header, ...records].map((record) => zlib.zstdCompressSync(jsonl([record])));
    return home.write('.dsh/sessions/--home-dev-shop--/large/session.jsonl.zstd', Buffer.concat(frames));
  },
  'gemini-cli'(home, bytes) {
    const messages = stepsOf(bytes).map(({ id, time, prompt }) => ({
      id,
      timestamp: new Date(time).toJSON(),
      type: prompt ? 'user' : 'gemini',
      content: prompt ?? '',
      toolCalls: prompt ? undefined : [{ id, name: 'run_shell_command', status: 'success', resultDisplay: OUTPUT }],
    }));
    home.write('.gemini/tmp/shop/.project_root', SHOP);
    return home.write(
      '.gemini/tmp/shop/chats/session-x-large.json',
      JSON.stringify({ sessionId: 'large', messages }, null, 2),
    );
  },
};
