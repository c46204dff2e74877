// Tools that only some tests need. They are kept out of package.json, so that users never install them.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const PLAYWRIGHT = 'playwright-core@1.64.1';
export const CLIENTS = ['@anthropic-ai/claude-code@2.1.358', '@openai/codex@0.177.3'];

/** The folder in which these pinned packages are installed. */
export function installed(...packages) {
  const cache = process.env.TEST_PACKAGES ?? join(tmpdir(), `session-observer-packages-${process.getuid?.()}`);
  const folder = join(cache, packages.join().replace(/\W+/g, '-'));
  if (!existsSync(join(folder, 'package-lock.json'))) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    execFileSync('npm', ['install', '--prefix', folder, '--ignore-scripts', '--force', '--no-audit', ...packages], {
      stdio: ['ignore', 2, 2],
    });
  }
  return folder;
}
