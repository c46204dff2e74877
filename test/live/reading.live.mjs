import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { claude, codex, OBSERVER, until } from './rig.mjs';

test("each client reads the other's live session, Codex from inside its default sandbox", async () => {
  claude.on('Pick a colour', ['The colour is TEAL-41.']);
  const claudeTerminal = await claude.open();
  await claudeTerminal.prompt('Pick a colour');
  await claudeTerminal.see('TEAL-41');

  codex.on(
    'Check on Claude',
    [{ sh: `${OBSERVER} review --runtime claude-code --mark-read` }],
    [{ say: 'My verdict is OCHRE-52.' }],
  );
  const codexTerminal = await codex.open();
  await codexTerminal.prompt('Check on Claude');
  assert.match(await codex.hears('TEAL-41'), /session-observer digest/);
  await codexTerminal.see('OCHRE-52');
  // The sandbox could not write the state folder, so the position went to its stand-in.
  assert.deepEqual(
    [existsSync('/home/dev/.local/state/session-observer'), readdirSync('/tmp/session-observer-1000').length],
    [false, 1],
  );

  claude.on('Check on Codex', [claude.bash(`${OBSERVER} review`)], ['Now it is MAUVE-63.']);
  await claudeTerminal.prompt('Check on Codex');
  assert.match(await claude.hears('OCHRE-52'), /runtime:\*\* codex/);
  await claudeTerminal.see('MAUVE-63');

  codex.on('Anything new', [{ sh: `${OBSERVER} wait | sed s/TEAL/REPEATED/` }], [{ say: 'Caught up.' }]);
  await codexTerminal.prompt('Anything new');
  assert.match(await codex.hears('MAUVE-63'), /reason:\*\* turn-ended/);
  await until(() => codexTerminal.screen().includes('Caught up.'));
  assert.equal(codex.hasHeard('REPEATED-41'), false);
});
