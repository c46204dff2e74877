// Replays the scenario recorded from session-observer 1.x, and compares what we print with what it printed.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fixture, Home, jsonl, unwritable } from '../../support/home.mjs';

/** Values that vary by run, or that references/compatibility.md lists as corrected. Their types must still agree. */
const FREE =
  /(?:mtime|ageSec|lastReadAt|device|inode|[kK]ey|[tT]urnId|message|snippetMatch\.context|bootstrapRecordIndexes)$/;
const CURSOR_DIGEST = /^\.(?:entries|warnings|accounting\.(?:rendered|recovery)|range\.rendered)/;
const CORRECTED = {
  '07': /^\.(?:entries|accounting\.rendered\.count|accounting\.filtered\.metadataRecords)/,
  '08': /^\.accounting\.filtered\.(?:toolResults|metadataRecords)/,
  '09': CURSOR_DIGEST,
  12: /^\.candidates\.1\..*(?:assistantMessages|realMessageCount)/,
  15: /^\.accounting\.filtered\.(?:toolResults|metadataRecords)/,
  17: CURSOR_DIGEST,
  18: CURSOR_DIGEST,
  20: CURSOR_DIGEST,
  21: CURSOR_DIGEST,
  23: CURSOR_DIGEST,
};

function assertCovers(ours, theirs, path, corrected) {
  if (corrected?.test(path)) return;
  if (FREE.test(path) || theirs === '<text>') return assert.equal(typeof ours, typeof theirs, path);
  if (typeof theirs !== 'object' || theirs === null) return assert.equal(ours, theirs, path);
  if (Array.isArray(theirs)) assert.equal(ours.length, theirs.length, `${path}.length`);
  for (const key of Object.keys(theirs)) assertCovers(ours?.[key], theirs[key], `${path}.${key}`, corrected);
}

const home = new Home('1.x');
const local = (path) => path.replace('/home/dev/.', `${home.path}/.`);
for (const path of readdirSync(home.path, { recursive: true })) home.age(path, 600);

function expected(name) {
  const text = readFileSync(fixture('1.x', name), 'utf8').replaceAll('"/home/dev/.', `"${home.path}/.`);
  return JSON.parse(text.replace(/(?<=["|:])rollout-2026-03-02T09-00-00-/g, ''));
}

const steps = readFileSync(fixture('1.x/steps.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
const firstWatch = steps.findIndex((step) => step.start);

for (const step of steps.slice(0, firstWatch)) {
  // 1.x refused this catch-up because it had no pin.
  if (step.stdout?.includes('identity-blocked') || !(step.run || step.append)) continue;
  test(`as in 1.x: ${step.stdout ?? step.note ?? 'the transcript grows'}`, () => {
    if (step.append) {
      home.append(local(step.append), jsonl(step.records));
      return home.age(local(step.append), 600);
    }
    if (!step.stdout)
      return assert.equal(home.run(step.run, { stdio: ['ignore', unwritable(), 'pipe'] }).status, step.exit);
    const ours = home.json(step.run, { env: step.env, exit: step.exit });
    assertCovers(ours, expected(step.stdout), '', CORRECTED[step.stdout.slice(4, 6)]);
  });
}

test('as in 1.x: a truncated Cursor transcript, a damaged Cursor store, and the resets', () => {
  const check = (run, name, exit, corrected) =>
    assertCovers(home.json(run, { exit }), expected(`out/${name}.json`), '', corrected);
  home.write('.cursor/projects/home-dev-shop/agent-transcripts/k1/k1.jsonl', '');
  check('catch-up --session cursor:k1 --debounce-sec 0', '36-cursor-continuity-blocked', 4);
  check('review --runtime cursor', '37-unengaged-only', 3);
  home.write(`${home.state}/cursor-state.json`, '{');
  check('state reset --session cursor:k1', '38-cursor-recovery-required', 1);
  check('state reset --runtime cursor', '39-reset-cursor-store', 0, /count/);
  check('state reset --runtime codex', '40-reset-runtime', 0);
  check('state clear', '41-state-clear', 0);
});
