// Small constructed transcripts, written a record at a time.
import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { jsonl, SHOP } from './home.mjs';

class Session {
  constructor(home, { id = randomUUID(), cwd = SHOP, secondsAgo = 600 } = {}) {
    Object.assign(this, { home, id, cwd, secondsAgo });
  }

  get pin() {
    return `${this.runtime}:${this.id}`;
  }

  get timestamp() {
    return new Date(Date.now() - this.secondsAgo * 1000).toISOString();
  }

  raw(text) {
    this.home.append(this.path, text);
    this.home.age(this.path, this.secondsAgo);
    return this;
  }

  add(...records) {
    return this.raw(jsonl(records));
  }

  turn(prompt, reply) {
    return this.user(prompt).reply(reply);
  }
}

export class Claude extends Session {
  runtime = 'claude-code';
  last = null;

  constructor(home, options) {
    super(home, options);
    this.path = home.write(
      options?.path ?? `.claude/projects/${this.cwd.replace(/[^a-zA-Z0-9]/g, '-')}/${this.id}.jsonl`,
      '',
    );
  }

  /** The next record of the tree, not yet written. */
  record(body, extra) {
    const parentUuid = this.last;
    this.last = randomUUID();
    const { timestamp, cwd, id: sessionId, last: uuid } = this;
    return {
      parentUuid,
      isSidechain: false,
      ...body,
      uuid,
      timestamp,
      ...extra,
      cwd,
      sessionId,
      version: '2.1.358',
      gitBranch: 'main',
    };
  }

  user(content, marks = { origin: { kind: 'human' }, promptSource: 'typed' }) {
    return this.add(this.record({ type: 'user', message: { role: 'user', content } }, marks));
  }

  block(block, stopReason, usage) {
    const message = {
      model: 'claude-sonnet-4-6',
      id: `msg_${randomUUID()}`,
      type: 'message',
      role: 'assistant',
      content: [block],
      stop_reason: stopReason,
      usage,
    };
    return this.record({ message, type: 'assistant' });
  }

  reply(text, stopReason = 'end_turn') {
    return this.add(this.block({ type: 'text', text }, stopReason));
  }

  call(name, input, id = `toolu_${randomUUID()}`) {
    this.callId = id;
    return this.add(this.block({ type: 'tool_use', id, name, input }, 'tool_use'));
  }

  result(content, { failed = false, ...extra } = {}) {
    return this.user([{ tool_use_id: this.callId, type: 'tool_result', content, is_error: failed }], extra);
  }

  queue(operation, content) {
    return this.add({ type: 'queue-operation', operation, content });
  }
}

export class Codex extends Session {
  runtime = 'codex';

  constructor(home, { meta, name, ...options } = {}) {
    super(home, options);
    this.path = home.write(`.codex/sessions/2026/03/02/${name ?? `rollout-2026-03-02T09-00-00-${this.id}`}.jsonl`, '');
    this.line('session_meta', { id: this.id, cwd: this.cwd, ...meta });
  }

  line(type, payload) {
    return this.add({ timestamp: this.timestamp, type, payload });
  }

  event(type, fields) {
    return this.line('event_msg', { type, ...fields });
  }

  item(item) {
    return this.event('item_completed', { thread_id: this.id, turn_id: 't', item });
  }

  response(role, text) {
    return this.line('response_item', {
      type: 'message',
      role,
      content: [{ type: role === 'user' ? 'input_text' : 'output_text', text }],
    });
  }

  user(text) {
    return this.event('task_started')
      .response('user', text)
      .item({ type: 'UserMessage', id: 'u', content: [{ type: 'text', text }] });
  }

  note(text) {
    return this.item({ type: 'AgentMessage', id: 'a', content: [{ type: 'Text', text }] }).response('assistant', text);
  }

  reply(text) {
    return this.note(text).event('task_complete');
  }

  call(name, input, id = `call_${randomUUID()}`) {
    this.callId = id;
    return this.line('response_item', { type: 'function_call', name, arguments: JSON.stringify(input), call_id: id });
  }

  result(output) {
    return this.line('response_item', { type: 'function_call_output', call_id: this.callId, output });
  }
}

export class Cursor extends Session {
  runtime = 'cursor';

  constructor(home, options) {
    super(home, options);
    const slug = this.cwd.replace(/[^A-Za-z0-9]+/g, '-').replace(/^-|-$/g, '');
    this.path = home.write(`.cursor/projects/${slug}/agent-transcripts/${this.id}/${this.id}.jsonl`, '');
  }

  user(text) {
    return this.add({
      role: 'user',
      message: { content: [{ type: 'text', text: `<user_query>\n${text}\n</user_query>` }] },
    });
  }

  note(text, ...calls) {
    return this.add({ role: 'assistant', message: { content: [{ type: 'text', text }, ...calls] } });
  }

  end(status = 'success') {
    return this.add({ type: 'turn_ended', status });
  }

  reply(text) {
    return this.note(text).end();
  }
}

export const WRITERS = [Claude, Codex, Cursor];

/** A Claude Code session whose every model call reads the last one's prompt from the cache. */
export class Metered extends Claude {
  stock = 0;
  model = 'claude-sonnet-4-6';

  block(block, stopReason) {
    const usage = {
      input_tokens: 0,
      output_tokens: 100,
      cache_read_input_tokens: this.stock,
      cache_creation_input_tokens: this.stock ? (this.growth ?? 400) : 40_000,
    };
    this.stock += usage.cache_creation_input_tokens;
    const record = super.block(block, stopReason, usage);
    record.message.model = this.model;
    return record;
  }

  work(calls) {
    for (let count = 0; count < calls; count++) this.call('Bash', { command: 'npm test' }).result('ok');
    return this;
  }

  reads(path, lines = 200) {
    return this.call('Read', { file_path: path }).result(
      Array.from({ length: lines }, (_, at) => `${at + 1}\tlet row = 1;`).join('\n'),
    );
  }

  cost(flags = '') {
    return this.home.json(`cost ${this.pin} ${flags}`);
  }
}

/** Claude Code before 2.1.90: no marks of origin, no stop reasons, and subagents' steps in progress records. */
export class OlderClaude extends Claude {
  user(content, marks = {}) {
    return super.user(content, marks);
  }

  reply(text) {
    return super.reply(text, null);
  }

  progress(data) {
    return this.add(this.record({ type: 'progress', data }));
  }

  system(subtype, fields) {
    return this.add(this.record({ type: 'system', subtype, ...fields }));
  }

  delegated(agentId, type, block) {
    return this.progress({ type: 'agent_progress', agentId, message: { type, message: { content: [block] } } });
  }
}

/** A Claude Code subagent with a file of its own. */
export class ClaudeSubagent extends Claude {
  constructor(parent, agentId, options) {
    super(parent.home, {
      id: parent.id,
      cwd: parent.cwd,
      ...options,
      path: `${parent.path.slice(0, -6)}/subagents/agent-${agentId}.jsonl`,
    });
  }

  get pin() {
    return `claude-code:${basename(this.path, '.jsonl')}`;
  }

  record(body, extra) {
    return { ...super.record(body, extra), isSidechain: true };
  }
}
