// Opens the page of a dashboard that runs until the test ends.
import assert from 'node:assert/strict';
import { helpersFor, launchChromium } from '../../support/chromium.mjs';
import { served } from '../../support/dashboard.mjs';
import { Home } from '../../support/home.mjs';
import { installed, PLAYWRIGHT } from '../../support/packages.mjs';

const browser = await launchChromium(installed(PLAYWRIGHT), new Home().env);

/** Any error in a page, and any request that leaves the server, fails the test. */
export async function opened(t, home, args = 'dashboard', { fragment = '', before, ...options } = {}) {
  const permissions = ['clipboard-read', 'clipboard-write', 'notifications'];
  const context = await browser.newContext({ permissions, locale: 'en-GB', ...options });
  context.setDefaultTimeout(20_000);
  const problems = [];
  t.after(async () => (await context.close(), assert.deepEqual(problems, [])));
  const server = await served(t, home, args);
  context.on('weberror', (error) => problems.push(error.error().message));
  context.on('console', (message) => /Content Security|Trusted/.test(message.text()) && problems.push(message.text()));
  context.on(
    'request',
    (request) => request.url().startsWith(new URL(server.url).origin) || problems.push(request.url()),
  );
  await before?.(context);
  const openTab = async () => {
    const page = await context.newPage();
    await page.goto(server.url + fragment);
    return helpersFor(page);
  };
  return { ...(await openTab()), server, openTab };
}
