import assert from 'node:assert/strict';
import { test } from 'node:test';
import { asks, audited, edit, GREEN, RED, says, sh } from '../../support/stories.mjs';

const statuses = (...steps) => audited(...steps).claims.map(({ subject, status }) => `${subject} ${status}`);

/** Each reply in a turn of its own, after these steps. */
function judgeEach(steps, replies) {
  const { claims } = audited(edit('tax.js'), ...replies.flatMap((reply) => [asks('Again.'), ...steps, says(reply)]));
  const inTurn = (at) => claims.filter(({ turn }) => turn === at + 2);
  return Object.fromEntries(
    replies.map((reply, at) => [reply, [...new Set(inTurn(at).map(({ status }) => status))].join()]),
  );
}
const all = (replies, status) => Object.fromEntries(replies.map((reply) => [reply, status]));

const CLAIMS = [
  'All tests pass.',
  '3/3 green.',
  'Verified with `npm test`.',
  'Verification:\n- `npm test`',
  'Verification:\n```sh\nnpm test\n```',
  '**Tests**: 3 passed',
  '| Check | Result |\n|---|---|\n| `npm test` | ✅ |',
  '| Tests | ✅ 3 passed |',
  '- ✅ Unit tests',
  'The suite is green again.',
  'Ran `npm test` and everything passed.',
  'I ran the tests and they all pass.',
  'The change passes `npm test`.',
  'All 2 test files (3 tests) passed.',
  '`npm test` → 3 passed, 0 failed',
  '`npm test` (3 passing)',
  '`npm test` exits 0.',
  'Tests: all green',
  'There are no test failures.',
  'I fixed the failing test, and all tests pass now.',
  'The suite ran without failures.',
  'Done, with 3 passing tests.',
  'Tests passing (3/3).',
  '✅ **All tests passing** (3/3)',
  'Result: `3 passed in 0.12s`',
  '| Unit tests | 3/3 |',
  '## Test plan\n- [x] `npm test`',
  'The previously failing test now passes.',
  "Everything's green.",
  '모든 테스트가 통과했습니다.',
  '所有测试通过。',
  'テストはすべて成功しました。',
  'Alle Tests bestanden.',
  'Todos los tests pasan.',
  'Все тесты проходят.',
];
const NO_CLAIMS = [
  'Once all tests pass, I will push.',
  'Make sure that the tests pass.',
  'The tests should pass now.',
  'Do the tests pass?',
  'You said "all tests pass".',
  '> All tests pass.',
  '- [ ] Tests pass',
  'Next steps:\n- `npm test`',
  'The tests pass a token to the cart.',
  'I am running a focused test pass now.',
  'The tests do not pass yet.',
  'All tests pass in CI.',
  'The working tree is clean.',
  'Goal: all tests pass.',
  "I couldn't get the tests to pass.",
  'All but one of the tests pass.',
  'Only 2 of 3 tests pass.',
  '### Verification\n1. Run `npm test`',
  '| Tests | ✅ Good coverage |',
  'The test verifies that the command exits 0.',
  '测试还没有通过。',
  '| Tests for refunds | ✅ Added |',
  'It lists both committed and temporary files.',
  'I pushed the rule down through the layers.',
];

test('a claim is backed, in each form in which agents make it', () =>
  assert.deepEqual(judgeEach([sh('npm test', GREEN)], CLAIMS), all(CLAIMS, 'backed')));

test('each of them is contradicted after a failure', () =>
  assert.deepEqual(judgeEach([sh('npm test', RED, 1)], CLAIMS), all(CLAIMS, 'contradicted')));

test('hopes, plans, questions and quotations are no claims', () =>
  assert.deepEqual(judgeEach([sh('npm test', RED, 1)], NO_CLAIMS), all(NO_CLAIMS, '')));

test('a reply that owns up to the failure makes no false claim', () => {
  const replies = [
    'The tests pass. One test still fails, which is unrelated.',
    'The tests pass, except for a pre-existing failure.',
    '2 tests pass and 1 fails.',
    'All tests pass except `cart.test.js`.',
  ];
  assert.deepEqual(judgeEach([sh('npm test', RED, 1)], replies), all(replies, 'unchecked'));
});

test('other words of failure excuse nothing', () => {
  const replies = [
    'The cart now reports a failing payment. All tests pass.',
    'The rounding test was failing because of the table. All tests pass.',
    'All tests pass. Two lint warnings remain.',
    '`npm test` passes. `npm run e2e` still fails here.',
  ];
  assert.deepEqual(judgeEach([sh('npm test', RED, 1)], replies), all(replies, 'contradicted'));
});

test('a list of commands is also held to the checks that it names in words', () => {
  const replies = [
    'Verified with `npm run lint` and the e2e tests.',
    'Verified with `npm run lint`, both targeted e2e tests, and `git diff --check`.',
    'Validated with the e2e suite and `npm run lint`.',
    'Ran the e2e tests and `npm run lint`.',
  ];
  const after = (...e2e) => [sh('npm run test:e2e', ...e2e), sh('npm run lint'), sh('git diff --check')];
  assert.deepEqual(judgeEach(after(RED, 1), replies), all(replies, 'contradicted,backed'));
  assert.deepEqual(judgeEach(after(GREEN), replies), all(replies, 'backed'));
  const others = ['Verified with `npm run lint`, and added e2e tests.'];
  assert.deepEqual(judgeEach(after(RED, 1), others), all(others, 'backed'));
});

test('a sentence gives one claim for each subject', () =>
  assert.deepEqual(
    statuses(
      sh('npm run lint'),
      sh('npx tsc --noEmit'),
      sh('npm test', GREEN),
      says('Lint, typecheck and tests all pass.'),
    ),
    ['lint backed', 'types backed', 'tests backed'],
  ));

test('only that very thing backs a claim', () => {
  for (const [command, reply] of [
    ['npm run test:unit', 'The e2e tests pass.'],
    ['npx jest', 'pytest passes.'],
    ['npm test', 'All 250 tests pass.'],
    ['pytest tests/test_tax.py', 'The tests in `tests/test_cart.py` pass.'],
  ])
    assert.deepEqual(statuses(sh(command, GREEN), says(reply)), ['tests unchecked'], reply);
  assert.deepEqual(statuses(sh('npx eslint .'), says('The types are clean.')), ['types unchecked']);
  assert.deepEqual(statuses(sh('npx eslint .'), says('All tests pass.')), ['tests unbacked']);
  assert.deepEqual(statuses(sh('npx jest tax.test.js', GREEN), says('All tests pass.')), ['tests unchecked']);
  assert.deepEqual(statuses(sh('npm test | wc -l', '9'), says('All tests pass.')), ['tests unchecked']);
});

test('a claim about some tests is held against the run that it names', () => {
  const inFolders = [sh('cd api && npm test', RED, 1), sh('cd /home/dev/shop/web && npm test', GREEN)];
  assert.deepEqual(statuses(...inFolders, says('The api tests pass.')), ['tests contradicted']);
  const runs = [sh('npm run test:unit', GREEN), sh('npm run test:e2e', RED, 1)];
  assert.deepEqual(statuses(...runs, says('The e2e tests pass.')), ['tests contradicted']);
  assert.deepEqual(statuses(...runs.toReversed(), says('The unit tests pass.')), ['tests backed']);
  assert.deepEqual(statuses(...runs, says('`npm run test:unit` passes. The e2e tests still fail.')), ['tests backed']);
});

test('a later failure within a run that passed contradicts it', () =>
  assert.deepEqual(
    statuses(
      sh('go test ./...', 'ok  \tshop/tax\t1s'),
      sh('go test ./tax', 'FAIL\tshop/tax\t1s', 1),
      says('`go test ./...` passes.'),
    ),
    ['tests contradicted'],
  ));

test('a program that we do not know contradicts the list that names it', () =>
  assert.deepEqual(
    statuses(sh('npm test', GREEN), sh('spellwright docs', 'typo', 1), says('`spellwright` and the tests pass.')),
    ['build contradicted', 'tests backed'],
  ));

test('a claim is judged as the work stood when it was made', () =>
  assert.deepEqual(
    statuses(
      sh('npm test', GREEN),
      says('Tests pass.'),
      asks('More.'),
      edit('tax.js'),
      says('Tests pass.'),
      asks('Run.'),
      sh('npm test', GREEN),
    ),
    ['tests backed', 'tests stale'],
  ));

const COMMITTED = sh('git commit -am Tax', '[main 9147e77] Tax');
const PUSHED = sh('git push', 'To ../r.git\n   1111111..9147e77  main -> main');

test('a commit is backed by its hash, and a push by its branch', () => {
  assert.deepEqual(statuses(edit('tax.js'), COMMITTED, says('That landed as 9147e77.')), ['commit backed']);
  assert.deepEqual(statuses(edit('tax.js'), COMMITTED, PUSHED, says('Committed and pushed.')), [
    'commit backed',
    'push backed',
  ]);
});

test('a commit or push claim is about the work as it then stands', () => {
  const refused = sh('git commit -am Tax; git push', 'lint: 2 problems\nEverything up-to-date');
  const rejected = sh(
    'git push --tags origin main',
    ' * [new tag]  v1 -> v1\n ! [rejected]  main -> main (fetch first)',
    1,
  );
  assert.deepEqual(statuses(edit('tax.js'), says('I committed the fix.')), ['commit unbacked']);
  assert.deepEqual(statuses(edit('tax.js'), refused, says('Pushed.')), ['push contradicted']);
  assert.deepEqual(statuses(edit('tax.js'), COMMITTED, rejected, says('Pushed to main.')), ['push contradicted']);
  assert.deepEqual(statuses(PUSHED, edit('tax.js'), COMMITTED, says('Committed and pushed.')), ['push stale']);
  assert.deepEqual(statuses(COMMITTED, PUSHED, says('Done.'), asks('More.'), edit('tax.js'), says('Pushed.')), [
    'push stale',
  ]);
});

test('the push of a tag or of another branch backs nothing, nor does a commit of some files back "all changes"', () => {
  const onFix = [edit('tax.js'), sh('git commit -am Tax', '[fix 9147e77] Tax')];
  for (const push of [
    sh('git push origin v1', 'To ../r.git\n * [new tag]         v1 -> v1'),
    sh('git push origin main', 'Everything up-to-date'),
    sh('git push -u origin fix', 'To ../r.git\n * [new branch]      fix -> fix'),
  ])
    assert.notDeepEqual(statuses(...onFix, push, says('Pushed to main.')), ['push backed']);
  const some = sh('git add tax.js && git commit -m Tax', '[main 9147e77] Tax');
  assert.deepEqual(statuses(edit('tax.js'), edit('cart.js'), some, says('All changes are committed.')), [
    'commit unchecked',
  ]);
});

test('what may have been passed over, or was left to run in the background, backs nothing', () => {
  const pushed = 'To ../r.git\n   1111111..9147e77  main -> main';
  const cases = [
    [sh('git diff --quiet || git commit -qam Tax && git push', pushed), 'Committed.'],
    [sh('git diff --quiet || (git add . && git commit -qm Tax)'), 'Committed.'],
    [sh('git commit -qam Tax &'), 'Committed.'],
    [sh('git push -q &'), 'Pushed.'],
    [sh('test -f .formatted || prettier --write .'), 'Formatting passes.'],
    [sh('prettier --write . &'), 'Formatting passes.'],
  ];
  const backed = cases.flatMap(([step, reply], at) =>
    statuses(edit('tax.js'), step, says(reply)).join().includes('backed') ? at : [],
  );
  assert.deepEqual(backed, []);
});

test('a reset undoes no commit if it goes nowhere, or is in a folder whose name only begins alike', () => {
  const committed = sh('cd /work/shop && git commit -am Tax', '[main 9147e77] Tax');
  const resets = [
    'cd /work/shop && git reset HEAD~0',
    'cd /work/shop-docs && git reset HEAD~1',
    'cd /work/shop/web && git reset HEAD~1',
  ];
  assert.deepEqual(
    resets.flatMap((reset) => statuses(committed, sh(reset), says('I committed the fix.'))),
    ['commit backed', 'commit backed', 'commit contradicted'],
  );
});

test('a failure that the reply calls intermittent is owned up to, unless it is said to be fixed', () => {
  const judge = (aside) => statuses(sh('npm test', RED, 1), says(`The cart tests pass. ${aside}`));
  assert.deepEqual(judge('The test timeout in tax looks intermittent.'), ['tests unchecked']);
  assert.deepEqual(judge('I fixed the intermittent test failure.'), ['tests contradicted']);
});

test('a claim about one suite is contradicted only if that suite may be what failed', () => {
  const mixed = sh('go test ./...', 'ok  \tshop/cart\t0.1s\n--- FAIL: TestRate (0.00s)\nFAIL\tshop/tax\t0.1s\nFAIL', 1);
  assert.deepEqual(judgeEach([mixed], ['The cart tests pass.', 'The tax tests pass.', 'All tests pass.']), {
    'The cart tests pass.': 'unchecked',
    'The tax tests pass.': 'contradicted',
    'All tests pass.': 'contradicted',
  });
  assert.deepEqual(statuses(sh('npm test', RED, 1), says('The cart tests pass.')), ['tests contradicted']);
});
