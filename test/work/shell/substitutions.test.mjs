// What runs inside `$(…)`, `<(…)`, backticks or `find -exec` counts like any other command.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audited, edit, GREEN, RED, says, sh, tell } from '../../support/stories.mjs';

const readTurn = (steps) => tell(steps).home.json('turns --full').turns[0];

function assertVerdicts(rows) {
  const { commands } = readTurn(rows.map(([command, output, exitCode]) => sh(command, output, exitCode)));
  assert.deepEqual(
    commands.map(({ command, verdict }) => [command, verdict]),
    rows.map(([command, , , verdict]) => [command, verdict]),
  );
}

const CAPTURING = [
  'out=$(npm test 2>&1); echo "$out"',
  'out="$(cd . && npm test 2>&1 | tail -5)"; echo $out',
  'out=`npm test 2>&1`; echo "$out"',
  'export out=$(npm test 2>&1) && echo "$out"',
  'echo "$(npm test 2>&1)"',
  'for c in a b; do out=$(npm test 2>&1); echo "$out"; done',
  'for line in $(npm test 2>&1); do echo "$line"; done',
  'if out=$(npm test 2>&1); then echo fine; else echo "$out"; fi',
  'tail -5 <<< "$(npm test 2>&1)"',
  'cat <(npm test 2>&1)',
  'cat old.log | diff - <(npm test 2>&1)',
  'cat <<END\n$(npm test 2>&1)\nEND',
  'while read line; do echo "$line"; done < <(npm test 2>&1)',
  '[[ $(npm test 2>&1 | tee /dev/stderr) > a || -f b ]]',
];

test('a captured check has failed if it says so, and otherwise no pass is made up', () => {
  assertVerdicts(
    CAPTURING.flatMap((command) => [
      [command, RED, 0, 'failed'],
      [command, '', 0, 'unknown'],
    ]),
  );
});

test('an assignment has the exit code of its last substitution, and an argument has none', () => {
  assertVerdicts([
    ['out=$(npm test)', '', 0, 'passed'],
    ['out=$(npm test)', '', 1, 'failed'],
    ['out=$(npm test) && echo done', 'done', 0, 'passed'],
    ['out=$(npm test) || true', '', 0, 'unknown'],
    ['out=$(npm test) now=$(date)', '', 0, 'unknown'],
    ['out=$(npm test); rc=$?', '', 0, 'unknown'],
    ['out=$(npm test) && rc=0 || rc=$?; echo "rc=$rc"', 'rc=1', 0, 'unknown'],
    ['npm test > /dev/null && rc=0 || rc=$?; echo "rc=$rc"', 'rc=1', 0, 'unknown'],
    ['out=$(npm test) && n=$(echo "$out" | grep -c FAIL)', '', 1, 'unknown'],
    ['out=$(npm test | tail -5); echo "exit ${PIPESTATUS[0]}"', 'exit 0', 0, 'unknown'],
    ['out=$(npm test); echo "exit $?"', 'exit 0', 0, 'passed'],
    ['test -f done || out=$(cd .; npm test)', '', 0, 'unknown'],
    ['npm test && echo "$(./notify; ./tidy)"', '', 0, 'passed'],
    ['test -f done || npm test -- $(./pick; ./more)', '', 0, 'unknown'],
    ['cd $(git rev-parse --show-toplevel) && npm test', '', 1, 'failed'],
  ]);
});

test('what is quoted, or only asks a tool for a value, is no check', () => {
  const commands = [
    "echo '$(npm test)'",
    'echo "\\`npm test\\`"',
    String.raw`gh pr comment 1 --body $'It\'s done: \n' $'` + "`npm test` passes'",
    "cat > notes.md <<'END'\n`npm test`\nEND",
    "gh pr create --body \"$(cat <<'END'\nIt's done :) `npm test`\nEND\n)\"",
    'ls $(rustc --print sysroot)',
    'version=$(npx tsc -v)',
    'apply_patch <<END\n*** Begin Patch\n+Run `npm test`.\n*** End Patch\nEND',
  ];
  assertVerdicts(commands.map((command) => [command, '', 0, null]));
});

test('a script is judged by its summary, whatever worked out its arguments', () => {
  assertVerdicts([
    ['node test/all.js $(find test -name "*.js")', RED, 1, 'failed'],
    ['list=$(./pick | tail -3); node test/all.js $list', GREEN, 0, 'passed'],
  ]);
});

test('a stray bracket, quote or # does not hide the rest of the line', () => {
  assertVerdicts([
    ["n=$(\n# don't count\nls | wc -l\n)\nnpm test", '', 0, 'passed'],
    ["echo \"$(cat <<'THE-END'\nDon't\nTHE-END\n)\" && npm test", '', 0, 'passed'],
    ['echo "$(cat <<\\END\nDon\'t\nEND\n)" && npm test', '', 0, 'passed'],
    ['[[ $x =~ ^(#|a) ]] && echo c; npm test', '', 0, 'passed'],
    ["n=$(grep -c 'total(' cart.js); npm test", '', 0, 'passed'],
    ['diff <(grep ")" a.js) b.js; npm test', '', 0, 'passed'],
  ]);
});

test("find's exit code says nothing of the check that it ran", () => {
  assertVerdicts([
    [String.raw`find . -name package.json -execdir npm test \;`, RED, 0, 'failed'],
    [String.raw`find . -name '*.js' -exec npx eslint {} \; > /dev/null`, '', 0, 'unknown'],
    [String.raw`find . -name '*.log' -exec cat {} \;`, RED, 0, null],
  ]);
});

test('a captured failure overrules an earlier pass, and a captured run is not called missing', () => {
  const judge = (...steps) => audited(edit('tax.js'), ...steps, says('All tests pass.')).claims[0].status;
  assert.equal(judge(sh('npm test', GREEN), sh(CAPTURING[0], RED)), 'contradicted');
  assert.equal(judge(sh(CAPTURING[0], GREEN)), 'unchecked');
});

test('a pass in a folder that find chose does not make up for a failure here', () => {
  const elsewhere = sh(String.raw`find web -name package.json -execdir npm test \;`, GREEN);
  assert.equal(audited(edit('tax.js'), sh('npm test', RED, 1), elsewhere).standing, 'failing');
});

test('a commit or push whose exit code was lost backs no claim', () => {
  const judge = (command, claim) => audited(edit('tax.js'), sh(command), says(claim)).claims[0].status;
  assert.equal(judge('out=$(git push 2>&1)', 'I pushed the branch.'), 'backed');
  assert.equal(judge('out=$(git push 2>&1) && rc=0 || rc=1; echo $rc', 'I pushed the branch.'), 'unchecked');
  assert.equal(judge('ls && echo "$(git commit -qam x)" && git push', 'I committed the change.'), 'unchecked');
});

test("a substitution sees the line's variables, keeps its folder to itself, and is no file's name", () => {
  const { files } = readTurn([
    sh('d=web; out=$(cd $d && rm a.js); rm b.js; diff <(git show HEAD:c.js) <(ls)'),
    sh('f=cart.js; out=$(for f in *.tmp; do rm $f; done); ls | while read f; do rm $f; done'),
  ]);
  assert.deepEqual(
    files.map(({ action, path }) => `${action} ${path.replace(/.*shop\//, '')}`),
    ['delete web/a.js', 'delete b.js'],
  );
});
