// Drives `ui` in a tmux server of its own.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Home, SCRIPT, until } from '../../support/home.mjs';
import { Claude, Codex } from '../../support/sessions.mjs';

const skip = spawnSync('tmux', ['-V']).status !== 0 && 'needs tmux';

async function opened(context, home, columns, rows) {
  const env = { ...home.env, LC_ALL: 'C.UTF-8', SHELL: '/bin/sh' };
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-S', home.at('tmux'), '-f', '/dev/null', ...args.map(String)], {
      env,
      encoding: 'utf8',
    });
  const script = `echo BEFORE; stty -g >before; sh -c 'echo $$ >pid; exec node "$0" ui' '${SCRIPT}'; stty -g >after; echo EXITED; read line`;
  tmux('new', '-d', '-x', columns, '-y', rows, '-c', home.path, script);
  context.after(() => tmux('kill-server'));
  const screen = () => tmux('capture-pane', '-p');
  const ui = {
    tmux,
    screen,
    see: (pattern) => until(() => pattern.test(screen()), String(pattern)),
    press: (key, pattern) => (tmux('send-keys', key), ui.see(pattern)),
    async isRestored() {
      await ui.see(/BEFORE\n[^]*EXITED/);
      assert.equal(tmux('display', '-p', '#{alternate_on} #{cursor_flag} #{wrap_flag}').trim(), '0 1 1');
      assert.equal(readFileSync(home.at('after'), 'utf8'), readFileSync(home.at('before'), 'utf8'));
    },
  };
  await ui.see(/q quit/);
  return ui;
}

for (const [columns, rows] of [
  [80, 24],
  [200, 50],
]) {
  test(`${columns}x${rows}: ui lists, opens, updates, resizes and leaves`, { skip }, async (context) => {
    const home = new Home();
    const wide = new Codex(home, { cwd: '/home/dev/商店🙂', secondsAgo: 60 }).turn(
      '値段は?',
      '税込みです。'.repeat(40),
    );
    const peer = new Claude(home).turn('Add tax.', 'Tax is \x1b[2Jadded.');
    const ui = await opened(context, home, columns, rows);
    const lines = ui.screen().split('\n');
    assert.match(lines[0], /0 waiting · 0 busy · 2 idle/);
    assert.match(lines[rows - 1], /q quit/);
    const cellsBefore = (pattern) =>
      lines[lines.findIndex((line) => pattern.test(line))].split(pattern)[0].replace(/[商店🙂値段は]/gu, '..').length;
    assert.equal(cellsBefore(/税込み/), cellsBefore(/Tax is/));

    await ui.press('j', /> \w+ +Add tax/);
    await ui.press('Enter', /Task +Add tax\./);
    for (const mode of ['brief', 'timeline', 'raw', 'summary', 'cost'])
      await ui.press('m', new RegExp(`\\[${mode}\\]`));
    await ui.press('Escape', /Enter open/);
    wide.user('次は?');
    await ui.see(/1 busy · 1 idle[^]*次は\?[^]*> \w+ +Add tax/);
    peer.turn('More.', 'Live reply.');
    await ui.see(/Live reply\./);

    ui.tmux('resize-window', '-x', 60, '-y', 12);
    await until(() => /1 busy/.test(ui.screen()) && /q quit/.test(ui.screen().split('\n')[11]));
    ui.tmux('send-keys', 'q');
    await ui.isRestored();
  });
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  test(`the terminal is restored after ${signal}`, { skip }, async (context) => {
    const home = new Home();
    const ui = await opened(context, home, 80, 24);
    process.kill(Number(readFileSync(home.at('pid'), 'utf8')), signal);
    await ui.isRestored();
  });
}

test('without a terminal, ui points to list', () => {
  const { status, stderr } = new Home().run('ui');
  assert.equal(status, 1);
  assert.match(stderr, /needs a terminal[^]*session-observer\.mjs list/);
});
