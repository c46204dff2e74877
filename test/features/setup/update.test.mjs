import assert from 'node:assert/strict';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Home, readJson, ROOT } from '../../support/home.mjs';
import { commitAll, copyOfSkill } from '../../support/setup.mjs';

const { version } = readJson(join(ROOT, 'package.json'));

function raiseVersion(home, folder) {
  for (const name of ['package.json', 'SKILL.md'])
    home.write(
      `${folder}/${name}`,
      readFileSync(home.at(`${folder}/${name}`), 'utf8').replace(`"${version}"`, '"99.0.0"'),
    );
}

test("version is the package's", () => {
  const home = new Home();
  assert.equal(home.run('version').stdout, `${version}\n`);
  assert.equal(home.shell(`node "${ROOT}/scripts/session-observer.mjs" --version`).stdout, `${version}\n`);
});

test("a clone is updated by git, and never over the user's edits", () => {
  const home = new Home();
  copyOfSkill(home.at('origin'));
  commitAll(home, home.at('origin'));
  home.shell('git clone -q origin clone');
  const script = home.at('clone/scripts/session-observer.mjs');
  assert.match(home.run('update', { script }).stdout, /up to date/);
  raiseVersion(home, 'origin');
  commitAll(home, home.at('origin'));
  assert.deepEqual(home.json('update --check', { script }), {
    schemaVersion: 1,
    method: 'git',
    version,
    latest: '99.0.0',
    available: true,
    updated: false,
  });
  home.append('clone/SKILL.md', 'Mine.');
  assert.match(home.json('update', { script, exit: 1 }).message, /local changes/);
  home.shell('git -C clone checkout .');
  assert.equal(home.json('update', { script }).updated, true);
  assert.equal(readJson(home.at('clone/package.json')).version, '99.0.0');
});

test('a plain copy says how it is updated', () => {
  const home = new Home();
  assert.match(home.json('update', { script: copyOfSkill(home.at('copy')), exit: 1 }).hint, /npx skills update/);
});

test('npm updates only from the source that the project names, and never by our bare name', () => {
  const home = new Home();
  const env = { ...home.env, PATH: `${home.at('bin')}:${home.env.PATH}` };
  const fakeNpm = home.write('bin/npm', `#!/bin/sh\necho "$@" >> ${home.at('asked')}\necho '{"version":"99.0.0"}'\n`);
  chmodSync(fakeNpm, 0o755);
  const script = copyOfSkill(home.at('lib/node_modules/session-observer'));
  const dependOn = (spec) =>
    home.write('lib/package.json', JSON.stringify({ dependencies: { 'session-observer': spec } }));
  assert.match(home.json('update', { script, env, exit: 1 }).hint, /npm install --global <the newer tarball/);
  for (const spec of ['^2.0.0', 'latest', 'npm:session-observer@2']) {
    dependOn(spec);
    assert.equal(home.json('update', { script, env, exit: 1 }).code, 'CANNOT_UPDATE');
  }
  const url = 'git+https://git.example.test/session-observer.git';
  dependOn(url);
  assert.equal(home.json('update', { script, env }).updated, true);
  assert.equal(readFileSync(home.at('asked'), 'utf8'), `view --json -- ${url}\ninstall -- ${url}\n`);
});
