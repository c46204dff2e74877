// A file is passed over if it lacks an expression's plain text. That must never lose a hit.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../../support/random.mjs';
import { loadSource } from '../../support/source.mjs';

const { queryOf } = await loadSource('features/search/query.ts');

const PIECES =
  String.raw`a b ab B é 1 . \. \d \s \b \x61 \u0062 \141 \1 \cJ \k \n \" \\ / [ab] [^a] [|(] [\]a] [] ( (?: (?= (?! (?<n> \k<n> ) ) | * + ? {0} {0,2} {2} {1,} {a} ^ $ 😀`.split(
    ' ',
  );
const CHARS = [...'aaabbbB1é. \n"\\/|(]{}😀'];

test('whatever an expression matches holds its trace', () => {
  const random = seeded(1);
  const some = (choices, most) =>
    Array.from({ length: 1 + random(most) }, () => choices[random(choices.length)]).join('');
  let checked = 0;
  for (let round = 0; round < 20_000; round++) {
    const expression = some(PIECES, 5);
    let query;
    try {
      query = queryOf(expression, true);
    } catch (error) {
      assert.equal(error.code, 'BAD_REGEX');
      continue;
    }
    const texts = query.trace ? Array.from({ length: 30 }, () => some(CHARS, 6)) : [];
    for (const text of texts.filter((each) => query.pattern.test(each))) {
      checked += 1;
      const bytes = Buffer.from(JSON.stringify(text)).toString('latin1');
      assert.match(bytes, query.trace.pattern, `${expression} in ${text}`);
      const { words = [''] } = query.trace;
      assert.ok(
        words.some((word) => bytes.toLowerCase().includes(word.toLowerCase())),
        `${expression} in ${text}`,
      );
    }
  }
  assert.ok(checked > 3000, `only ${checked} were checked`);
});

test('the trace is the longest plain run of each branch', () => {
  assert.equal(queryOf(String.raw`rounding\s+errors?|time(d )?out`, true).trace.pattern.source, 'rounding|time');
  assert.equal(queryOf(String.raw`rounding|\d+`, true).trace, undefined);
});
