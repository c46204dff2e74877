import assert from 'node:assert/strict';
import { test } from 'node:test';
import { helpersFor, launchChromium } from '../support/chromium.mjs';
import { claude, observer, SHOP, write } from './rig.mjs';

const browser = await launchChromium('/opt/clients', process.env);

test('the page follows Claude Code from busy to a permission prompt for a command, through a rewind, to one for an edit', async () => {
  const { page, shows, press, texts } = helpersFor(await browser.newPage());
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
  // The page can show the prompt before the terminal has drawn it.
  await terminal.see('Do you want to proceed?');
  await terminal.press('Enter', (screen) => !screen.includes('Do you want to proceed?'));
  await shows('.row.idle', 'The lock is taken.');
  await shows('.message', 'The lock is taken.');
  assert.equal(await page.locator('.pending').count(), 0);

  claude.on('Say the colour', [claude.bash(`node -p "'r' + 'ed'"`)], ['It is said.']);
  await terminal.prompt('Say the colour');
  await shows('.row.idle', 'It is said.');
  await press('Turns', 'link');
  await page.locator('.line', { hasText: 'node -p' }).click();
  await shows('.result', 'red');

  // In this menu, a key that is pressed twice goes too far.
  terminal.pollsPerKey = 150;
  await terminal.idle();
  await terminal.say('/rewind', (screen) => screen.includes('(current)'));
  await terminal.press('Up', (screen) => /❯ Say the colour/.test(screen.slice(screen.lastIndexOf('Rewind'))));
  await terminal.press('Enter', (screen) => screen.includes('Restore conversation'));
  await terminal.press('Enter', (screen) => !screen.includes('Restore conversation'));
  const note = { tool: 'Write', input: { file_path: `${SHOP}/colour.txt`, content: 'sky blue\n' } };
  claude.forgetRules();
  claude.on('of the sky', [claude.bash(`node -p "'bl' + 'ue'"`)], [note], ['It is noted.']);
  await terminal.prompt(' of the sky');
  await shows('.pending .added', 'sky blue');
  await shows('.milestone', 'Rewound to here: 2 messages were taken back');
  await page.locator('.line', { hasText: "'bl'" }).click();
  await shows('.result', /./);
  assert.deepEqual(await texts('.result'), ['blue']);
  observer('dashboard stop');
});
