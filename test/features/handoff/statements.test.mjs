// Each of these is a way in which a true record can be told so that it misleads.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { claudeEdit, run } from '../../support/edits.mjs';
import { Home } from '../../support/home.mjs';
import { Claude, Codex } from '../../support/sessions.mjs';

const prepare = (peer) => peer.home.json(['handoff', 'prepare', peer.pin]).document;
const section = (peer, title) => prepare(peer).split(`\n## ${title}\n\n`)[1]?.split('\n\n## ')[0];
const startEditing = () => claudeEdit(new Claude(new Home()).user('Add tax.'), 'tax.js', 'a\n', 'a', 'b');

test('a refusal that the agent went on from is a gotcha with its reason, and one that stopped it is a decision', () => {
  const peer = new Codex(new Home()).user('Tidy up.');
  peer.call('shell_command', { command: 'ls src' }).result('Command blocked by PreToolUse hook: use tree.');
  peer.call('shell_command', { command: 'tree src' }).result('Exit code: 0\nOutput:\nsrc');
  peer.call('shell_command', { command: 'rm -r src' }).result('aborted by user').event('turn_aborted');
  peer.turn('Leave that.', 'I will.');
  assert.equal(section(peer, 'Decisions'), '- Turn 1: `rm -r src` was refused or stopped.');
  assert.equal(
    section(peer, 'Gotchas'),
    '- The agent went on after the user, a hook or the client had refused or stopped `ls src`. The last time it was told "Command blocked by PreToolUse hook: use tree."',
  );
});

test('an earlier request that was interrupted says so', () => {
  const peer = new Codex(new Home()).turn('Add tax.', 'Added.').user('Add refunds.').note('Starting.');
  peer.event('turn_aborted', { reason: 'interrupted' }).turn('Add a logo.', 'Added.');
  assert.match(section(peer, 'Goal'), /^- Turn 1: "Add tax."\n- Turn 2, which was interrupted: "Add refunds."/);
});

test('a commit is in doubt after a rebase, and one that follows the rebase is not', () => {
  for (const rebase of ['git rebase -i --autosquash main', 'git pull --rebase']) {
    const peer = run(startEditing(), 'git commit -am Tax', '[tax 1a2b3c4] Tax');
    run(run(peer, rebase, 'Successfully rebased'), 'git commit -am Docs', '[tax 5d6e7f8] Docs').reply('Done.');
    assert.match(
      section(peer, 'Environment'),
      /1a2b3c4 "Tax", in turn 1, may have been replaced by the rebase in 1\.3\.\n- Commit 5d6e7f8 "Docs", in turn 1\./,
    );
  }
});

test('no commit is called the last while a later one may have worked', () => {
  const peer = run(startEditing(), 'git commit -am Tax', '[main 1a2b3c4] Tax');
  run(claudeEdit(peer, 'tax.js', 'b\n', 'b', 'c'), 'git commit -qam More; echo over', 'over').reply('Done.');
  const environment = section(peer, 'Environment');
  assert.match(environment, /- It last ran `git commit` in 1\.4, and the record does not show whether that worked\./);
  assert.doesNotMatch(environment, /after its last git commit/);
});

test("a verdict names its check, and not the rest of the check's line", () => {
  const peer = run(startEditing(), 'rm -f out.log && npm test', 'not ok 1 - tax', 1).reply('It fails.');
  assert.match(section(peer, 'Checks'), /FAILED: `npm test`, in `rm -f out.log && npm test`/);
});

test('a false claim is handed on only while the run that it was about stands', () => {
  const peer = run(startEditing(), 'npm test', 'not ok 1 - tax', 1).reply('All tests pass.');
  assert.match(section(peer, 'Gotchas'), /It said "All tests pass.", but `npm test` had failed/);
  run(peer.user('Try again.'), 'npm test', '# pass 1\n# fail 0').reply('Done.');
  assert.equal(section(peer, 'Gotchas'), undefined);
});

test('work is not verified by a run that came before a subagent whose steps are not recorded', () => {
  const peer = run(startEditing(), 'npm test', '# pass 1\n# fail 0');
  peer.call('Task', { prompt: 'Add refunds.' }).result('Added.').reply('Done.');
  assert.match(
    section(peer, 'Checks'),
    /^- The work is unverified. `npm test` \(1.2\) passed, but a subagent worked after that, and its steps are not recorded./,
  );
  run(peer.user('Test it.'), 'npm test', '# pass 2\n# fail 0').reply('Done.');
  assert.match(section(peer, 'Checks'), /^- The work is verified/);
});

test('a Bash command in a Windows folder is not read as PowerShell', () => {
  const peer = new Claude(new Home(), { cwd: 'C:\\shop' }).user('Explain tax.');
  run(peer, 'sed -n 10,20p tax.js', 'const rate = 1;').reply('It is flat.');
  assert.match(section(peer, 'Files'), /Also read: `tax.js`$/);
});

test('a rebase onto a commit leaves that commit out of doubt', () => {
  const peer = run(startEditing(), 'git commit -am Tax', '[main 1a2b3c4] Tax');
  run(run(peer, 'git commit -am Fix', '[fix 5d6e7f8] Fix'), 'git rebase 1a2b3c4', 'CONFLICT', 1);
  run(peer, 'git rebase --continue', 'Successfully rebased').reply('Done.');
  assert.match(
    section(peer, 'Environment'),
    /"Tax", in turn 1\.\n.*"Fix", in turn 1, may have been replaced .* 1\.4\./,
  );
});

test('work whose edits are not on record is not called unchanged', () => {
  const peer = new Claude(new Home()).user('Add tax.').call('Task', { prompt: 'Add tax.' }).result('Added.');
  run(peer, 'npm test', '# pass 1\n# fail 0').reply('Done.');
  assert.equal(section(peer, 'Checks'), '- Turn 1 (1.2), passed: `npm test`.');
});

test('a build has not failed when the tests before it did not compile', () => {
  const error = 'error[E0308]: mismatched types\nerror: could not compile `shop` due to 1 previous error';
  const peer = run(startEditing(), 'cargo test tax && cargo build --release', error, 101);
  assert.match(section(peer, 'Checks'), /FAILED: `cargo test tax`, in/);
  run(peer, 'cargo test tax', 'test result: ok. 1 passed; 0 failed').reply('Done.');
  assert.match(section(peer, 'Checks'), /^- The work is verified/);
});

test('a linter that found no file has not passed', () => {
  const peer = run(startEditing(), 'npx markdownlint-cli2 "docs/*.md"', 'Linting: 0 file(s)\nSummary: 0 error(s)');
  assert.match(section(peer, 'Checks'), /^- The work is unverified.*\n- Turn 1 \(1\.2\), nothing ran/);
});

test('a check of dependencies counts as a check', () => {
  const peer = run(startEditing(), 'cargo deny check', 'advisories ok, bans FAILED', 2);
  assert.match(section(peer, 'Checks'), /FAILED: `cargo deny check`, saying "advisories ok, bans FAILED"/);
  run(peer, 'mise x cargo:cargo-deny -- cargo deny check', 'advisories ok, bans ok');
  assert.match(section(peer, 'Checks'), /^- The work is verified.* It ran no tests\./);
});

test('one test that is named after --all-features is not taken for all of them', () => {
  const peer = run(startEditing(), 'cargo test --all-features tax', 'test result: ok. 1 passed; 0 failed');
  assert.match(section(peer, 'Checks'), /^- The work is verified.* That is only a part of the tests\./);
});

test("a reply's directives about git are left out, and its review comments stay", () => {
  const reply = 'Pushed.\n\n::code-comment{title="Rounds twice"}\n::git-push{cwd="/shop" branch="tax"}';
  const document = prepare(new Codex(new Home()).turn('Push it.', reply).turn('Again.', reply));
  assert.match(document, /Rounds twice/);
  assert.doesNotMatch(document, /::git-push/);
});
