// Installs by each route of references/install.md, as it is worded there, and runs a review from the result.
// Every installer runs offline, on a repository of the test's own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { Home, readJson, ROOT } from '../../support/home.mjs';
import { CLIENTS, installed } from '../../support/packages.mjs';
import { commitAll } from '../../support/setup.mjs';

const manual = readFileSync(join(ROOT, 'references/install.md'), 'utf8');
const route = (heading) => /```sh\n([^]*?)```/.exec(manual.split(`### ${heading}\n`)[1])[1];

const source = new Home();
const REPO = source.at('session-observer');
const tracked = execFileSync('git', ['ls-files', '-co', '--exclude-standard', '-z'], { cwd: ROOT, encoding: 'utf8' });
for (const name of tracked.split('\0').filter((each) => each && existsSync(join(ROOT, each))))
  cpSync(join(ROOT, name), join(REPO, name));
commitAll(source, REPO);

function newUser() {
  const home = new Home('codex');
  mkdirSync(home.at('.claude'));
  const npm = {
    npm_config_prefix: home.at('prefix'),
    npm_config_offline: 'true',
    npm_config_audit: 'false',
    npm_config_yes: 'true',
  };
  const PATH = [
    home.at('prefix/bin'),
    home.env.PATH,
    dirname(execFileSync('which', ['npm'], { encoding: 'utf8' })),
  ].join(':');
  Object.assign(home.env, npm, { REPO, PATH, DO_NOT_TRACK: '1' });
  home.does = (commands) => {
    const { status, stdout, stderr } = home.shell(`set -e\n${commands}`);
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  };
  home.reviewsFrom = (...folders) => {
    for (const folder of folders)
      assert.match(
        home.does(`node "${folder}/scripts/session-observer.mjs" review 01a2ab7c-b8e5`),
        /Why is the cart total wrong/,
      );
  };
  return home;
}

const SKILLS = ['.claude/skills/session-observer', '.agents/skills/session-observer'];

test('a clone', () => {
  const home = newUser();
  home.does(route('A clone or a copy'));
  home.reviewsFrom(...SKILLS);
});

test('a copy', () => {
  const home = newUser();
  home.does(
    'to=.cursor/skills/session-observer; mkdir -p $to; cp -R "$REPO/SKILL.md" "$REPO/scripts" "$REPO/references" $to',
  );
  home.reviewsFrom('.cursor/skills/session-observer');
});

test('npx skills add', () => {
  const home = newUser();
  symlinkSync(join(installed('skills@1.7.4'), 'node_modules'), home.at('node_modules'));
  home.does(route('The skills installer'));
  home.reviewsFrom(...SKILLS);
  assert.match(home.does(`node ${SKILLS[0]}/scripts/session-observer.mjs install --hooks`), /hooks +added/);
});

test('an npm tarball, which holds only what runs and its manual', () => {
  const home = newUser();
  home.does(route('npm'));
  assert.deepEqual(readdirSync(home.at(SKILLS[0])).sort(), [
    'LICENSE',
    'README.md',
    'SKILL.md',
    'package.json',
    'references',
    'scripts',
  ]);
  assert.match(home.does('session-observer review 01a2ab7c-b8e5'), /Why is the cart total wrong/);
  home.reviewsFrom(...SKILLS);
});

test('a git URL, as a command and as a typed library', () => {
  const home = newUser();
  assert.match(
    home.does('npm install --global "git+file://$REPO"; session-observer review 01a2ab7c-b8e5'),
    /cart total/,
  );
  home.write('app/package.json', '{"type": "module"}');
  const use =
    "import { review } from 'session-observer';\nconst { runtime } = await review({ session: '01a2ab7c-b8e5' });\n";
  home.write('app/use.js', `${use}console.log(runtime);`);
  home.write('app/use.ts', `${use}// @ts-expect-error It is a string.\nexport const wrong: number = runtime;`);
  const tsc = `node "${ROOT}/node_modules/typescript/bin/tsc" --noEmit --strict --module nodenext use.ts`;
  assert.match(home.does(`cd app; npm install "git+file://$REPO"; ${tsc}; node use.js`), /codex\n$/);
});

test('npx, whose cache is then emptied', () => {
  const home = newUser();
  assert.match(home.does('npx "git+file://$REPO" install'), /skill +copied/);
  rmSync(home.at('.npm'), { recursive: true });
  home.reviewsFrom(...SKILLS);
});

const isolated = 'unshare --user --map-current-user --net';
const skip = source.shell(`${isolated} true`).status !== 0 && 'needs a network namespace';

test('a Claude Code plugin', { skip }, () => {
  const home = newUser();
  const program = join(installed(...CLIENTS), `node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`);
  const claude = `claude() { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 ANTHROPIC_API_KEY=dummy-key ${isolated} "${program}" "$@"; }\n`;
  assert.match(home.does(`${claude}claude plugin validate "$REPO"`), /Validation passed/);
  home.does(claude + route('A Claude Code plugin'));
  const [{ installPath }] = readJson(home.at('.claude/plugins/installed_plugins.json')).plugins[
    'session-observer@session-observer'
  ];
  home.reviewsFrom(installPath);
  assert.match(home.does(`${claude}claude mcp list`), /session-observer.*Connected/);
  assert.match(
    home.does(`node "${installPath}/scripts/session-observer.mjs" install --hooks`),
    /hooks +kept[^]*codex\n +skill +copied/,
  );
});
