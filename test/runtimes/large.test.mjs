import assert from 'node:assert/strict';
import { readFileSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { skipUnreadable } from '../support/growth.mjs';
import { Home, texts } from '../support/home.mjs';
import { LARGE_SESSIONS, LAST_PROMPT } from '../support/large-sessions.mjs';
import { Cursor } from '../support/sessions.mjs';

const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=40' } };
const skip = skipUnreadable('.zst');

for (const [runtime, write] of Object.entries(LARGE_SESSIONS)) {
  test(`${runtime}: a session that is larger than the heap is read`, { skip }, () => {
    const home = new Home();
    write(home, 45e6);
    assert.equal(texts(home.json(`catch-up ${runtime}:large`, SMALL_HEAP)).at(-1), LAST_PROMPT);
    assert.deepEqual(texts(home.json(`catch-up ${runtime}:large --include-tools`, SMALL_HEAP)), []);
  });
}

for (const runtime of ['dsh', 'gemini-cli']) {
  test(`${runtime}: a file of the same size and time is not read again`, { skip }, () => {
    const home = new Home();
    const path = LARGE_SESSIONS[runtime](home, 2e6);
    utimesSync(path, 1e9, 1e9);
    home.json(`catch-up ${runtime}:large`);
    const bytes = readFileSync(path);
    writeFileSync(path, bytes.fill(0, bytes.length - 500));
    utimesSync(path, 1e9, 1e9);
    const { entries, warnings } = home.json(`catch-up ${runtime}:large`);
    assert.deepEqual([entries, warnings], [[], []]);
  });
}

test('a Cursor transcript, which is read whole, is refused past its limit', () => {
  const peer = new Cursor(new Home()).turn('a', 'b');
  truncateSync(peer.path, 129 << 20);
  assert.equal(peer.home.json(`review ${peer.pin}`, { exit: 1 }).code, 'TRANSCRIPT_TOO_LARGE');
});
