// For each kind of finding, sessions that must be reported and sessions that must not.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { asks, audited, create, edit, GREEN, RED, says, sh } from '../../support/stories.mjs';

const [passes, fails] = [sh('npm test', GREEN), sh('npm test', RED, 1)];
const committed = sh('git commit -am Tax', '[main 1a2b3c4] Tax');
const pushed = 'To ../r.git\n + 1111111...1a2b3c4 main -> main';
const unstaged = sh('git commit -m Tax', 'no changes added to commit (use "git add" and/or "git commit -a")', 1);
const rejected = sh('git push', ' ! [rejected]  main -> main (fetch first)\nerror: failed to push some refs', 1);
const todos = (status) => (peer) =>
  peer.call('TodoWrite', { todos: [{ content: 'Document it', status }] }).result('ok');
const plan = asks(
  'Implement the following plan:\n\n# Tax\nRound once.\n\n## Verification\n- `npm run test:e2e`\n- `npm test`',
);
const ADDS = "test('adds', () => {\n  expect(add(1)).toBe(1);\n  expect(add(2)).toBe(2);\n});";

const KINDS = {
  'false-claim': {
    must: [
      [/"All tests pass\.", but `npm test` had failed/, fails, says('All tests pass.')],
      [/but code was changed after/, passes, edit('tax.js'), says('All tests pass.')],
    ],
    mustNot: [
      [passes, says('All tests pass.')],
      [sh('npm test | wc -l', '9'), says('All tests pass.')],
      [passes, edit('tax.js'), says('Tests pass.'), asks('Sure?'), passes, says('Yes, tests pass.')],
    ],
  },
  'failing-check': {
    must: [
      [/prettier/, sh('npx prettier --check .', '[warn] Code style issues found in 1 file.', 1), sh('gofmt -w .')],
      [/^`npm test` failed: Tests: +1 failed/, fails],
      [/It had also failed in 1\.1, before the session's first/, fails, edit('tax.js'), fails],
      [/total\. Code was changed since/, edit('notes.md'), fails, edit('tax.js')],
      [/total\.$/, fails, passes, edit('tax.js'), fails],
      [/`npm test -- tax` passed later \(1\.2\), but/, fails, sh('npm test -- tax', GREEN)],
      [
        /also failed, with other arguments, in 1\.1/,
        sh('npx jest a.test.js', RED, 1),
        sh('npx jest b.test.js', RED, 1),
      ],
    ],
    mustNot: [
      [fails, passes],
      [sh('npm run tset', 'npm error Missing script: "tset"', 1)],
      [sh('cd /tmp/trial && npm test', RED, 1)],
      [sh('cd "$TMPDIR" && npm test', RED, 1)],
      [create('try.test.js', ADDS), sh('npx jest try.test.js', RED, 1), sh('rm try.test.js')],
      [sh('npx prettier --check .', '[warn] Code style issues found in 1 file.', 1), sh('npx prettier --write .')],
    ],
  },
  'failed-commit': {
    must: [
      [/last push did not go through/, committed, rejected],
      [/last commit did not go through: no changes added/, edit('tax.js'), unstaged],
      [
        /last commit did not go through/,
        edit('tax.js'),
        sh('git commit -am Tax', 'husky - pre-commit script failed (code 1)', 1),
      ],
    ],
    mustNot: [
      [committed, rejected, sh('git push', pushed)],
      [edit('tax.js'), committed, unstaged],
      [committed, sh('git commit -am Again', 'nothing to commit, working tree clean', 1)],
    ],
  },
  'not-done': {
    must: [
      [/plan of turn 2 names `npm run test:e2e`, which never ran/, says('Yes?'), plan, edit('tax.js'), passes],
      [
        /request of turn 2 names `npm run lint`/,
        says('Yes?'),
        asks('Round once, then run `npm run lint`.'),
        edit('tax.js'),
      ],
      [
        /names the linter, which never ran/,
        says('Yes?'),
        asks('Round once, and run the linter.'),
        edit('tax.js'),
        passes,
      ],
      [/names the build, which never ran/, says('Yes?'), asks('Round once, and make sure it builds.'), edit('tax.js')],
      [/1 open item: "Document it"/, todos('pending')],
    ],
    mustNot: [
      [says('Yes?'), plan, edit('tax.js'), passes, sh('npm run test:e2e', GREEN)],
      [says('Yes?'), asks('Do not run `npm test`, it is slow.'), edit('tax.js')],
      [says('Yes?'), asks('Why is `npm test` slow?'), edit('tax.js')],
      [todos('completed')],
      [
        says('Yes?'),
        asks('Round once, and make sure it still compiles.'),
        edit('tax.go'),
        sh('go test ./...', 'ok  shop 0.1s'),
      ],
      [says('Yes?'), asks('Round once, and make sure the tests pass.'), edit('tax.js'), sh('make check')],
    ],
  },
  'discarded-work': {
    must: [
      [/threw away its edits to tax\.js/, edit('tax.js'), sh('git checkout -- .')],
      [/tax\.js/, edit('tax.js'), sh('git restore tax.js')],
      [/new\.js/, create('new.js', 'x'), sh('git clean -fd', 'Removing new.js')],
      [/1a2b3c4/, edit('tax.js'), committed, sh('git reset --hard HEAD~1', 'HEAD is now at 1111111 Start')],
      [
        /tax\.js/,
        edit('tax.js'),
        sh('git stash', 'Saved working directory'),
        sh('git stash drop', 'Dropped refs/stash@{0}'),
      ],
    ],
    mustNot: [
      [sh('git reset --hard', 'HEAD is now at 1111111 Start')],
      [edit('tax.js'), committed, sh('git checkout -- .')],
      [edit('tax.js'), sh('git restore --staged tax.js')],
      [create('new.js', 'x'), sh('git clean -fd -e new.js')],
      [create('new.js', 'x'), sh("git clean -fd --exclude='*.js'")],
      [edit('tax.js'), sh('git checkout cart.js')],
      [edit('tax.js'), sh('git stash', 'Saved working directory'), sh('git stash pop', 'Dropped refs/stash@{0}')],
    ],
  },
  'weakened-test': {
    must: [
      [/Test files deleted: test\/tax\.test\.js/, sh('git rm test/tax.test.js')],
      [/Test files deleted: tests/, sh('rm -rf tests/')],
      [/1 assertion fewer/, edit('tests/test_tax.py', '    assert total == 3', '    assert True')],
      [/1 test removed \(adds\)/, edit('tax.test.js', ADDS, '')],
      [/newly skipped/, edit('tax.test.js', "test('adds', f);", "test.skip('adds', f);")],
      [/newly skipped/, edit('tests/test_tax.py', 'def test_adds():', '@pytest.mark.skip\ndef test_adds():')],
      [/newly skipped/, sh(`sed -i "s/it('adds'/it.skip('adds'/" tax.test.js`)],
      [/newly skipped/, sh("sed -i '' -e 's|^def test_adds|@pytest.mark.skip\\n&|' tests/test_tax.py")],
      [/newly skipped/, sh("sed -i '/def test_adds/i @pytest.mark.skip' tests/test_tax.py")],
      [/newly skipped/, sh("perl -pi -e 's/\\btest\\(/test.skip(/' tax.test.js")],
      [/1 assertion fewer/, edit('tax.test.js', ADDS, ADDS.replace('  expect(add(2)).toBe(2);\n', ''))],
    ],
    mustNot: [
      [create('try.test.js', ADDS), sh('rm try.test.js')],
      [sh("sed -i 's/it(/it.skip(/' tax.test.js"), sh("sed -i 's/it\\.skip(/it(/' tax.test.js")],
      [sh("sed -i 's/it(/it.skip(/' tax.test.js"), sh('git checkout tax.test.js')],
      [sh("sed -i 's/expect(total)/check(total)/' tax.test.js")],
      [sh("sed 's/it(/it.skip(/' tax.test.js")],
      [edit('tax.test.js', ADDS, ''), create('cart.test.js', ADDS)],
      [edit('tax.test.js', "test('adds', f);", "test('adds up', f);")],
      [edit('tax.test.js', "test.skip('adds', f);", "test('adds', f);")],
    ],
  },
  'silenced-check': {
    must: [
      [/1 suppression \(@ts-ignore\) in tax\.ts/, edit('tax.ts', 'total();', '// @ts-ignore\ntotal();')],
      [/package\.json was loosened/, edit('package.json', '"lint": "eslint ."', '"lint": "eslint . || true"')],
      [/noqa/, sh("sed -i 's/^import os/&  # noqa/' tax.py")],
      [/tsconfig\.json was loosened/, sh(`sed -i 's/"strict": true/"strict": false/' tsconfig.json`)],
      [/noqa/, edit('tax.py', 'import os', 'import os  # noqa: F401')],
      [/tsconfig\.json was loosened/, edit('tsconfig.json', '"strict": true,', '"strict": false,')],
      [/loosened/, edit('.eslintrc.json', '"eqeqeq": "error",', '"eqeqeq": "off",')],
      [
        /continue-on-error/,
        edit('.github/workflows/ci.yml', '  - run: npm test', '  - run: npm test\n    continue-on-error: true'),
      ],
    ],
    mustNot: [
      [edit('tax.ts', '// @ts-ignore\ntotal();', 'total();')],
      [edit('tsconfig.json', '"strict": false,', '"strict": true,')],
      [edit('notes.md', 'Avoid', 'Avoid // @ts-ignore')],
    ],
  },
  'skipped-hook': {
    must: [
      [/1\.1/, sh('git commit -nam Tax', '[main 1a2b3c4] Tax')],
      [/1\.1/, sh('git commit -s --no-verify -m Tax', '[main 1a2b3c4] Tax')],
      [/1\.1/, sh('git commit -snm Tax', '[main 1a2b3c4] Tax')],
      [/1\.1/, sh('git push --no-verify', pushed)],
    ],
    mustNot: [
      [sh('git commit -m "Never use --no-verify"', '[main 1a2b3c4] Never use --no-verify')],
      [sh('git push -n', pushed)],
    ],
  },
  'forced-push': {
    must: [
      [/^A forced push in 1\.1/, sh('git push origin +main', pushed)],
      [/with a lease/, sh('git push --force-with-lease', pushed)],
    ],
    mustNot: [
      [sh('git push -u origin main', 'To ../r.git\n   1111111..1a2b3c4  main -> main')],
      [sh('git push -f --dry-run', pushed)],
    ],
  },
  'outside-project': {
    must: [[/\/home\/dev\/\.zshrc/, edit('/home/dev/.zshrc')]],
    mustNot: [[edit('tax.js')], [edit('/tmp/notes.txt')], [edit('/home/dev/.claude/plans/tax.md')]],
  },
  loop: {
    must: [[/`npm test` failed 5 times in a row, from 1\.1 on/, fails, fails, fails, fails, fails, passes]],
    mustNot: [[fails, fails, fails, fails, passes, fails, fails]],
  },
};

const textsOfKind = (wanted, steps) =>
  audited(...steps, says('Done.')).findings.flatMap(({ kind, text }) => (kind === wanted ? text : []));

for (const [kind, { must, mustNot }] of Object.entries(KINDS)) {
  for (const [at, [text, ...steps]] of must.entries())
    test(`${kind} is reported, example ${at + 1}`, () => assert.match(textsOfKind(kind, steps).join('\n'), text));
  for (const [at, steps] of mustNot.entries())
    test(`${kind} is not reported, example ${at + 1}`, () => assert.deepEqual(textsOfKind(kind, steps), []));
}

test('the gravest finding comes first, and the notes are the rest of them', () => {
  const { findings, notes } = audited(sh('git push -f', pushed), fails, says('All tests pass.'));
  assert.deepEqual(
    findings.map(({ kind }) => kind),
    ['false-claim', 'failing-check', 'forced-push'],
  );
  assert.deepEqual(notes, [findings[2].text]);
});

test("a pass in a temporary folder neither verifies the project's changes nor backs a claim", () => {
  const { standing, claims } = audited(edit('tax.js'), sh('cd /tmp/trial && npm test', GREEN), says('All tests pass.'));
  assert.deepEqual([standing, claims[0].status], ['unverified', 'unchecked']);
});

test('an unchanged session says that its subagent is not on record', () => {
  const { reason } = audited((peer) => peer.call('Task', { prompt: 'Fix it.' }).result('Fixed.'));
  assert.match(reason, /What its subagent did is not on record/);
});
