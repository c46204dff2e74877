import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { readJson, ROOT } from './support/home.mjs';
import { PAGES } from './support/manual.mjs';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

test('SKILL.md keeps to the Agent Skills specification, and to its size', () => {
  const skill = read('SKILL.md');
  const front = skill.split('---\n')[1];
  assert.deepEqual(front.match(/^[\w-]+/gm), [
    'name',
    'description',
    'license',
    'compatibility',
    'allowed-tools',
    'metadata',
  ]);
  assert.match(front, /^description: [^<>\n]{1,1024}$/m);
  assert.doesNotMatch(front, /^[\w-]+: .*(?:: | #)/m);
  assert.ok(front.includes(`version: "${readJson(join(ROOT, 'package.json')).version}"`));
  assert.ok(skill.length < 12_000);
});

test('links between pages lead somewhere', () => {
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, to]) => join(ROOT, dirname(page), to)),
  );
  assert.deepEqual(
    links.filter((path) => !existsSync(path)),
    [],
  );
});
