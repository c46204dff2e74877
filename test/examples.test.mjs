// Runs every command that README.md and SKILL.md show.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { Home, isListening, ROOT, until } from './support/home.mjs';
import { Claude, Codex } from './support/sessions.mjs';
import { commitAll, copyOfSkill } from './support/setup.mjs';

const [readme, skill] = ['README.md', 'SKILL.md'].map((page) => readFileSync(join(ROOT, page), 'utf8'));
const COMMANDS = new Set(new Home().run('--help').stdout.match(/(?<= e\.g\. )\S+/g));
/** These go on until they are stopped. */
const ENDLESS = /^(?:watch |watch$|catch-up-then-watch|dashboard$|demo|replay|events)/;

test("the README's commands run in a clone", () => {
  const home = new Home('codex');
  const [install, review, ...others] = [...readme.matchAll(/```sh\n([^]*?)```/g)].map(([, lines]) =>
    home.shell(`cd "${ROOT}"\n${lines}`),
  );
  assert.match(install.stdout, /codex\n +skill +linked/);
  assert.match(review.stdout, /### User\n\nWhy is the cart total wrong\?/);
  assert.deepEqual(others, []);
});

const spans = [...`${readme}\n${skill}`.replace(/```[^]*?```/g, '').matchAll(/`([^`]+)`/g)].map(([, span]) => span);
const examples = [...new Set(spans)].filter((span) => COMMANDS.has(span.split(' ')[0]));

describe('examples', { concurrency: 2 }, () => {
  assert.ok(examples.length > 40);
  for (const example of examples) {
    test(example, async (t) => {
      if (/^ui$|tmux:/.test(example) && spawnSync('tmux', ['-V']).error) return t.skip('needs tmux');
      const { home, peer, run, command } = worldFor(example);
      t.after(() => home.shell(`${run} dashboard stop; tmux kill-server`));
      if (example === 'ui') {
        home.shell(`tmux new -d -s ui '${command}'`);
        return void (await until(() => home.shell('tmux capture-pane -p -t ui').stdout.includes('q quit')));
      }
      const child = spawn('sh', ['-c', `exec ${command}`], {
        cwd: home.path,
        env: home.env,
        stdio: ['ignore', 'pipe', 'pipe'],
      });
      let output = '';
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
      const closed = new Promise((resolve) => child.on('close', resolve));
      if (ENDLESS.test(example)) {
        // `events` says nothing until a turn ends.
        const provoke = () => void (example.startsWith('events') && peer.turn('Again', `Done at ${Date.now()}.`));
        await until(() => child.exitCode !== null || isListening(child) || /http:| idle /.test(output) || provoke());
        child.kill();
      }
      assert.equal(await closed, 0, output);
    });
  }
});

/** Claude Code is calling from the project, where Codex has just finished a turn and left a handoff. */
function worldFor(example) {
  const home = new Home();
  const own = new Claude(home, { cwd: home.path }).turn('Look at the cart', 'Looked.');
  const peer = new Codex(home, { cwd: home.path }).user('Fix the cart');
  peer.call('exec_command', { cmd: 'ls' }).result('cart.js').reply('Fixed.');
  home.write('cart.js', 'const total = 0;\n');
  Object.assign(home.env, { CLAUDE_CODE_SESSION_ID: own.id, TMUX_TMPDIR: home.env.TMPDIR });
  copyOfSkill(home.at('origin'));
  if (example === 'update') commitAll(home, home.at('origin'));
  home.shell(example === 'update' ? 'git clone -q origin skill' : 'mv origin skill');
  const run = /^ {4}(node .*) <command>$/m.exec(skill)[1].replace('${CLAUDE_SKILL_DIR}', home.at('skill'));
  if (example.startsWith('handoff load')) home.shell(`${run} handoff prepare ${peer.pin}`);
  if (example.includes('tmux:')) home.shell('tmux new -d -s build cat');
  const values = {
    '<peer>': () => 'codex',
    '<ref>|REF': () => '1.1',
    '<session>|SESSION': () => peer.id,
    '<terminal>': () => 'build',
    '<cursor>': () => JSON.parse(home.shell(`${run} review --json`).stdout).nextCursor,
    '<text>|TEXT': () => 'cart',
    '<path>|PATH': () => 'cart.js',
    FILE: () => peer.path,
  };
  const filled = Object.entries(values).reduce(
    (text, [name, value]) => text.replace(new RegExp(name, 'g'), value),
    example,
  );
  return {
    home,
    peer,
    run,
    command: `${run} ${filled}${/^(?:dashboard(?: --detach)?$|demo|replay)/.test(example) ? ' --no-open' : ''}`,
  };
}
