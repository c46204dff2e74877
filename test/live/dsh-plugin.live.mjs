import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { after, test } from 'node:test';
import { helpersFor, launchChromium } from '../support/chromium.mjs';
import { chat, CLIENTS, run } from './chat-rig.mjs';
import { observer, SHOP, until } from './rig.mjs';

const WEB = 'http://127.0.0.1:3080';
const browser = await launchChromium('/opt/clients', process.env);
const headless = (prompt) => run(CLIENTS.dsh.words(prompt));
const requestsWith = (text) =>
  readFileSync('/tmp/mock-chat.requests', 'utf8')
    .split('\n')
    .filter((line) => line.includes(text) && line.includes('"tools"'));

assert.equal(observer('install --for dsh --plugin').ok, true);

test('a tool answers for the calling session, and only a new session that a person starts is told of a handoff', async () => {
  chat.on('First job', [{ tool: 'observer_session_cost', input: {} }], ['First job done.']);
  await headless('First job');
  const { id } = observer('list --all --runtime dsh').sessions[0];
  assert.ok(JSON.parse(requestsWith('First job').at(-1)).messages.at(-1).content.includes(id));

  const { token } = observer(`handoff prepare ${id} --next-task Continue`);
  chat.on(
    'Second job',
    [{ tool: 'subagent', input: { description: 'Help', prompt: 'Child job', run_in_background: false } }],
    ['Second job done.'],
  );
  chat.on('Child job', ['Child job done.']);
  await headless('Second job');
  assert.ok(requestsWith('Second job')[0].includes(token));
  const childs = requestsWith('Child job').filter((line) => !line.includes('Second job'));
  assert.deepEqual(
    childs.map((line) => line.includes(token)),
    [false],
  );
  const said = observer('list --all --runtime dsh').sessions.flatMap(({ id }) => observer(`review ${id}`).entries);
  assert.ok(said.some(({ text }) => text === 'Second job done.'));
  assert.ok(!said.some(({ text }) => text.includes(token)));
});

test('the pill and the tab show the open session, and follow the theme', async () => {
  const server = spawn('dsh', ['web', '--no-open', '--port', '3080'], { cwd: SHOP, stdio: 'ignore' });
  after(() => server.kill());
  const payload = { type: 'client-request', rpcId: '1', method: 'workspace.create', payload: { path: SHOP } };
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(payload) };
  await until(() =>
    fetch(`${WEB}/api/workspace.create`, request).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  const { page, shows, press } = helpersFor(await browser.newPage({ viewport: { width: 1300, height: 900 } }));
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.text().includes('session-observer') && errors.push(message.text()));
  await page.goto(WEB);
  await press('Continue');
  const reads = Array.from({ length: 6 }, () => [{ tool: 'read', input: { file_path: `${SHOP}/README.md` } }]);
  chat.on('Web job', ...reads, ['Web job done.']);
  const composer = page.getByPlaceholder('Describe what you want to build');
  // A click waits for the welcome dialog to close. Text typed before that is lost.
  await composer.click();
  await composer.fill('Web job');
  await page.keyboard.press('Enter');
  await page.getByText('Web job done.').waitFor();

  await shows('.pill', 'Carry on.');
  await page.locator('.pill').click();
  await shows('[popover] .figures', '7 calls');
  await page.keyboard.press('Escape');
  await page.getByText('Cost', { exact: true }).click();
  await shows('.tab .figures', '7 calls');
  await page.getByLabel('README.md').uncheck();
  await shows('.buckets', 'What if');
  await press('Apply');
  const { id } = observer('list --all --runtime dsh').sessions.find(({ detail }) => detail.includes('Web job done.'));
  await until(() => observer(`cost ${id}`).excluded.length === 1);
  const colour = () => page.locator('.verdict').evaluate((card) => getComputedStyle(card).backgroundColor);
  const light = await colour();
  await page.emulateMedia({ colorScheme: 'dark' });
  await until(async () => (await colour()) !== light);
  await page.locator('.pill').click();
  assert.deepEqual(errors, []);
  server.kill();
});

test('DeepSeek Harness still works when the skill has gone, and after uninstall', async () => {
  const skill = '/home/dev/.agents/skills/session-observer';
  chat.on('Last job', ['Last job done.']);
  renameSync(skill, '/home/dev/moved');
  assert.match(await headless('Last job'), /session-observer-dsh is off[^]*Last job done/);
  renameSync('/home/dev/moved', skill);
  assert.equal(observer('uninstall').ok, true);
  assert.equal(readdirSync('/home/dev/.dsh').includes('node_modules'), false);
  assert.doesNotMatch(await headless('Last job'), /session-observer/);
});
