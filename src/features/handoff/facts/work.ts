// What was done. The judgements are those of `audit`.
import { statOf } from '../../../io/files/files.ts';
import { isPattern } from '../../../text/glob.ts';
import { shortPath } from '../../../text/layout.ts';
import type { Account } from '../../../work/account.ts';
import { countLines, presentPath } from '../../../work/edits/changed-files.ts';
import { isScratch } from '../../../work/places.ts';
import type { Step } from '../../../work/timeline/step.ts';
import { stepsOf, stepsOfTurn } from '../../../work/work.ts';
import { runOf } from '../../turns/command-runs.ts';
import type { Sources } from '../sources.ts';
import { isCutShort, KEPT_OUTPUTS, type WorkRecord } from '../work-record.ts';
import type { Fact } from './types.ts';

const LAST_CHECKS = 6;
const MOST_FINDINGS = 12;
/** A search that finds nothing exits 1, and is no warning to anyone. */
const LOOKUP = /^(?:grep|rg|test|which|diff|command)$/;

export function gatherTodos({ todos: state }: Account, lastTurn: number): Fact[] {
  if (!state) return [];
  const { turn, list } = state;
  // A list that the agent has not touched for turns has often been overtaken, so it gives no next action.
  const open = list.filter(({ isDone }) => !isDone && turn >= lastTurn);
  const facts: Fact[] =
    list.length > open.length ? [{ kind: 'todos', turn, todos: list.filter((todo) => !open.includes(todo)) }] : [];
  return open.length > 0 ? [...facts, { kind: 'open-todos', turn, todos: open }] : facts;
}

/** Where a turn was cut short, no reply says what its last steps found. */
export function gatherLastSteps(record: WorkRecord, cwd: string): Fact[] {
  const { turns, outputs } = record;
  const steps = isCutShort(record) ? stepsOfTurn(turns.at(-1) ?? [], turns.length) : [];
  // A script's own output mixes those of its commands, which follow it as steps.
  const isListedScript = (step: Step, at: number) => step.scriptCommands && steps[at + 1]?.step.nested;
  return steps
    .filter(({ step }, at) => !step.subagent && !isListedScript(step, at) && !isOurOwn(step))
    .slice(-KEPT_OUTPUTS)
    .map((numbered) => {
      const { name, label, named, status, toolClass } = numbered.step;
      const isTelling = status === 'error' || (toolClass !== 'read' && toolClass !== 'write');
      return {
        kind: 'step',
        run: runOf(numbered),
        tool: name,
        subject: named.map(({ path }) => shortPath(path, cwd)).join(', ') || label,
        isPending: status === 'pending',
        output: isTelling ? outputs.get(numbered.step) : undefined,
      };
    });
}

export function gatherChecks({ assessment, record, cwd }: Sources): Fact[] {
  const { standing, reason, checks: lines } = assessment;
  const kept = new Set(
    lines.toSorted((a, b) => Number(a.verdict === 'failed') - Number(b.verdict === 'failed')).slice(-LAST_CHECKS),
  );
  const steps = new Map(stepsOf(record).map(({ ref, step }) => [ref, step]));
  const listed = lines.flatMap((line): Fact | [] => {
    const step = line.verdict === 'unknown' ? steps.get(line.ref) : undefined;
    const ending = step && record.details.get(step)?.ending;
    return kept.has(line)
      ? { kind: 'check', line, changed: line.changedSince().map((path) => shortPath(path, cwd)), ending }
      : [];
  });
  // That no change is recorded does not show that none was made.
  return standing === 'unchanged' ? listed : [{ kind: 'standing', standing, reason }, ...listed];
}

export function gatherFiles({ additions, account, changed, record, skills, cwd }: Sources): Fact[] {
  const isHere = statOf(cwd) !== undefined;
  const isGone = (path: string) => isHere && !statOf(path);
  const steps = stepsOf(record).map(({ step }) => step);
  const written = new Set(account.files.flatMap(({ path, movedTo }) => [path, movedTo]));
  // A command that hides its errors may have found no such file.
  const isSure = ({ status, subagent, invocations }: Step) =>
    status === 'completed' &&
    !subagent &&
    invocations.every(
      ({ joint, isRedirected }, at) =>
        !isRedirected && (joint === '&&' || joint === '|' || at === invocations.length - 1),
    );
  const read = [
    ...new Set(
      steps
        .filter(isSure)
        .flatMap((step) => step.files.flatMap(({ action, path }) => (action === 'read' ? path : [])))
        .reverse(),
    ),
  ]
    .filter((path) => !written.has(path) && !isScratch(path, cwd) && !isGone(path))
    .map((path) => shortPath(path, cwd));
  const notes = account.files.flatMap(({ path, action }) =>
    action === 'write' && isScratch(path, cwd) && path.endsWith('.md') ? path : [],
  );
  const started = steps.filter(({ toolClass, status }) => toolClass === 'delegate' && status !== 'error').length;
  const facts: (Fact | false)[] = [
    ...additions.keep.map(({ path, lines }): Fact => ({ kind: 'kept', path, lines, isGone: isGone(path) })),
    !isHere && changed.length + read.length > 0 && { kind: 'no-project' },
    started > account.subagents.length && { kind: 'unseen-subagents' },
    notes.length > 0 && { kind: 'agent-notes', paths: notes.reverse() },
    skills.length > 0 && { kind: 'skills', names: skills },
    read.length > 0 && { kind: 'read', paths: read },
    ...changed.map((file): Fact => ({
      kind: 'file',
      file,
      ...countLines(file),
      isGone: file.action === 'write' && !isPattern(file.path) && isGone(presentPath(file)),
    })),
  ];
  return facts.filter((fact) => fact !== false);
}

export function gatherGotchas({ record, account, assessment }: Sources): Fact[] {
  const steps = stepsOf(record).filter(({ step }) => step.command && !isOurOwn(step));
  // Once anything has worked again, an earlier failure may well have been got round.
  const failures = steps
    .slice(steps.findLastIndex(({ step }) => step.status === 'completed') + 1)
    .filter(
      ({ step: { exitCode, refused, check, invocations } }) =>
        exitCode && !refused && !check && !(exitCode === 1 && invocations.every(({ program }) => LOOKUP.test(program))),
    );
  // What was said of a run that another has since replaced tells nothing of how the work stands.
  const replaced = new Set(steps.flatMap(({ step, ref }) => (step.check && step.git.length === 0 ? ref : [])));
  for (const { ref } of assessment.checks) replaced.delete(ref);
  const findings = assessment.findings
    .filter(({ kind, ref }) => kind !== 'failing-check' && !(kind === 'false-claim' && replaced.has(ref ?? '')))
    .slice(0, MOST_FINDINGS);
  return [
    ...findings.reverse().map((finding): Fact => ({ kind: 'finding', finding })),
    ...account.git.stashes
      .filter(({ wasApplied }) => !wasApplied)
      .slice(0, 3)
      .map(({ ref }): Fact => ({ kind: 'stash', ref })),
    ...failures.slice(-3).map((each): Fact => ({
      kind: 'failure',
      run: runOf(each),
      turn: each.turn,
      error: record.details.get(each.step)?.error,
    })),
    ...record.warnings.map(({ text }): Fact => ({ kind: 'warning', text })),
  ];
}

function isOurOwn({ invocations }: Step): boolean {
  return invocations.some(({ program, args }) =>
    /session-observer(?:\.mjs)? (?:handoff|cost)\b/.test([program, ...args.slice(0, 2)].join(' ')),
  );
}
