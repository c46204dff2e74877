import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { Home, jsonl, texts } from '../support/home.mjs';
import { Claude, Codex, WRITERS } from '../support/sessions.mjs';

const SAID = ['one', 'two', 'three', 'four'];

const HARMLESS = {
  'a BOM': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'blank lines': (text) => text.replaceAll('\n', '\n\n'),
  'no final newline': (text) => text.trimEnd(),
  'every record on one line': (text) => `${text.replaceAll('\n', '')}\n`,
  'NUL padding': (text) => text.replaceAll('\n', '\0\0\n\0\0\0\n\0'),
  'an unknown record': (text) => `${text}{"type":"novelty"}\n`,
};

const HARMFUL = {
  'a torn line': (line) => `${line.slice(0, -25)}\n${line}`,
  'a torn record before a whole one': (line) => line.slice(0, -25) + line,
  'a line that is no object': (line) => `[1, 2]\n${line}`,
};

for (const Writer of WRITERS) {
  const reviewOf = (change) => {
    const home = new Home();
    const { path } = new Writer(home).turn('one', 'two').turn('three', 'four');
    home.write(path, change(readFileSync(path, 'utf8')));
    return home.json('review --debounce-sec 0');
  };

  for (const [name, change] of Object.entries(HARMLESS)) {
    test(`${Writer.name}: ${name} changes nothing`, () => {
      const digest = reviewOf(change);
      assert.deepEqual([texts(digest), digest.warnings], [SAID, []]);
    });
  }

  for (const [name, change] of Object.entries(HARMFUL)) {
    test(`${Writer.name}: ${name} costs a warning and no message`, () => {
      const digest = reviewOf((text) => text.replace(/^.*"four".*$/m, change));
      assert.deepEqual(texts(digest), SAID);
      assert.match(digest.warnings.join(), /^Skipped malformed text on 1 line/);
    });
  }

  test(`${Writer.name}: a half-written message is delivered once it is whole`, () => {
    const home = new Home();
    const peer = new Writer(home).turn('one', 'two').turn('three', 'four');
    const text = readFileSync(peer.path, 'utf8');
    const cut = text.indexOf('four') + 2;
    home.write(peer.path, text.slice(0, cut));
    const first = home.json('catch-up --debounce-sec 0');
    assert.deepEqual([texts(first), first.warnings], [SAID.slice(0, 3), []]);
    assert.deepEqual(texts(peer.raw(text.slice(cut)) && home.json('catch-up')), ['four']);
  });

  test(`${Writer.name}: a lone surrogate comes out as valid Unicode`, () => {
    const home = new Home();
    new Writer(home).turn('one', 'a \ud83d b');
    assert.equal(home.json('review').entries[1].text, 'a \uFFFD b');
  });

  test(`${Writer.name}: mostly unknown records give a warning, never a quietly empty digest`, () => {
    const home = new Home();
    const peer = new Writer(home).raw(jsonl(Array.from({ length: 5 }, () => ({ type: 'utterance', says: 'hi' }))));
    assert.match(
      home.json(`review ${peer.pin}`).warnings[0],
      /unknown types \(utterance\)\. The transcript format may have changed/,
    );
  });
}

test('damaged, vanished and special files beside a session do not disturb it', () => {
  const home = new Home();
  new Claude(home).turn('one', 'two');
  new Codex(home).turn('three', 'four');
  for (const folder of ['.claude/projects/-home-dev-shop', '.claude/projects/-other', '.codex/sessions/2026/03/02']) {
    home.write(`${folder}/binary.jsonl`, Buffer.from([0xff, 0, 0x7b, 10, 0x22]));
    home.write(`${folder}/folder.jsonl/inside`, '');
    symlinkSync('/nowhere', home.at(`${folder}/vanished.jsonl`));
    spawnSync('mkfifo', [home.at(`${folder}/pipe.jsonl`)]);
  }
  assert.deepEqual(texts(home.json('review --runtime claude-code')), ['one', 'two']);
  assert.deepEqual(texts(home.json('review --runtime codex')), ['three', 'four']);
});

test('a transcript that shrank or was rewritten starts again, with a warning', () => {
  const home = new Home();
  const peer = new Claude(home).turn('one', 'two').turn('three', 'four');
  const text = readFileSync(peer.path, 'utf8');
  home.json('catch-up');
  home.write(peer.path, text.replace('four', 'FOUR'));
  const rewritten = home.json('catch-up');
  assert.deepEqual([texts(rewritten).length, /was rewritten/.test(rewritten.warnings)], [4, true]);
  home.write(peer.path, text.slice(0, text.indexOf('\n') + 1));
  const shrunk = home.json('catch-up');
  assert.deepEqual([texts(shrunk), /shrank/.test(shrunk.warnings)], [['one'], true]);
  assert.deepEqual(home.json('catch-up').warnings, []);
});

test('a Gemini CLI session that is one JSON object, and is cut off, is named as such', () => {
  const home = new Home();
  const start = { sessionId: 'cut', projectHash: 'a', messages: [{ id: '1', type: 'user', content: 'Hello.' }] };
  home.write('.gemini/tmp/shop/.project_root', '/home/dev/shop');
  const path = home.write(
    '.gemini/tmp/shop/chats/session-2026-03-02T09-00-cut.json',
    JSON.stringify(start).slice(0, -9),
  );
  assert.match(home.json(['review', path], { exit: 1 }).message, /is not whole JSON/);
});
