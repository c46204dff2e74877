import assert from 'node:assert/strict';
import { readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { catchUp } from '../../scripts/index.mjs';
import { Home, SHOP, texts } from '../support/home.mjs';
import { Claude, Codex } from '../support/sessions.mjs';

const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.json'));
const age = (home, days) => filesIn(home.state).forEach((name) => home.age(join(home.state, name), days * 86_400));

test('positions and follows go once their transcript is gone and 90 days have passed, and nothing else does', () => {
  const home = new Home();
  const [gone, kept, moved] = [Claude, Claude, Codex].map((Writer) => new Writer(home).turn('a', 'b'));
  const elsewhere = new Claude(new Home()).turn('a', 'b');
  for (const { pin } of [gone, kept, moved]) home.json(`catch-up ${pin}`);
  home.json(['catch-up', ...elsewhere.pin.split(' '), '--home', elsewhere.home.path]);
  home.json(`follow ${gone.pin}`, { env: { SESSION_OBSERVER_SELF: kept.pin } });
  home.json(`follow ${kept.pin}`, { env: { SESSION_OBSERVER_SELF: moved.pin } });
  home.json(`tag ${gone.pin} as lost`);
  rmSync(gone.path);
  renameSync(moved.path, home.write(moved.path.replace('03/02', '03/03'), ''));
  const after = (days) => {
    age(home, days);
    assert.deepEqual(texts(home.json(`catch-up ${kept.pin}`)), []);
    const counts = ['follows', 'tags'].map((name) => filesIn(join(home.state, name)).length);
    return [Object.keys(home.json('state get').sessions).sort(), ...counts];
  };
  assert.deepEqual(after(89), [[gone.pin, kept.pin, moved.pin, elsewhere.pin].sort(), 2, 1]);
  assert.deepEqual(after(91), [[kept.pin, moved.pin, elsewhere.pin].sort(), 1, 1]);
});

test("state get shows the latest 50 of the other readers' positions, and all on request", async () => {
  const home = new Home();
  const { pin } = new Claude(home).turn('a', 'b');
  for (let n = 0; n < 53; n++) await catchUp({ env: home.env, cwd: SHOP, session: pin, as: `reader-${n}` });
  const { readers, omitted } = home.json('state get');
  assert.deepEqual([Object.keys(readers).length, omitted, 'reader-52' in readers], [50, 3, true]);
  assert.match(home.run('state get').stdout, /Left out: 3 older positions\. --all/);
  assert.equal(Object.keys(home.json('state get --all').readers).length, 53);
});
