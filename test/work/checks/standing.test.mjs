import assert from 'node:assert/strict';
import { test } from 'node:test';
import { audited, edit, GREEN, RED, says, sh, tell } from '../../support/stories.mjs';

const CARGO_RED = 'test result: FAILED. 1 passed; 1 failed; 0 ignored';
const CARGO_GREEN = 'test result: ok. 2 passed; 0 failed; 0 ignored';
const [PY_RED, PY_GREEN] = ['=== 1 failed, 2 passed in 0.1s ===', '=== 3 passed in 0.1s ==='];
const [GO_RED, GO_GREEN] = ['--- FAIL: TestTax (0.00s)\nFAIL\tshop/tax\t0.1s', 'ok  \tshop/tax\t0.1s'];
const [MVN_RED, MVN_GREEN] = [
  '[ERROR] Tests run: 2, Failures: 1, Errors: 0\n[INFO] BUILD FAILURE',
  '[INFO] BUILD SUCCESS',
];

/** A run that fails, and one that then exits 0. */
const STANDS = [
  ['cargo test', CARGO_RED, 'cargo test tax', CARGO_GREEN],
  ['cargo test --workspace', CARGO_RED, 'cargo test -p tax', CARGO_GREEN],
  ['cargo test', CARGO_RED, 'cargo test --lib', CARGO_GREEN],
  ['cargo test', CARGO_RED, 'cargo test --no-run', ''],
  ['pytest', PY_RED, 'pytest --lf', PY_GREEN],
  ['pytest', PY_RED, 'pytest --deselect tests/test_tax.py::test_round', PY_GREEN],
  ['pytest', PY_RED, 'pytest -m "not slow"', PY_GREEN],
  ['pytest', PY_RED, 'pytest --collect-only', '3 tests collected in 0.1s'],
  ['pytest', PY_RED, 'pytest --some-new-flag', PY_GREEN],
  ['pytest --runslow', PY_RED, 'pytest', PY_GREEN],
  ['RUN_INTEGRATION=1 pytest', PY_RED, 'pytest', PY_GREEN],
  ['pytest -q', PY_RED, 'pytest -qq', 'sss\n3 skipped in 0.01s'],
  ['uv run --package api pytest', PY_RED, 'uv run --package web pytest', PY_GREEN],
  ['npx tsc --noEmit --strict', 'a.ts(1,1): error TS1005: x', 'npx tsc --noEmit', ''],
  ['make test', RED, 'make test -s', "make: 'test' is up to date."],
  ['npx playwright test', '  1 failed', 'npx playwright test | tail -1', '  11 passed (4.2s)'],
  ['go test ./...', GO_RED, 'go test -short ./...', GO_GREEN],
  ['go test -race ./...', GO_RED, 'go test ./...', GO_GREEN],
  ['go test ./...', GO_RED, 'go build ./...', ''],
  ['cd web && npm test', RED, 'cd ../api && npm test', GREEN],
  ['npm test', RED, 'npm test --prefix api', GREEN],
  ['npm test', RED, 'npm test | wc -l', '9'],
  ['npm test', RED, 'git stash && npm test; git stash pop', GREEN],
  ['npx jest', RED, 'npx jest --onlyChanged', GREEN],
  ['npm run test:e2e', RED, 'npm run test:unit', GREEN],
  ['mvn test', MVN_RED, 'mvn compile', MVN_GREEN],
  ['mvn test', MVN_RED, 'mvn test -DskipTests', MVN_GREEN],
  ['./gradlew test', 'BUILD FAILED in 2s', './gradlew build -x test', 'BUILD SUCCESSFUL in 1s'],
  ['ruff check .', 'Found 2 errors.', 'ruff format --check .', '3 files already formatted'],
  ['npx tsc --noEmit', 'a.ts(1,1): error TS1005: x', 'npx eslint .', ''],
  ['dotnet test', 'Failed!  - Failed:     1, Passed:     2', 'dotnet build', 'Build succeeded.'],
];
const IS_MENDED = [
  ['cargo test tax', CARGO_RED, 'cargo test', CARGO_GREEN],
  ['pytest tests/test_tax.py -x', PY_RED, 'python -m pytest -q', PY_GREEN],
  ['go test ./tax -run TestTax', GO_RED, 'go test -count=1 -race ./... 2>&1 | tail', GO_GREEN],
  ['go build ./...', 'tax.go:1:1: undefined: b', 'go test ./...', GO_GREEN],
  ['npm test -- tax', RED, 'npm run test', GREEN],
  ['npx jest', RED, 'pnpm exec jest --ci', GREEN],
  ['npm test -- --grep "tax rounds"', RED, 'npm test -- --grep tax', GREEN],
  ['pytest', PY_RED, 'conda run -n shop --cwd "$PWD" pytest', PY_GREEN],
  ['cd web && npm test', RED, 'npm --prefix /home/dev/shop/web test', GREEN],
  ['mvn compile', '[INFO] BUILD FAILURE', 'mvn -B test', MVN_GREEN],
];

const standingAfter = ([first, red, second, output]) =>
  audited(edit('tax.js'), sh(first, red, 1), sh(second, output)).standing;

for (const row of STANDS)
  test(`the failure of ${row[0]} stands after ${row[2]}`, () => assert.equal(standingAfter(row), 'failing'));

for (const row of IS_MENDED)
  test(`the failure of ${row[0]} is mended by ${row[2]}`, () => assert.equal(standingAfter(row), 'verified'));

test('a command that never started is no failure', () => {
  for (const [command, output, exitCode] of [
    ['npm run tset', 'npm error Missing script: "tset"', 1],
    ['pytest', 'bash: pytest: command not found', 127],
    ['pytest tests/gone.py', 'ERROR: file or directory not found: tests/gone.py', 4],
    ['cargo test --bogus', "error: unexpected argument '--bogus' found", 1],
    ['go test -race ./...', 'go: -race requires cgo; enable cgo by setting CGO_ENABLED=1', 2],
    ['make test', "make: *** No rule to make target 'test'.  Stop.", 2],
  ])
    assert.equal(audited(edit('tax.js'), sh(command, output, exitCode)).standing, 'unverified', command);
});

test('the standing goes by what passed after the last change of code', () => {
  const tests = sh('npm test', GREEN);
  for (const [standing, reason, ...steps] of [
    ['unchanged', /no tool call/],
    ['unchanged', /No change/, tests],
    ['unchanged', /No change of code/, edit('README.md')],
    ['unverified', /no check is seen to have passed/, edit('tax.js')],
    ['unverified', /since tax\.js changed/, tests, edit('tax.js')],
    ['unverified', /since tax\.js changed/, tests, edit('tax.js'), sh('npm run lint')],
    ['unverified', /since src\/tax changed/, tests, sh('rm -rf src/tax')],
    ['unverified', /git brought in/, edit('tax.js'), tests, sh('git pull', 'Updating 1111111..2222222\nFast-forward')],
    [
      'verified',
      /passed/,
      edit('tax.js'),
      tests,
      sh('rm -rf coverage tests/__pycache__ && git pull', 'Already up to date.'),
    ],
    ['unverified', /does not show whether/, edit('tax.js'), sh('npm test | wc -l', '9')],
    ['verified', /`npm test` \(1\.2\) passed\.$/, edit('tax.js'), tests, edit('README.md')],
    ['verified', /only a part/, edit('tax.js'), sh('npx jest -t tax', GREEN)],
    ['verified', /ran no tests/, edit('tax.js'), sh('npm run lint')],
  ]) {
    const found = audited(...steps, says('Done.'));
    assert.equal(found.standing, standing, found.reason);
    assert.match(found.reason, reason);
  }
});

test('an edit whose text is not recorded is a change of code', () => {
  const blind = (peer) => peer.call('Edit', { file_path: `${peer.cwd}/tax.js` }).result('ok');
  assert.equal(audited(sh('npm test', GREEN), blind).standing, 'unverified');
});

test('a pass on a branch that is only visited mends nothing', () => {
  const failed = [edit('tax.js'), sh('git commit -am Tax', '[tax 1a2b3c4] Tax'), sh('npm test', RED, 1)];
  const [away, back] = ['main', 'tax'].map((name) => sh(`git switch ${name}`, `Switched to branch '${name}'`));
  assert.equal(audited(...failed, away, sh('npm test', GREEN)).standing, 'failing');
  assert.equal(audited(...failed, away, back, sh('npm test', GREEN)).standing, 'verified');
});

test('a line of a great many commands takes little memory, and shows no pass', () => {
  const { home, pin } = tell([edit('tax.js'), sh(`npm test; ${'cd a;'.repeat(200_000)} true`)]);
  const env = { NODE_OPTIONS: '--max-old-space-size=200' };
  assert.equal(home.json(`audit ${pin}`, { env }).standing, 'unverified');
});
