// What a person typed, and only that.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { skipUnreadable } from '../support/growth.mjs';
import { fixture, Home, readJson, texts } from '../support/home.mjs';
import { Claude, Codex, Cursor, OlderClaude } from '../support/sessions.mjs';

const said = ({ home, pin }, flags = '') => texts(home.json(`review ${pin} --debounce-sec 0 ${flags}`));
const REFUSAL = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n";

test('a queued message is not lost when a built-in command ahead of it was taken back', () => {
  const session = new OlderClaude(new Home()).user('Add tax.').call('Bash', { command: 'make' });
  session.queue('enqueue', '/ide').queue('popAll', '/ide').queue('enqueue', 'Also the docs.').queue('remove');
  session.result('ok').queue('enqueue', 'Never mind.').queue('popAll', 'Never mind.').reply('Done.');
  assert.deepEqual(said(session), ['Add tax.', 'Also the docs.', 'Done.']);
});

test('a queued message that only starts with a path is kept', () => {
  const session = new OlderClaude(new Home()).user('Build.').call('Bash', { command: 'make' });
  session.queue('enqueue', '/tmp is full').queue('remove').queue('enqueue', '/model opus').queue('remove').result('ok');
  assert.deepEqual(said(session), ['Build.', '/tmp is full']);
});

test('a queued slash command is delivered once, and a built-in one that the model never sees is not', () => {
  const home = new Home();
  const session = new OlderClaude(home).turn('Hello.', 'Hi.').queue('enqueue', '/audit\nthe coupons');
  const first = texts(home.json('catch-up'));
  session
    .queue('dequeue')
    .user(
      '<command-message>audit</command-message>\n<command-name>/audit</command-name>\n<command-args>the coupons</command-args>',
    );
  session.reply('Fine.').user('<command-name>/context</command-name>').user('A table of tokens', { isMeta: true });
  session.turn('Thanks, now tax.', 'Added.');
  assert.deepEqual(
    [...first, ...texts(home.json('catch-up'))],
    ['Hello.', 'Hi.', '/audit\nthe coupons', 'Fine.', 'Thanks, now tax.', 'Added.'],
  );
});

test('a goal reaches a reader who caught up between the command and the reply', () => {
  const home = new Home();
  const session = new OlderClaude(home).turn('Hello.', 'Hi.');
  session
    .user('<command-name>/goal</command-name><command-args>green tests</command-args>')
    .user('A hook guards it.', { isMeta: true });
  home.json('catch-up');
  session.reply('Working.');
  assert.deepEqual(texts(home.json('catch-up')), ['/goal green tests', 'Working.']);
});

test("a refusal's feedback comes without the client's note, and answers given before leaving a dialog are kept", () => {
  const session = new OlderClaude(new Home()).user('Ship.').call('Bash', { command: 'rm -r dist' });
  session.result(`${REFUSAL}Keep dist.\n\nNote: The user's next message may correct you.`, { failed: true });
  session.call('AskUserQuestion', { questions: [{ question: 'Which carrier?', header: 'Carrier', options: [] }] });
  session.result(`${REFUSAL}The user wants to clarify these questions.\n- "Which carrier?"\n  Answer: Post`, {
    failed: true,
  });
  assert.deepEqual(said(session).slice(1), [
    'Keep dist.',
    '[AskUserQuestion] Carrier — Which carrier?',
    '[AskUserQuestion → answered] Carrier: "Post"',
  ]);
});

test("Codex: the app's context goes, and the person's comments on a diff stay", () => {
  const session = new Codex(new Home()).turn('# In app browser:\n- one tab\n\n## My request for Codex:\nFix it.', 'a');
  const comments = '# Diff comments:\n\nRound here.\n\n## My request:\nDo these.';
  assert.deepEqual(said(session.turn(`# Selected text:\nx\n\n${comments}`, 'b')), ['Fix it.', 'a', comments, 'b']);
});

test('Cursor: a plan is shown, and waits for the person', () => {
  const session = new Cursor(new Home())
    .user('Plan it.')
    .note('Here.', { type: 'tool_use', name: 'CreatePlan', input: { plan: '# Gift cards' } })
    .end();
  assert.match(said(session).at(-1), /Approve this plan\?\n\n# Gift cards/);
});

test('a compaction is marked, and its summary is shown only on request', () => {
  const session = new Claude(new Home()).turn('one', 'two');
  session.add({ ...session.record({ type: 'system', subtype: 'compact_boundary' }), parentUuid: null });
  session.user('The cart is done.', { isCompactSummary: true }).turn('three', 'four');
  const { home, pin } = session;
  assert.deepEqual(home.json(`review ${pin}`).compactions, [{ recordIndex: 2, cleared: false }]);
  assert.match(home.run(`review ${pin}`).stdout, /two\n\n_The context was compacted here[^\n]*_\n\n### User\n\nthree/);
  assert.deepEqual(said(session), ['one', 'two', 'three', 'four']);
  assert.deepEqual(said(session, '--include-summaries --since-compact'), ['The cart is done.', 'three', 'four']);
  assert.deepEqual(home.json(`review ${pin} --last 1`).compactions, []);
});

for (const runtime of ['claude-code', 'codex', 'gemini-cli', 'opencode', 'copilot-cli', 'goose']) {
  const compacted = readJson(fixture(runtime, 'expected.json')).filter(({ scenario }) =>
    /compact|compress/.test(scenario),
  );
  test(`${runtime}: a recorded compaction has its summary`, { skip: skipUnreadable(compacted[0].path) }, () => {
    const home = new Home(runtime);
    const { entries, compactions } = home.json(
      `review ${runtime}:${compacted[0].sessionId} --include-summaries --full`,
    );
    assert.ok(compactions.length > 0);
    assert.ok(entries.some(({ kind, text }) => kind === 'summary' && text.length > 0));
  });
}
