import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { claudeEdit, run } from '../../support/edits.mjs';
import { fixture, Home } from '../../support/home.mjs';
import { Claude } from '../../support/sessions.mjs';

function verdictsOf(runs) {
  const peer = new Claude(new Home()).user('Check.');
  for (const { command, output, exitCode } of runs) run(peer, command, output, exitCode);
  return peer.home.json('turns --full').turns[0].commands.map(({ verdict }) => verdict);
}

function judgeRecorded(name) {
  const runs = readFileSync(fixture(name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return verdictsOf(runs).map((verdict, at) => ({ ...runs[at], verdict }));
}

for (const [name, mostMissed] of [
  ['check-runs.jsonl', 0.05],
  ['check-runs-wider.jsonl', 0.1],
]) {
  test(`${name}: no failure that the record shows is called a pass, and few verdicts are missed`, () => {
    const shown = judgeRecorded(name).filter(({ visible }) => visible);
    const wrong = shown.filter(({ verdict, truth }) => verdict !== truth);
    assert.deepEqual(
      wrong.filter(({ verdict, truth }) => verdict === 'passed' && truth === 'failed'),
      [],
    );
    const missed = wrong.map(({ command, verdict }) => `${verdict}: ${command}`);
    assert.ok(missed.length <= shown.length * mostMissed, missed.join('\n'));
  });
}

const OK = 'ok  \tshop/tax\t0.1s';
const SHAPES = [
  ['test -f done || (cd .; npm test)', '', 0, 'unknown'],
  ['npm test > /dev/null && echo fine || { echo again; npm test | tail; }', 'fine', 0, 'passed'],
  [
    'npm test > /dev/null && echo fine || { echo again; }; if true; then npm run lint > /dev/null; fi',
    'fine',
    0,
    'unknown',
  ],
  ['go test ./... | tail -3', `${OK}\nFAIL`, 0, 'failed'],
  ['go test ./... | tail -3', OK, 0, 'passed'],
  ['go test ./... | head -1', OK, 0, 'unknown'],
  ['go test ./... | grep ok', OK, 0, 'unknown'],
  ['timeout 5 go test ./... | tail', OK, 0, 'unknown'],
  ['go test ./... > log 2>&1; echo done', 'done', 0, 'unknown'],
  ['go test ./... > log 2>&1; echo "exit $?"', 'exit 1', 0, 'failed'],
  ['go test ./... | tail -1; echo "exit $?"', 'exit 0', 0, 'passed'],
  ['set -o pipefail; npm test | tail -1', 'Time: 1 s', 0, 'passed'],
  ['set -o pipefail; set +o pipefail; npm test | tail -1', 'Time: 1 s', 0, 'unknown'],
  ['(set -o pipefail; npm test | tail -1)', 'Time: 1 s', 0, 'passed'],
  ['set -o pipefail; (npm test) | tail -1', 'Time: 1 s', 0, 'passed'],
  ['set -o pipefail; bash -c "npm test" | tail -1', 'Time: 1 s', 0, 'passed'],
  ['(set -o pipefail; cd .); npm test | tail -1', 'Time: 1 s', 0, 'unknown'],
  ['(set -o pipefail; npm test) | tail -1', 'Time: 1 s', 0, 'unknown'],
  ['bash -c "set -o pipefail"; npm test | tail -1', 'Time: 1 s', 0, 'unknown'],
  ['set -o pipefail; bash -c "npm test | tail -1"', 'Time: 1 s', 0, 'unknown'],
  ['set -o pipefail; bash -c "npm test | tail -2" | tail -1', 'Time: 1 s', 0, 'unknown'],
  ['set -e +o pipefail; npm test | tail -1', 'Time: 1 s', 0, 'unknown'],
  ['npm test | tail -1 && set -o pipefail', 'Time: 1 s', 0, 'unknown'],
  ['npm test || true', 'something', 0, 'unknown'],
  ['go test ./a || go test ./b', `FAIL\tshop/a [setup failed]\n${OK}`, 0, 'unknown'],
  ['mise run test | tail -1', '[test] ?   \tshop/cmd\t[no test files]', 0, 'unknown'],
  ['npm test &', '', 0, 'unknown'],
  ['npm test & echo "exit $?"', 'exit 0', 0, 'unknown'],
  ['test -d dist || npm run build; echo "exit $?"', 'exit 0', 0, 'unknown'],
  ['test -d dist || npm run build && echo built', 'built', 0, 'unknown'],
  ['test -d dist || npm run build && npx jest', 'Tests:       3 passed, 3 total', 0, 'unknown'],
  ['if npm test; then echo a; fi', '', 0, 'unknown'],
  ['(cd web && npm test) | tail -1', 'Time: 1 s', 0, 'unknown'],
  ['bash -c "npm test" | tail -1', 'Time: 1 s', 0, 'unknown'],
  ['npm test && git push', 'error: failed to push some refs', 1, 'unknown'],
  ['npm test', '', 124, 'unknown'],
  ['time -p npm test', '', 1, 'failed'],
  ['sudo -n make ci', '', 2, 'failed'],
  ['caffeinate -s npm test', '', 1, 'failed'],
  ['make ci', 'whatever', 2, 'failed'],
  ['mise run test:ci', '', 0, 'passed'],
  ['./tools/go.sh', 'Tests:       3 passed, 3 total', 0, 'passed'],
  ['./gradlew test | tail -2', 'BUILD FAILED in 2s', 0, 'failed'],
  ['mvn -q test | tail', '[ERROR] Tests run: 3, Failures: 1, Errors: 0', 0, 'failed'],
  ['dotnet test | tail', 'Passed!  - Failed:     0, Passed:     3', 0, 'passed'],
  ['npx jest --verbose', 'FAIL card declined\nTests:       3 passed, 3 total', 0, 'passed'],
  ['npx jest -t none | tail', 'Tests:       3 skipped, 3 total', 0, 'empty'],
  ['cat ci.log', 'Tests:       1 failed, 3 total', 0, null],
  ['npm install', '', 0, null],
  ["cat > ci.sh <<'END'\nnpm test\nEND", '', 0, null],
];

test('constructed runs: the shape of the line says what an exit code proves', () => {
  const verdicts = verdictsOf(SHAPES.map(([command, output, exitCode]) => ({ command, output, exitCode })));
  assert.deepEqual(
    SHAPES.map(([command], at) => [command, verdicts[at]]),
    SHAPES.map(([command, , , verdict]) => [command, verdict]),
  );
});

test('the text gives the steps in order, each on one line, and never "ok" for a check that did not pass', () => {
  const peer = new Claude(new Home()).user('Go.');
  run(peer, 'npm test 2>&1 | tail -5', 'Tests: 1 failed, 7 passed');
  claudeEdit(peer, 'a.js', 'a\n', 'a', 'b\nc');
  peer.call('mcp__tracker__close', { description: 'Close it' }).result('ok');
  run(peer, "python3 - <<'END'\nprint(1)\nEND", '1');
  run(peer, 'npm test | wc -l', '9');
  assert.deepEqual(peer.home.run('turns').stdout.match(/1\.\d .*/g), [
    '1.1 [FAILED] npm test 2>&1 | tail -5  => Tests: 1 failed, 7 passed',
    '1.2 write a.js +2 -1',
    '1.3 mcp__tracker__close: Close it',
    "1.4 [ok] python3 - <<'END' ⏎ print(1) ⏎ END",
    '1.5 [verdict unknown] npm test | wc -l',
  ]);
});
