import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fixture, ROOT } from './support/home.mjs';
import { interfaceOf } from './support/interface.mjs';

const today = new Set(await interfaceOf(ROOT));

for (const name of readdirSync(fixture('interface'))) {
  test(`every command, flag, JSON field, exit code, MCP tool and export in ${name} is still there`, () => {
    const released = readFileSync(fixture('interface', name), 'utf8').trim().split('\n');
    assert.deepEqual(
      released.filter((each) => !today.has(each)),
      [],
    );
  });
}
