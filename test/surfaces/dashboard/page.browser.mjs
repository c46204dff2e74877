// Drives the page in headless Chromium: the one in CHROMIUM, or on the PATH.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { after, test } from 'node:test';
import { served } from '../../support/dashboard.mjs';
import { Home, SHOP, until } from '../../support/home.mjs';
import { installed } from '../../support/packages.mjs';
import { Claude, Codex, Metered } from '../../support/sessions.mjs';

const { chromium } = createRequire(`${installed('playwright-core@1.64.1')}/`)('playwright-core');
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
  env: { ...new Home().env, TMPDIR: '/tmp' },
  args: ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});
after(() => browser.close());

/** Any error in the page, and any request that leaves the server, fails the test. */
async function opened(t, home, args, options) {
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
  const problems = [];
  t.after(async () => (await page.close(), assert.deepEqual(problems, [])));
  const { url, child } = await served(t, home, args);
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /Content Security|Trusted/.test(message.text()) && problems.push(message.text()));
  page.on('request', (request) => request.url().startsWith(new URL(url).origin) || problems.push(request.url()));
  await page.goto(url);
  const shows = (selector, pattern) => page.locator(selector).filter({ hasText: pattern }).first().waitFor();
  const press = (name, role = 'button') => page.getByRole(role, { name, exact: true }).click();
  return { page, child, shows, press };
}

test('the roster and the conversation follow the transcripts, with those who wait first', async (t) => {
  const home = new Home();
  const asking = new Claude(home, { secondsAgo: 60 }).turn('Plan it', 'Planned');
  const working = new Codex(home, { secondsAgo: 1 }).user('Fix the cart');
  const { page, child, shows, press } = await opened(t, home, 'dashboard');
  await shows('.connection', 'Connected');
  await shows('.message', 'Fix the cart');
  working.reply('The cart is fixed');
  await shows('.message', 'The cart is fixed');
  asking.user('Go on').call('AskUserQuestion', { questions: [{ question: 'Which database?', options: [] }] });
  await shows('.row >> nth=0', 'Which database?');
  assert.equal(await page.title(), '(1 waiting) session-observer');
  await press('Turns', 'link');
  await shows('.card', /Turn 1.*completed.*Fix the cart/);
  child.kill();
  await shows('.banner', 'The dashboard has stopped');
});

test('what is being read stays in its place, when the log grows at either end', async (t) => {
  const home = new Home();
  const session = new Codex(home);
  for (let turn = 0; turn < 70; turn++) session.turn(`Question ${turn}.`, `Answer ${turn}.`);
  const { page, shows, press } = await opened(t, home, 'dashboard');
  await shows('.message', 'Answer 69.');
  await page.locator('.panel').evaluate((panel) => (panel.scrollTop = 0));
  const place = async () => Math.round((await page.getByText('Question 41.').boundingBox()).y);
  const before = await place();
  for (let turn = 70; turn < 76; turn++) session.turn(`Question ${turn}.`, `Answer ${turn}.`);
  await shows('.message', 'Answer 75.');
  await press('Show earlier (80 more)');
  await shows('.message', 'Question 20.');
  assert.ok(Math.abs((await place()) - before) <= 1);
});

test('without events, the page polls', async (t) => {
  const home = new Home();
  const session = new Codex(home).user('Fix the cart');
  const { page, shows } = await opened(t, home, 'dashboard');
  await page.route('**/api/events?*', (route) => route.abort());
  await page.reload();
  await shows('.connection', 'Polling');
  session.reply('Done now');
  await shows('.message', 'Done now');
});

test('markup in a message, a command or a path stays text', async (t) => {
  const home = new Home();
  const markup = '<img src=x onerror="document.title=1"><marquee>hi';
  new Metered(home)
    .user(markup)
    .reads(`${SHOP}/${markup}`)
    .call('Bash', { command: markup })
    .result('')
    .reply(`\`${markup}\` \u202e`);
  const { page, shows, press } = await opened(t, home, 'dashboard');
  for (const [tab, selector] of [
    ['Turns', '.tool'],
    ['Cost', '.node'],
    ['Conversation', '.message'],
  ]) {
    await press(tab, 'link');
    await shows(selector, markup);
    assert.equal(await page.locator('img, marquee').count(), 0);
  }
  await shows('.message', '\\u202e');
  assert.equal(await page.title(), 'session-observer');
});

test('a tick draws a what-if curve, which can be reset or applied', async (t) => {
  const home = new Home();
  const session = new Metered(home).user('Go').reads(`${SHOP}/docs/big.md`, 4000).reads(`${SHOP}/it's.js`).work(30);
  const { page, shows, press } = await opened(t, home, 'dashboard');
  await press('Cost', 'link');
  const drawn = (kind) => page.locator(`.curve .chart path.${kind}`).getAttribute('d');
  const present = await drawn('main');
  await page.getByLabel('docs/big.md').uncheck();
  assert.notEqual(await drawn('what-if'), await drawn('ghost'));
  assert.deepEqual(session.cost().excluded, []);
  await press('Copy handoff command');
  await shows('.notice', 'Copied');
  assert.ok(
    (await page.evaluate(() => navigator.clipboard.readText())).endsWith(
      `handoff prepare ${session.pin} --keep 'it'\\''s.js'`,
    ),
  );

  await press('Reset');
  assert.equal(await drawn('main'), present);
  await page.getByLabel('docs/big.md').press('Space');
  await shows('.buckets', 'What if');
  await press('Apply');
  assert.notEqual(await drawn('main'), present);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Apply');
  assert.deepEqual(session.cost().excluded, [`${SHOP}/docs/big.md`]);
  await press('Reset');
  await until(() => session.cost().excluded.length === 0);
});

test('the price editor refuses a bad price, saves a good one, and forgets it', async (t) => {
  const home = new Home();
  const session = Object.assign(new Metered(home), { model: 'house-model' }).user('Go').work(5);
  const { page, shows, press } = await opened(t, home, 'dashboard');
  await press('Cost', 'link');
  await shows('.figures', 'with no price');
  await press('Edit prices');
  await page.getByLabel('Copy from').selectOption('gpt-5');
  await page.getByLabel('Cache read').fill('9');
  await press('Save');
  await shows('.problem', 'dearer than a cache write');
  await page.getByLabel('Copy from').selectOption('claude-haiku-4-5');
  await press('Save');
  await shows('.figures', '$0.071');
  assert.equal(session.cost().spendUsd.toFixed(3), '0.071');
  await press('Edit your prices');
  await press('Forget mine');
  await shows('.figures', 'with no price');
});

test('a replay pauses, seeks by keyboard, and plays on at another speed', async (t) => {
  const home = new Home();
  const { path } = new Codex(home).turn('One', 'First').turn('Two', 'Second');
  const { page, shows, press } = await opened(t, home, ['replay', path, '--speed', 0.001]);
  await press('Pause');
  await page.getByLabel('Seek').press('End');
  await shows('.message', 'Second');
  await page.getByLabel('Seek').press('Home');
  await until(async () => (await page.locator('.message').count()) === 1);
  await page.getByLabel('Speed').selectOption('100');
  await press('Play');
  await shows('.message', 'Second');
});

test('at 420 px nothing overflows, in either theme, and the demo says what it is', async (t) => {
  const { page, shows, press } = await opened(t, new Home(), 'demo', {
    viewport: { width: 420, height: 800 },
    colorScheme: 'dark',
  });
  await shows('.kind', 'generated');
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await background();
  await press('Use the light theme');
  assert.notEqual(await background(), dark);
  for (const [link, selector] of [
    ['Turns', '.turn'],
    ['Conversation', '.message'],
    ['Cost', '.curve svg'],
    ['‹ Sessions', '.row'],
  ]) {
    await press(link, 'link');
    await shows(selector, /./);
    const beyond = await page.evaluate(() =>
      [...document.querySelectorAll('body *')]
        .filter((each) => each.getBoundingClientRect().right > 420.5)
        .map((each) => each.outerHTML.slice(0, 80)),
    );
    assert.deepEqual(beyond, []);
  }
});
