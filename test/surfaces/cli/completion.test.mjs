import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { Home } from '../../support/home.mjs';

const CASES = [
  ['catch-up-', ['catch-up-then-watch']],
  ['handoff l', ['list', 'load']],
  ['handoff prepare --next', ['--next-task']],
  ['review api --runtime co', ['codex', 'copilot-cli']],
  ['show --mode br', ['brief']],
  ['completion z', ['zsh']],
];

/** Each has the shell complete $LINE. In zsh, only the built-in that offers the words is replaced. */
const DRIVERS = {
  bash: 'source ./script; COMP_WORDS=($LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); $(complete -p session-observer | cut -d" " -f5); printf "%s\\n" "${COMPREPLY[@]}"',
  zsh: 'autoload compinit; compinit -uD; source ./script; words=(${=LINE}); CURRENT=$#words; compadd() { print -l -- ${(M)@:#$words[-1]*} }; $_comps[session-observer]',
  fish: 'source script; complete -C "$LINE"',
};

for (const [shell, driver] of Object.entries(DRIVERS)) {
  const skip = spawnSync(shell, ['--version']).error && `needs ${shell}`;
  test(`${shell} completes commands, operations, flags and values`, { skip }, () => {
    const home = new Home();
    home.write('script', home.run(['completion', shell]).stdout);
    for (const [typed, expected] of CASES) {
      const env = { ...home.env, LINE: `session-observer ${typed}` };
      const { stdout, stderr } = spawnSync(shell, ['-c', driver], { env, cwd: home.path, encoding: 'utf8' });
      assert.deepEqual([stdout.trim().split('\n').sort(), stderr], [expected, ''], typed);
    }
  });
}

test('an unknown shell is refused', () => {
  assert.match(new Home().json('completion csh', { exit: 1 }).hint, /bash, zsh, fish/);
});
