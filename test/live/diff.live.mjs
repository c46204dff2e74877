import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { claude, codex, observer, SHOP, write } from './rig.mjs';

const FIRST = Array.from({ length: 30 }, (_, at) => `\tconst v${at} = ${at};\n`).join('');

/** Applies the session's patches to a copy of the files as they were, and compares the result with the real ones. */
function assertPatchesRemake(runtime, changed, made) {
  const { files } = observer(`diff --runtime ${runtime}`);
  assert.deepEqual(
    files.map(({ path, exact }) => [path, exact]).sort(),
    [changed, made].map((name) => [`${SHOP}/${name}`, true]).sort(),
  );
  const copy = `/tmp/copy-${runtime}`;
  write(`${copy}/${changed}`, FIRST);
  execFileSync('git', ['apply'], { cwd: copy, input: files.map(({ patch }) => patch).join('') });
  for (const name of [changed, made])
    assert.equal(readFileSync(`${copy}/${name}`, 'utf8'), readFileSync(`${SHOP}/${name}`, 'utf8'));
  assert.match(readFileSync(`${copy}/${changed}`, 'utf8'), /v3 = 333;/);
}

test('git apply takes the patches of what Claude Code edited', async () => {
  const file_path = `${SHOP}/cart.js`;
  write(file_path, FIRST);
  claude.configure({ permissions: { allow: ['Read', 'Edit', 'Write'] } });
  const edit = (old_string, new_string) => [{ tool: 'Edit', input: { file_path, old_string, new_string } }];
  claude.on(
    'Rework the cart',
    [{ tool: 'Read', input: { file_path } }],
    edit('v3 = 3;', 'v3 = 33;\n\tconst added = 1;'),
    edit('\tconst v20 = 20;', ''),
    edit('v3 = 33;', 'v3 = 333;'),
    [{ tool: 'Write', input: { file_path: `${SHOP}/made.js`, content: 'no last line end' } }],
    ['Reworked it all.'],
  );
  const terminal = await claude.open();
  await terminal.prompt('Rework the cart');
  await terminal.see('Reworked it all.');
  await terminal.idle();
  assertPatchesRemake('claude-code', 'cart.js', 'made.js');
});

test('git apply takes the patches of what Codex edited', async () => {
  write(`${SHOP}/tax.js`, FIRST);
  const patch = (body) => [{ patch: `*** Begin Patch\n${body}\n*** End Patch` }];
  codex.on(
    'Rework the tax',
    patch(
      '*** Update File: tax.js\n@@\n-\tconst v3 = 3;\n+\tconst v3 = 33;\n+\tconst added = 1;\n@@\n-\tconst v20 = 20;',
    ),
    patch(
      '*** Update File: tax.js\n@@\n-\tconst v3 = 33;\n+\tconst v3 = 333;\n*** Add File: rates.js\n+export const rate = 1;',
    ),
    [{ say: 'Reworked.' }],
  );
  await codex.exec('Rework the tax');
  assertPatchesRemake('codex', 'tax.js', 'rates.js');
});
