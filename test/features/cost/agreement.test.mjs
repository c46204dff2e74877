import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cost } from '../../../scripts/index.mjs';
import { Home } from '../../support/home.mjs';
import { Metered } from '../../support/sessions.mjs';
import { loadSource } from '../../support/source.mjs';

const words = await loadSource(
  'features/cost/cost-text.ts',
  'features/cost/statusline-text.ts',
  'features/cost/words.ts',
  'surfaces/dashboard/page/cost/curve.ts',
);

async function* generatedCosts() {
  for (const model of ['claude-haiku-4-5', 'claude-opus-4-8', 'gpt-5.5', 'no-such-model'])
    for (const secondsAgo of [1, 4000, 200_000])
      for (const [growth, spike] of [
        [0, 0],
        [300, 0],
        [3000, 0],
        [300, 150_000],
      ]) {
        const home = new Home();
        const peer = Object.assign(new Metered(home, { secondsAgo }), { model }).user('Go.');
        for (const calls of [2, 20, 40, 90]) {
          Object.assign(peer, { growth }).work(calls);
          if (spike && calls === 20) Object.assign(peer, { growth: spike }).work(2);
          yield await cost({ session: peer.pin, env: { HOME: home.path } });
        }
      }
}

test('the verdict, lamp, bar and text never disagree without saying why', async () => {
  const seen = new Set();
  for await (const report of generatedCosts()) {
    const { advice, reading, reminders, hasEnded, context } = report;
    const text = words.costLines(report, {}).join('\n');
    const reminder = reminders.findLast(({ showing }) => showing);
    const line = words.statusLine({
      waiting: [],
      quota: [],
      cost: { advice, reading, reminder, tokens: context.tokens },
    });
    const isAlarmed = reading.lamp === 'amber' || reading.lamp === 'red';
    seen.add(advice.reason).add(`${advice.restart} ${isAlarmed}`);

    assert.equal(
      /^(?:Start afresh|It has ended\. If you go back to this work, start afresh)/.test(text),
      advice.restart,
      text,
    );
    assert.equal(text.startsWith('It has ended'), hasEnded);
    assert.equal(/handoff prepare|restart or compact/.test(text), advice.restart, text);
    assert.equal(line.includes('restart pays back'), advice.restart, line);
    assert.equal(text.includes('The lamp differs'), advice.restart !== isAlarmed, text);
    if (advice.restart !== isAlarmed) assert.match(line, /cache cold|ahead of the lamp|saves little|not due yet/);
    assert.equal(advice.dueShare > 1, advice.restart || words.dueMeaning(advice).includes('too little'), text);
    if (advice.restart) assert.ok((advice.savingUsd ?? 1) >= 0.5 && advice.paybackCalls <= advice.savingCalls, text);
    if (reading.br === null) continue;
    assert.equal(words.curveOf(report).best, reading.bestInterval);
    assert.ok(text.includes(`about every ${Math.round(reading.bestInterval)} `), text);
  }
  const reasons = ['cache-cold', 'nothing-to-drop', 'rent-paid', 'small-saving', 'too-early'];
  assert.deepEqual([...seen].sort(), [...reasons, 'false false', 'false true', 'true false', 'true true'].sort());
});
