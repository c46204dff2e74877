import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadSource } from '../../support/source.mjs';

const { findRuns, parseCall, TASK_RUNNERS, TOOLS } = await loadSource(
  'work/checks/runs.ts',
  'work/shell/parser.ts',
  'work/checks/tools/index.ts',
  'work/checks/tools/task-runners.ts',
);

test("each row's pattern spells out the first letters of its programs", () => {
  for (const { command } of [...TOOLS, ...TASK_RUNNERS]) {
    const words = [...new Set(command.source.match(/[a-z]+/gi))];
    // A pattern such as `g?make` or `[Ii]nvoke` joins two of its words, or a letter and a word.
    const starts = [...words, ...new Set(words.join(''))];
    const joined = starts.flatMap((start) => words.map((word) => start + word));
    const program = new RegExp(`^(?:${command.source})(?= |$)`);
    const isMatched = (name) =>
      ['', ...words.flatMap((word) => [` ${word}`, ` -${word}`, `-${word}`])].some((rest) => program.test(name + rest));
    const missed = joined.filter((name) => !command.source.includes(name.slice(0, 3)) && isMatched(name));
    assert.deepEqual(missed, [], command.source);
  }
});

test('a program that runs both tasks and tests is told apart by its next word', () => {
  const commands = [
    'bun test',
    'bun run test',
    'bun test:unit',
    'deno test',
    'deno task test',
    'node --test',
    'gmake test',
  ];
  assert.deepEqual(
    commands.map((command) => findRuns(parseCall({ command }, '/work')).runs[0].isTask),
    [false, true, true, false, true, false, true],
  );
});
