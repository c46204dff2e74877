import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { chat, CLIENTS, run } from './chat-rig.mjs';
import { observer, OBSERVER, SHOP, until, write } from './rig.mjs';

// A database that is still being given its tables cannot be listed.
const latestOf = (runtime) => observer(`list --all --runtime ${runtime}`).sessions?.[0];
const textsOf = (id) => observer(`review ${id}`).entries.map(({ text }) => text);
const gate = (name) => `until [ -e /tmp/go-${name} ]; do sleep 0.1; done`;

for (const [runtime, { words, shell }] of Object.entries(CLIENTS)) {
  test(`${runtime} is read while it works, knows itself, and ends with its command's exit code`, async () => {
    const [prompt, reply] = [`A job for ${runtime}`, `Done by ${runtime}.`];
    // A client may start its first command before it has written any of its transcript.
    chat.on(prompt, ['Looking.', shell(`${gate(runtime)}; ${OBSERVER} whoami --json > me.json; (exit 3)`)], [reply]);
    const ended = run(words(prompt));
    const { id } = await until(() => latestOf(runtime));
    await until(() => textsOf(id).includes('Looking.'));
    write(`/tmp/go-${runtime}`, '');
    await ended;
    assert.deepEqual(textsOf(id), [prompt, 'Looking.', reply]);
    const [{ outcome, commands }] = observer(`turns ${id}`).turns;
    assert.deepEqual([outcome, commands.map(({ exitCode }) => exitCode)], ['completed', [3]]);
    assert.equal(`${runtime}:${JSON.parse(readFileSync(`${SHOP}/me.json`)).session}`, id);
    assert.ok(observer(`cost ${id}`).usage.calls >= 2);
  });
}
