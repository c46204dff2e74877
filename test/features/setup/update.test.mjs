import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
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

test("a global package is updated by npm, unless the registry's is another program", async (t) => {
  const home = new Home();
  copyOfSkill(home.at('newer'));
  raiseVersion(home, 'newer');
  const manifest = readJson(home.at('newer/package.json'));
  const registry = createServer(({ url }, response) => {
    if (url.endsWith('.tgz')) return response.end(readFileSync(home.at('session-observer-99.0.0.tgz')));
    const versions = { '99.0.0': { ...manifest, dist: { tarball: `${env.npm_config_registry}/newer.tgz` } } };
    response
      .setHeader('cache-control', 'no-store')
      .end(JSON.stringify({ name: manifest.name, 'dist-tags': { latest: '99.0.0' }, versions }));
  });
  await new Promise((resolve) => registry.listen(0, '127.0.0.1', resolve));
  t.after(() => registry.close());
  const env = {
    ...home.env,
    PATH: `${home.env.PATH}:${process.env.PATH}`,
    npm_config_registry: `http://127.0.0.1:${registry.address().port}`,
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
  execFileSync('npm', ['pack', '--silent', './newer'], { cwd: home.path, env });
  const script = copyOfSkill(home.at('prefix/lib/node_modules/session-observer'));
  const update = async () => JSON.parse((await home.start('update --json', { script, env }).done).stdout);

  const { bin } = manifest;
  manifest.bin = {};
  assert.equal((await update()).code, 'CANNOT_UPDATE');
  manifest.bin = bin;
  assert.equal((await update()).updated, true);
  assert.equal(readJson(home.at('prefix/lib/node_modules/session-observer/package.json')).version, '99.0.0');
});
