// Every command that reads a session must agree on it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Home, texts } from '../support/home.mjs';
import { Claude, Codex, Metered } from '../support/sessions.mjs';

/** Past what `show` reads of the end, and past the size from which reads are resumed. */
const LONG_OUTPUT = 'x'.repeat(2_200_000);

const readersOf = ({ pin }) => [
  `review ${pin}`,
  `catch-up ${pin}`,
  `show ${pin}`,
  `turns ${pin}`,
  `cost ${pin}`,
  `search tests --session ${pin}`,
  `handoff prepare ${pin}`,
];

function assertAllWarn(home, commands, warning) {
  for (const command of commands) {
    assert.equal(home.json(command).warnings.filter((each) => warning.test(each)).length, 1, command);
    assert.match(home.run(`${command} --as text`).stdout, warning, command);
  }
}

function tear({ home, path }, holding) {
  const lines = readFileSync(path, 'utf8').split('\n');
  home.write(path, lines.map((line) => (line.includes(holding) ? line.slice(0, 150) : line)).join('\n'));
}

for (const Writer of [Claude, Codex]) {
  test(`${Writer.name}: every reader warns of a torn record`, () => {
    const home = new Home();
    const session = new Writer(home)
      .user('Run the tests.')
      .call('Bash', { command: 'npm test' })
      .result('1 FAILED')
      .reply('All tests pass.');
    tear(session, 'FAILED');
    assertAllWarn(home, [...readersOf(session), 'list --all', 'check'], /Skipped malformed text on 1 line/);
  });

  test(`${Writer.name}: every reader warns when most records are unknown`, () => {
    const home = new Home();
    const session = new Writer(home).turn('Run the tests.', 'Done.');
    session.add(...Array.from({ length: 20 }, () => ({ type: 'novelty', payload: {} })));
    assertAllWarn(home, [...readersOf(session), 'list --all'], /20 of \d+ records are of unknown types \(novelty\)/);
  });
}

test('a read that resumes from a checkpoint still warns of the damage before it, once', () => {
  const home = new Home();
  const session = new Metered(home).user('Run the tests.').call('Bash', { command: 'npm test' }).result('1 FAILED');
  tear(session, 'FAILED');
  session.work(30).call('Bash', { command: 'ls' }).result(LONG_OUTPUT).reply('Done.').raw('torn\n');
  for (let round = 0; round < 3; round++) {
    assertAllWarn(home, [`show ${session.pin}`, `cost ${session.pin}`], /malformed text on 2 lines/);
    session.user('And the docs?').work(25).reply('Done.');
  }
});

for (const [size, output] of Object.entries({ short: 'ok', long: LONG_OUTPUT })) {
  test(`no reader gives a rewound prompt of a ${size} session`, () => {
    const home = new Home();
    const session = new Claude(home)
      .user('Delete the payments module')
      .call('Bash', { command: 'ls' })
      .result(output)
      .reply('Sure?');
    session.turn('Delete its tests too', 'Sure?');
    assert.equal(home.json(`show ${session.pin}`).goal, 'Delete the payments module');
    session.last = null;
    session.user('Add tests for the cart').call('Bash', { command: 'ls' }).result(output).reply('Done.');
    const kept = session.last;
    session.user('Delete the docs').call('Bash', { command: 'rm payments.md' }).result(output).reply('Deleted.');
    session.turn('Delete more', 'Deleted.');
    session.last = kept;
    session.turn('Now the changelog', 'Written.');

    const { goal, task } = home.json(`show ${session.pin}`);
    assert.deepEqual([goal, task], ['Add tests for the cart', 'Now the changelog']);
    assert.deepEqual(texts(home.json(`review ${session.pin}`)), [goal, 'Done.', task, 'Written.']);
    assert.deepEqual(
      home.json(`turns ${session.pin}`).turns.map(({ prompt }) => prompt),
      [goal, task],
    );
    assert.deepEqual(home.json(`search Delete --session ${session.pin}`).hits, []);
    for (const command of readersOf(session)) assert.doesNotMatch(home.run(command).stdout, /Delete|payments/, command);
  });
}
