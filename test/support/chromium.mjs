// Headless Chromium: the one in CHROMIUM, or on the PATH.
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { after } from 'node:test';

/** `packages` is a folder in which playwright-core is installed. It closes when the tests end. */
export async function launchChromium(packages, env) {
  const { chromium } = createRequire(`${packages}/`)('playwright-core');
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    env: { ...env, TMPDIR: '/tmp' },
    args: ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
  });
  after(() => browser.close());
  return browser;
}

export function helpersFor(page) {
  return {
    page,
    shows: (selector, pattern) => page.locator(selector).filter({ hasText: pattern }).first().waitFor(),
    press: (name, role = 'button') => page.getByRole(role, { name, exact: true }).click(),
    texts: (selector) => page.locator(selector).allTextContents(),
    copied: () => page.evaluate(() => navigator.clipboard.readText()),
  };
}
