import assert from 'node:assert/strict';
import { test } from 'node:test';
import { helpersFor, launchChromium } from '../support/chromium.mjs';
import { claude, observer, write } from './rig.mjs';

const browser = await launchChromium('/opt/clients', process.env);

test('the page shows Claude Code go from busy to waiting, with its command, to idle', async () => {
  const { page, shows } = helpersFor(await browser.newPage());
  await page.goto(observer('dashboard --detach --no-open').url);
  const terminal = await claude.open();
  const untilReleased = `node -e "setInterval(() => fs.existsSync('/tmp/go') && process.exit(), 50)"`;
  claude.on('Take the lock', [claude.bash(untilReleased)], [claude.bash('touch deploy.lock')], ['The lock is taken.']);
  await terminal.prompt('Take the lock');
  await shows('.row.busy', 'setInterval');
  write('/tmp/go', '');
  await shows('.row.waiting', 'permission prompt');
  await shows('.pending pre', 'touch deploy.lock');
  assert.equal(await page.title(), '(1 waiting) session-observer');
  await terminal.press('Enter', (screen) => !screen.includes('Do you want to proceed?'));
  await shows('.row.idle', 'The lock is taken.');
  await shows('.message', 'The lock is taken.');
  assert.equal(await page.locator('.pending').count(), 0);
  observer('dashboard stop');
});
