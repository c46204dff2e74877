// What every runtime must do. A new one needs only its samples in fixtures/.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { served } from '../support/dashboard.mjs';
import { grow, skipUnreadable } from '../support/growth.mjs';
import { fixture, Home, readJson, texts, until } from '../support/home.mjs';
import { loadSource } from '../support/source.mjs';

const source = await loadSource('runtimes/index.ts', 'features/review/review.ts');

const subjects = source.RUNTIMES.flatMap(({ name }) =>
  readJson(fixture(name, 'subjects.json')).map((subject) => [name, subject]),
);

test('each runtime names the variables that move its store', () => {
  for (const { name, store, storeVariables } of source.RUNTIMES) {
    const asked = new Set();
    store('/home/dev', new Proxy({}, { get: (_, variable) => void asked.add(variable) }));
    assert.deepEqual([name, ...[...asked].sort()], [name, ...storeVariables.toSorted()]);
  }
});

for (const [runtime, { id, env, usage, hasNoUsage }] of subjects) {
  const samples = readJson(fixture(runtime, 'expected.json'));
  const sample = samples.find(({ sessionId }) => sessionId.startsWith(id));
  const pin = `${runtime}:${sample.sessionId}`;
  const [first, last] = [sample.messages[0].text, sample.messages.at(-1).text];

  describe(`${runtime} ${id}`, { skip: skipUnreadable(sample.path) }, () => {
    const home = new Home(runtime);

    test('list, locate, show and doctor find it, and say nothing on stderr', () => {
      assert.equal(home.json('list --all').sessions.find((row) => row.id === pin).cwd, sample.cwd);
      const { winner, fallbacks } = home.json(`locate --runtime ${runtime}`);
      assert.ok([winner, ...fallbacks].every((each) => each.runtime === runtime));
      const shown = home.json(`show ${id}`);
      assert.deepEqual([shown.id, shown.goal, shown.lastAssistantMessage], [pin, first, last]);
      assert.ok(home.json(`doctor --runtime ${runtime}`).runtimes[0].sessions > 1);
      assert.equal(home.run(`review ${pin}`).stderr, '');
    });

    test('turns, search and handoff read it', () => {
      const { turns } = home.json(`turns ${pin} -n 99`);
      assert.deepEqual([turns[0].prompt, turns.at(-1).reply, turns.at(-1).outcome], [first, last, 'completed']);
      assert.ok(
        turns.some(({ commands }) => commands.length > 0) &&
          turns.some(({ files }) => files.some(({ action }) => action === 'write')),
      );
      const hit = home.json(['search', last]).hits.find((each) => each.id === pin);
      assert.ok(home.shell(hit.command).stdout.includes(last));
      assert.ok(home.json(`handoff prepare ${pin}`).document.includes(first));
    });

    test('cost counts each call once', () => {
      const cost = home.json(`cost ${pin}`);
      assert.equal(cost.reading === null, hasNoUsage === true);
      if (usage) assert.deepEqual([cost.usage.calls, cost.usage.input, cost.usage.output, cost.usage.cacheRead], usage);
    });

    test('whoami knows the caller, or says that it cannot tell which session', () => {
      const variables = Object.fromEntries(
        Object.entries(env).map(([name, value]) => [name, value === 'ID' ? sample.sessionId : value]),
      );
      const hasId = Object.values(variables).includes(sample.sessionId);
      const identity = home.json('whoami', { env: variables, exit: hasId ? 0 : 3 });
      assert.deepEqual([identity.runtime, identity.session], [runtime, hasId ? sample.sessionId : undefined]);
    });

    test('pages and cursors give each message once', () => {
      const pages = [];
      do pages.push(home.json(`catch-up ${pin} --as pager --oldest-first --max-bytes 60`));
      while (pages.at(-1).more);
      assert.deepEqual(pages.flatMap(texts), texts(home.json(`review ${pin}`)));
      assert.deepEqual(texts(home.json(`review --since ${pages[0].nextCursor}`)), pages.slice(1).flatMap(texts));
    });

    test('replay plays it', async (t) => {
      const { get, post } = await served(t, home, `replay ${pin}`);
      await post('playback', { playing: false, step: 2 });
      assert.ok(!texts(await get('conversation', { id: pin })).includes(last));
      await post('playback', { step: 9999 });
      assert.equal(texts(await get('conversation', { id: pin })).at(-1), last);
    });

    test('watch and wait follow it as it grows', async (t) => {
      const growing = new Home(runtime);
      const whole = texts(growing.json(`review ${pin}`));
      const steps = grow(runtime, growing.at(sample.path), sample.sessionId);
      steps.next();
      const watcher = growing.start(`catch-up-then-watch ${pin} --as watcher --json --debounce-sec 0.05`);
      const waiter = growing.start(`wait ${pin} --as waiter --json`);
      t.after(() => [watcher, waiter].forEach(({ child }) => child.kill()));
      await watcher.next('baseline');
      while (!steps.next().done) await new Promise((resolve) => setImmediate(resolve));
      const heard = () => watcher.events('delta').flatMap(({ digest }) => texts(digest));
      await until(() => heard().includes(last));
      assert.deepEqual(heard(), whole);
      assert.match(JSON.parse((await waiter.done).stdout).reason, /^(?:turn-ended|exited)$/);
    });

    // Claude Code, Codex and Cursor have many more such cuts in properties.test.mjs.
    const isAlike = (each) => each.grows !== false && (!sample.path.endsWith('.db') || each.path === sample.path);
    for (const { scenario, sessionId, path, rewinds } of usage ? samples.filter(isAlike) : [sample]) {
      test(`catch-up gives each message once as it grows: ${scenario}`, async () => {
        const growing = new Home(runtime);
        const options = {
          env: growing.env,
          session: `${runtime}:${sessionId}`,
          debounceSec: 0,
          includeTools: true,
          full: true,
        };
        const whole = texts(await source.review(options));
        const digests = [];
        for (const _ of grow(runtime, growing.at(path), sessionId))
          digests.push(
            await source
              .catchUp(options)
              .catch((error) =>
                error.exit === 2 || error.code === 'SESSION_NOT_FOUND' ? { entries: [] } : Promise.reject(error),
              ),
          );
        assert.deepEqual(
          digests.flatMap(texts).filter((text) => !rewinds || whole.includes(text)),
          whole,
        );
        assert.equal(
          digests.some(({ historyWithdrawn }) => historyWithdrawn),
          rewinds === true,
        );
      });
    }
  });
}
