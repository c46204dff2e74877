import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { Home } from '../../support/home.mjs';

const read = (home, path) => readFileSync(home.at(path), 'utf8');

const USERS_OWN = {
  '.claude/settings.json': '{\n  "statusLine": { "type": "command", "command": "my-line" },\n  "model": "opus"\n}\n',
  '.claude/skills/session-observer/SKILL.md': 'Another skill.\n',
  '.claude/agents/session-scout.md': 'My scout.\n',
  '.codex/config.toml': '[mcp_servers.session-observer]\ncommand = "mine"\n\n[features]\nx = true\n',
  '.config/goose/config.yaml': 'extensions:\n  session-observer:\n    cmd: mine\n  dev:\n    cmd: dev\n',
};

function forced() {
  const home = new Home();
  for (const [path, text] of Object.entries(USERS_OWN)) home.write(path, text);
  home.json('install --statusline --mcp --force');
  for (const [path, text] of Object.entries(USERS_OWN)) assert.notEqual(read(home, path), text);
  return home;
}

test('uninstall puts back what --force replaced', () => {
  const home = forced();
  home.json('uninstall');
  for (const [path, text] of Object.entries(USERS_OWN)) assert.equal(read(home, path), text);
});

test('what the user has changed since stays', () => {
  const home = forced();
  home.write('.claude/settings.json', read(home, '.claude/settings.json').replace('opus', 'haiku'));
  home.json('install --hooks');
  home.json('uninstall');
  const { model, statusLine, hooks } = JSON.parse(read(home, '.claude/settings.json'));
  assert.deepEqual([model, statusLine.command, hooks], ['haiku', 'my-line', undefined]);
});

test('a YAML block text is not split', () => {
  for (const block of ['|\n      text\n      # part of it\n', '>+\n      text\n\n\n']) {
    const home = new Home();
    const before = `extensions:\n  dev:\n    description: ${block}x: 1\n`;
    home.write('.config/goose/config.yaml', before);
    home.json('install --for goose --mcp');
    assert.ok(read(home, '.config/goose/config.yaml').includes(`${block}  session-observer:`));
    home.json('uninstall');
    assert.equal(read(home, '.config/goose/config.yaml'), before);
  }
});

test('an install that fails while writing leaves no backup', () => {
  const home = new Home();
  home.write('.claude/skills/other/SKILL.md', '');
  symlinkSync(home.write('real.json', '{"a":1}'), home.at('.claude.json'));
  home.write('real.json.session-observer.tmp/in-the-way', '');
  const { steps } = home.json('install --for claude-code --mcp', { exit: 1 });
  assert.equal(steps.find(({ part }) => part === 'mcp').action, 'refused');
  assert.deepEqual(
    readdirSync(home.path).filter((name) => name.includes('backup')),
    [],
  );
});
