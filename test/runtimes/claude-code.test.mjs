import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';
import { Home, texts } from '../support/home.mjs';
import { Claude } from '../support/sessions.mjs';

const recorded = new Home('claude-code');

function begin() {
  const home = new Home();
  return { home, peer: new Claude(home).turn('one', 'two') };
}

test('a rewind of what a reader had is reported once, and only to that reader', () => {
  const { home, peer } = begin();
  const fork = peer.last;
  peer.turn('purple', 'It is purple.');
  home.json('catch-up');
  peer.last = fork;
  peer.turn('green', 'It is green.');
  const digest = home.json('catch-up');
  assert.deepEqual([texts(digest), digest.historyWithdrawn], [['green', 'It is green.'], true]);
  assert.match(digest.warnings[0], /taking back 2 entries that you had read \(records 2–3\)/);
  assert.equal(home.json('catch-up').historyWithdrawn, false);
  const fresh = home.json('catch-up --as other');
  assert.deepEqual([texts(fresh), fresh.warnings], [['one', 'two', 'green', 'It is green.'], []]);
});

test('a rewind to the very start makes a second root, and a compaction does not', () => {
  const { home, peer } = begin();
  peer.last = null;
  peer.turn('anew', 'Yes.').last = null;
  peer.add(peer.record({ type: 'system', subtype: 'compact_boundary' })).turn('after', 'Fine.');
  assert.deepEqual(texts(home.json('review')), ['anew', 'Yes.', 'after', 'Fine.']);
  assert.deepEqual(texts(home.json('review --since-compact')), ['after', 'Fine.']);
});

test('when two terminals take turns, the branch that comes back is delivered', () => {
  const { home, peer } = begin();
  const fork = peer.last;
  const left = peer.turn('left', 'L1').last;
  peer.last = fork;
  peer.turn('right', 'R1');
  assert.deepEqual(texts(home.json('catch-up')), ['one', 'two', 'right', 'R1']);
  peer.last = left;
  peer.turn('left again', 'L2');
  assert.deepEqual(texts(home.json('catch-up')), ['left', 'L1', 'left again', 'L2']);
});

test('a late record that hangs from an old turn withdraws nothing', () => {
  const { home, peer } = begin();
  const old = peer.last;
  peer.turn('three', 'four').last = old;
  peer.add(peer.record({ type: 'progress' }));
  assert.deepEqual(texts(home.json('review')), ['one', 'two', 'three', 'four']);
});

test('a queued prompt is delivered when it is typed, and not again when it is sent', () => {
  const { home, peer } = begin();
  peer.user('work').queue('enqueue', 'also lint');
  assert.equal(home.json('catch-up').entries.at(-1).displayRole, 'queued-user');
  peer.queue('dequeue').reply('done').user('also lint', { promptSource: 'queued' }).reply('linted');
  assert.deepEqual(texts(home.json('catch-up')), ['done', 'linted']);
  assert.deepEqual(texts(home.json('review --last 3')), ['done', 'also lint', 'linted']);
});

test('a queued prompt that is taken back into the editor is not shown', () => {
  const { home, peer } = begin();
  peer.queue('enqueue', 'never mind').queue('popAll', 'never mind');
  assert.deepEqual(texts(home.json('review')), ['one', 'two']);
});

test('everything that a person typed is shown: refusal feedback, commands with a prompt, shell lines', () => {
  assert.ok(texts(recorded.json('review 788a4b8c')).includes('keep that name as it is'));
  const typed = recorded.json('review e86e7ee4').entries.filter(({ role }) => role === 'user');
  assert.deepEqual(
    typed.slice(1, 4).map(({ text }) => text),
    ['!cat README.md', '/audit the cart', '/price-check shoes only'],
  );
  const commands = recorded
    .json('review e86e7ee4 --include-command-messages')
    .entries.filter(({ kind }) => kind === 'command_message');
  assert.deepEqual(
    commands.map(({ text }) => /<command-name>(.*?)</.exec(text)[1]),
    ['/model', '/context', '/audit', '/price-check'],
  );
});

test('in older transcripts, editor context is dropped and feedback is found inside the refusal', () => {
  const { home, peer } = begin();
  peer.user(
    [
      { type: 'text', text: '<ide_opened_file>a.ts</ide_opened_file>' },
      { type: 'text', text: 'fix it' },
    ],
    {},
  );
  peer
    .call('Bash', {})
    .result(
      "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nuse yarn",
      { failed: true },
    );
  peer.add({ ...peer.record({ type: 'user', message: { content: 'a legacy sidechain' } }), isSidechain: true });
  assert.deepEqual(texts(home.json('review')).slice(2), ['fix it', 'use yarn']);
});

test("a subagent is read when named, and its prompt is its parent's", () => {
  const { entries } = recorded.json('review agent-a0aa');
  assert.deepEqual(
    [entries[0].role, entries[0].origin, entries.at(-1).text],
    ['user', 'parent-agent', 'SUBAGENT-REPORT: two files.'],
  );
});

test('tool markers say how each call ended, paired by id', () => {
  const statuses = (id) => recorded.json(`review ${id} --include-tools`).entries.flatMap(({ status }) => status ?? []);
  assert.deepEqual(statuses('788a4b8c'), ['completed', 'error', 'error', 'pending']);
});

test('the last turn is reported as it stands', () => {
  const { home, peer } = begin();
  const lastTurn = () => home.json('catch-up').lastTurn;
  assert.equal(lastTurn(), 'completed');
  peer.user('more');
  assert.equal(lastTurn(), 'open');
  peer.user('[Request interrupted by user]', {});
  assert.equal(lastTurn(), 'interrupted');
  peer
    .user('again')
    .add(peer.record({ type: 'assistant', message: { model: '<synthetic>' }, isApiErrorMessage: true }));
  assert.equal(lastTurn(), 'failed');
});

test('a position follows a transcript that moves to a worktree', () => {
  const { home, peer } = begin();
  home.json('catch-up');
  const moved = home.write(`.claude/projects/-home-dev-shop--claude-worktrees-fix/${peer.id}.jsonl`, '');
  renameSync(peer.path, moved);
  peer.path = moved;
  peer.add({ type: 'relocated', relocatedCwd: '/home/dev/shop/.claude/worktrees/fix' }).reply('moved');
  const digest = home.json('catch-up');
  assert.deepEqual(
    [texts(digest), digest.matchedTier, digest.recordedCwd],
    [['moved'], 'B', '/home/dev/shop/.claude/worktrees/fix'],
  );
});

test('wake messages and a generated tab title are not human input', () => {
  const home = new Home();
  const peer = new Claude(home).user('Generate a concise tab title for this chat.', {}).reply('Cart work');
  peer.user(
    '<session_observer_wake automatic="true" runtime="codex" lease_id="L" peer="codex:x" records="3-5">go</session_observer_wake>',
  );
  const wake = {
    automatic: true,
    runtime: 'codex',
    leaseId: 'L',
    pinnedPeer: 'codex:x',
    range: { fromIndex: 3, toIndex: 5 },
  };
  peer.user(JSON.stringify({ session_observer_wake: wake }));
  const { entries, engagement } = home.json(`review ${peer.pin}`);
  const control = { ...wake, schemaVersion: 1, indexBase: 'zero-based-jsonl-record-index' };
  assert.deepEqual(
    entries.map(({ origin, automaticControl }) => [origin, automaticControl]),
    [
      ['automatic-control', control],
      ['automatic-control', control],
    ],
  );
  assert.deepEqual([engagement.engaged, engagement.bootstrapRecordIndexes], [false, [0, 1]]);
});

test('a queued slash command is delivered once, and so is a queued prompt that is paged past', () => {
  const { home, peer } = begin();
  home.json('catch-up');
  peer.queue('enqueue', '/fix 12').queue('enqueue', 'also X');
  assert.deepEqual(texts(home.json('catch-up')), ['/fix 12', 'also X']);
  peer.reply('long').queue('dequeue');
  peer.user('<command-name>/fix</command-name><command-args>12</command-args>', { origin: { kind: 'human' } });
  peer.reply('fixed').queue('dequeue').user('also X', { promptSource: 'queued' });
  const pages = (flags, count) =>
    Array.from({ length: count }, () => texts(home.json(`catch-up --oldest-first --max-bytes 1 ${flags}`))).flat();
  assert.deepEqual(pages('', 4), ['long', 'fixed']);
  assert.deepEqual(pages('--as other', 8), ['one', 'two', '/fix 12', 'also X', 'long', 'fixed']);
});

test('a rewind to before a prompt that was typed mid-turn hides it', () => {
  const { home, peer } = begin();
  const fork = peer.call('Bash', {}).result('ok').last;
  peer.add(peer.record({ attachment: { type: 'queued_command', prompt: 'delete it all' }, type: 'attachment' }));
  peer.reply('Deleted.').last = fork;
  assert.deepEqual(texts(home.json(`review ${peer.turn('keep it', 'Kept.').pin}`)), ['one', 'two', 'keep it', 'Kept.']);
});

test('a renamed transcript goes by the id in its records', () => {
  const { home, peer } = begin();
  renameSync(peer.path, peer.path.replace(peer.id, 'renamed'));
  assert.equal(home.json(`review --session ${peer.pin}`).sessionId, peer.id);
  home.json('review', { env: { CLAUDE_CODE_SESSION_ID: peer.id }, exit: 2 });
});
