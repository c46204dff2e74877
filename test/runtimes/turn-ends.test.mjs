// How a turn stands, where the client's own marks are missing or mislead.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Home, isListening, texts, until } from '../support/home.mjs';
import { Claude, Codex, OlderClaude } from '../support/sessions.mjs';

/** What `review`, `turns` and `list` say of the last turn. */
function statesOf({ home, pin }) {
  const row = home.json('list --all').sessions.find(({ id }) => id === pin);
  return [home.json(`review ${pin}`).lastTurn, home.json(`turns ${pin}`).turns.at(-1).outcome, row.status];
}

const OPEN = ['open', 'open', 'busy'];
const OVER = ['completed', 'completed', 'idle'];
const fresh = (Writer) => new Writer(new Home(), { secondsAgo: 0 });

test('a reply with no stop reason ends its turn once it has gone quiet, and not before', () => {
  const session = fresh(OlderClaude).turn('Add tax.', 'Tax is added.');
  assert.deepEqual(statesOf(session), OPEN);
  session.home.age(session.path, 300);
  assert.deepEqual(statesOf(session), OVER);
  assert.equal(session.home.json(`wait ${session.pin} --timeout-sec 5`).reason, 'turn-ended');
  session.secondsAgo = 300;
  session.call('Bash', { command: 'sleep 999' });
  assert.deepEqual(statesOf(session), OPEN);
  assert.equal(session.home.json(`catch-up ${session.pin}`).lastTurn, 'open');
});

test('a session that ended on a reply did not stop in mid-turn', () => {
  const home = new Home();
  const old = { secondsAgo: 200_000 };
  new OlderClaude(home, old).turn('Add tax.', 'Tax is added.');
  const codex = new Codex(home, old).event('task_started').event('user_message', { message: 'Add tax.' });
  codex.event('agent_message', { message: 'Tax is added.', phase: 'final_answer' });
  new Codex(home, { secondsAgo: 300_000 }).user('Add tax.').note('I will look first.');
  assert.deepEqual(
    home.json('list --all').sessions.map(({ detail }) => detail),
    ['Tax is added.', 'Tax is added.', 'stopped in mid-turn: Add tax.'],
  );
});

test("a Stop hook's summary ends the turn, unless the hook sent the model back to work", () => {
  const after = (fields) => statesOf(fresh(OlderClaude).turn('Add tax.', 'Done.').system('stop_hook_summary', fields));
  assert.deepEqual(after({ hookErrors: [] }), OVER);
  assert.deepEqual(after({ hookErrors: ['Failed with non-blocking status code: 1'] }), OVER);
  assert.deepEqual(after({ hookErrors: ['Run the tests first.'] }), OPEN);
  assert.deepEqual(after({ hookErrors: [], hookAdditionalContext: ['The build is red.'] }), OPEN);
});

test('wait and events see that summary', async (t) => {
  const session = fresh(OlderClaude).turn('Add tax.', 'Done.');
  const waiting = session.home.start(`wait ${session.pin} --json`);
  const events = session.home.start('events --json --kinds idle,started');
  t.after(() => events.child.kill());
  await until(() => isListening(waiting.child));
  await until(() => new Claude(session.home).turn('a', 'b') && events.events().length > 0);
  session.system('stop_hook_summary', { hookErrors: [] });
  assert.equal(JSON.parse((await waiting.done).stdout).reason, 'turn-ended');
  await until(() => events.events().some(({ id, kind }) => id === session.pin && kind === 'idle'));
});

test('a shell command that the model is told not to answer leaves no turn open', () => {
  const session = fresh(OlderClaude).turn('Add tax.', 'Done.');
  session.user('<local-command-caveat>Do not answer.</local-command-caveat>', { isMeta: true });
  session.user('<bash-input>git pull</bash-input>').user('<bash-stdout>Up to date.</bash-stdout>');
  assert.deepEqual(statesOf(session), OVER);
  assert.deepEqual(
    session.home.json(`turns ${session.pin}`).turns.map(({ outcome }) => outcome),
    ['completed', 'completed'],
  );
});

test('a plan waits for approval until the person answers, and an edited plan is shown as approved', () => {
  const session = fresh(Claude).user('Plan it.').call('ExitPlanMode', { plan: '# Gift cards\nOne table.' });
  const { status, waitingFor, detail, pendingQuestion } = session.home.json(`show ${session.pin}`);
  assert.deepEqual([status, waitingFor, detail], ['waiting', 'plan approval', 'Approve the plan? Gift cards']);
  assert.match(pendingQuestion, /One table/);
  session.result('User has approved your plan.', { toolUseResult: { plan: '# Gift cards\nTwo tables.' } });
  assert.deepEqual(statesOf(session), OPEN);
  assert.match(texts(session.home.json(`review ${session.pin}`)).at(-1), /approved\][^]*Two tables/);

  const codex = fresh(Codex).user('Plan it.').item({ type: 'Plan', text: '# Gift cards' }).event('task_complete');
  assert.equal(codex.home.json(`wait ${codex.pin}`).reason, 'waiting');
  codex.turn('Implement the plan.', 'Done.');
  assert.deepEqual(statesOf(codex), OVER);
});

test('list shows the question that a turn ends on', () => {
  const { home } = fresh(Claude).turn('Add tax.', `Tax is added. ${'More detail. '.repeat(40)}\n\nShall I commit it?`);
  assert.equal(home.json('list').sessions[0].detail, 'Shall I commit it?');
});
