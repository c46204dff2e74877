// The files that a session's steps changed, each with its edits added up.
import type { FileUse } from '../../runtimes/events.ts';
import { isPattern, reaches } from '../../text/glob.ts';
import { shortPath } from '../../text/layout.ts';
import type { GitFact, Reach } from '../git/fact.ts';
import { isCode, isSource, isSourceFolder } from '../places.ts';
import { isBroughtByGit } from '../timeline/observed.ts';
import type { Step, StepFile } from '../timeline/step.ts';
import type { NumberedStep } from '../work.ts';
import { marksInRewrites, type Mark, type MarkKind } from './marks.ts';
import { addPatch, noChange, totalChange, type NetChange } from './net-change.ts';
import type { KeepsHunks, StepEdit } from './step-edits.ts';

/** The text of edits that one command may hold. */
const MAX_KEPT_CHARS = 24 << 20;

/** Plain data, so that a later read can add to it. A file that was moved keeps its first name. */
export interface ChangedFile extends FileUse {
  action: 'write' | 'move' | 'delete';
  turns: number[];
  /** Of the last step that changed it. */
  ref: string;
  subagent?: string;
  /** The session made it. */
  isNew: boolean;
  /** It is seen to have been there before the session. */
  existed: boolean;
  isBinary: boolean;
  /** Absent until it has a recorded edit. */
  counts?: NetChange;
  isRemovedKnown: boolean;
  /** `null` if some edit's text was not kept. */
  patch?: NetChange | null;
  /** A command changed it, or may have, in a way that is not recorded. */
  hasEarlierChange: boolean;
  hasLaterChange: boolean;
  /** Only formatters and git have touched it. */
  isUntouchedByHand: boolean;
  /** How far its last change is seen to have got in git. */
  inGit: 'changed' | 'staged' | 'committed';
  isTracked: boolean;
  /** The step that threw its last change away, or stashed it. */
  takenBack?: { ref: string; isStashed: boolean };
  /** When it first and last changed, and when its code did, as places in the session's order. */
  firstChangedAt: number;
  changedAt: number;
  codeChangedAt?: number;
  /** By kind and then by text: how many such lines it has gained. */
  marks: Partial<Record<MarkKind, Record<string, number>>>;
  /** Of the last step that left a mark. */
  markedIn?: string;
}

/** Keeps the text of the wanted files' edits, while there is room. */
export function keeping(isWanted: (path: string) => boolean = () => true): KeepsHunks {
  let room = MAX_KEPT_CHARS;
  return (path, chars) => {
    if (chars > room || !isWanted(path)) return false;
    room -= chars;
    return true;
  };
}

/** In lines, by its recorded edits. `null` where that is not known. */
export function countLines({
  counts,
  isRemovedKnown,
  action,
  hasLaterChange,
}: ChangedFile): Record<'added' | 'removed', number | null> {
  if (!counts || (action === 'delete' && hasLaterChange)) return { added: null, removed: null };
  const { added, removed } = totalChange(counts);
  return { added, removed: isRemovedKnown ? removed : null };
}

export function presentPath({ path, movedTo }: FileUse): string {
  return movedTo ?? path;
}

export class ChangedFiles {
  /** In the order of their first change. */
  readonly all: ChangedFile[];
  private readonly byPath: Map<string, ChangedFile>;
  private readonly uncommitted: Set<ChangedFile>;
  private readonly mask: (text: string) => string;

  constructor(all: ChangedFile[] = [], mask = (text: string) => text) {
    this.all = all;
    this.mask = mask;
    this.byPath = new Map(all.map((file) => [presentPath(file), file]));
    this.uncommitted = new Set(all.filter(({ inGit }) => inGit !== 'committed'));
  }

  /** `now` is the step's place among all. Gives the files that it changed. */
  addUses(numbered: NumberedStep, uses: StepFile[], now: number): ChangedFile[] {
    const { step, turn, ref } = numbered;
    const targets = new Set(uses.map(({ movedTo }) => movedTo));
    const changed = new Set<ChangedFile>();
    for (const use of uses) {
      const { action, by } = use;
      if (action === 'read' || (action === 'write' && targets.has(use.path))) continue;
      const path = this.mask(use.path);
      // What a pull or a switch brings is not the session's work, and a stash has its own fact.
      if (isBroughtByGit(use) && (!this.byPath.has(path) || step.git.some(({ kind }) => kind.endsWith('stashed'))))
        continue;
      const edit = step.edits?.find((each) => each.path === use.path);
      const isWide = !edit && !this.byPath.has(path) && (isPattern(path) || !/[^\\/.]\.\w+$/.test(path));
      if (isWide && by !== 'git') for (const file of this.all) this.touchIfWithin(file, path, use, now);
      if (isWide && by) continue;
      const file = this.byPath.get(path) ?? this.begin(path, action, use, edit, now);
      if (edit && !changed.has(file)) this.addEdit(file, edit, ref);
      else if (!edit && action !== 'move') file.hasLaterChange = true;
      if (!edit && use.rewrites) this.addMarks(file, marksInRewrites(path, use.rewrites), ref);
      if (file.turns.at(-1) !== turn) file.turns.push(turn);
      file.action = action === 'write' && file.movedTo ? 'move' : action;
      if (action === 'move' && use.movedTo) this.move(file, this.mask(use.movedTo));
      changed.add(file);
      if (by) continue;
      if (isCodeChange(file, path, action, step, edit)) file.codeChangedAt = now;
      Object.assign(file, {
        ref,
        subagent: step.subagent,
        changedAt: now,
        inGit: 'changed',
        takenBack: undefined,
        isUntouchedByHand: false,
      });
      this.uncommitted.add(file);
    }
    return [...changed];
  }

  /** Gives the files whose changes it took away. */
  addGitFact(fact: GitFact, ref: string): ChangedFile[] {
    if (fact.hasWorked === false) return [];
    const within = (paths: Reach) =>
      [...this.uncommitted].filter((file) => paths === 'all' || paths.some((path) => reaches(path, presentPath(file))));
    switch (fact.kind) {
      case 'staged':
        for (const file of within(fact.paths))
          if (file.isTracked || fact.takesUntracked) Object.assign(file, { inGit: 'staged', isTracked: true });
        return [];
      case 'committed':
        if (fact.hasWorked) this.commit(within(fact.paths));
        return [];
      case 'discarded': {
        const isTaken = ({ isTracked, inGit }: ChangedFile) =>
          fact.takes === 'untracked' ? !isTracked : isTracked && (fact.takes === 'uncommitted' || inGit === 'changed');
        const spared = new Set(within(fact.spared ?? []));
        const taken = within(fact.paths).filter((file) => isTaken(file) && !spared.has(file));
        return this.takeBack(taken, { ref, isStashed: false });
      }
      case 'stashed':
        return this.takeBack(
          within(fact.paths).filter(({ isTracked }) => isTracked || fact.takesUntracked),
          { ref, isStashed: true },
        );
      case 'reset':
        // Which commits held which files is not followed, so any may have gone back.
        for (const file of this.all) {
          file.hasLaterChange ||= fact.isHard;
          if (fact.isHard) continue;
          file.inGit = 'changed';
          this.uncommitted.add(file);
        }
        return [];
      default:
        return [];
    }
  }

  /** For the stash that the step `ref` made. Gives its files. */
  unstash(ref: string, isApplied: boolean): ChangedFile[] {
    const files = [...this.uncommitted].filter(({ takenBack }) => takenBack?.isStashed && takenBack.ref === ref);
    for (const file of files) file.takenBack = isApplied ? undefined : { ref, isStashed: false };
    return files;
  }

  /** `named` are those that the commit took beside what was staged. */
  private commit(named: ChangedFile[]): void {
    for (const file of named) if (file.isTracked) file.inGit = 'staged';
    for (const file of this.uncommitted) {
      if (file.inGit !== 'staged') continue;
      file.inGit = 'committed';
      this.uncommitted.delete(file);
    }
  }

  private takeBack(files: ChangedFile[], takenBack: ChangedFile['takenBack']): ChangedFile[] {
    const taken = files.filter((file) => !file.takenBack && !file.isUntouchedByHand);
    for (const file of taken) file.takenBack = takenBack;
    return taken;
  }

  private begin(
    path: string,
    action: ChangedFile['action'],
    { by, rewrites }: StepFile,
    edit: StepEdit | undefined,
    now: number,
  ): ChangedFile {
    const isNew = edit?.creates === true;
    const existed = edit
      ? !isNew && edit.removed !== undefined
      : action !== 'write' || by !== undefined || rewrites !== undefined;
    const file: ChangedFile = {
      path,
      action,
      turns: [],
      ref: '',
      isNew,
      existed,
      isBinary: false,
      isRemovedKnown: true,
      hasEarlierChange: false,
      hasLaterChange: false,
      isUntouchedByHand: true,
      inGit: 'committed',
      isTracked: !isNew,
      firstChangedAt: now,
      changedAt: 0,
      marks: {},
    };
    this.all.push(file);
    this.byPath.set(path, file);
    return file;
  }

  private addEdit(file: ChangedFile, edit: StepEdit, ref: string): void {
    const mayHaveChanged = file.hasLaterChange || file.takenBack !== undefined;
    file.hasEarlierChange ||= !file.counts && mayHaveChanged;
    addPatch((file.counts ??= noChange(false)), edit.outline, mayHaveChanged);
    if (edit.patch && file.patch !== null) addPatch((file.patch ??= noChange(true)), edit.patch, mayHaveChanged);
    else file.patch = null;
    file.hasLaterChange = false;
    file.isBinary ||= edit.isBinary;
    file.isRemovedKnown &&= edit.removed !== undefined;
    this.addMarks(file, edit.marks, ref);
  }

  private addMarks(file: ChangedFile, added: Mark[], ref: string): void {
    if (file.takenBack) file.marks = {};
    for (const [kind, text, sign] of added) {
      // The space keeps a line such as `constructor` from being taken for a member of every object.
      const [marks, key] = [(file.marks[kind] ??= {}), ` ${this.mask(text)}`];
      marks[key] = (marks[key] ?? 0) + sign;
      if (kind !== 'assertion' || sign < 0) file.markedIn = ref;
    }
  }

  private move(file: ChangedFile, to: string): void {
    this.byPath.delete(presentPath(file));
    file.movedTo = to;
    this.byPath.set(to, file);
  }

  private touchIfWithin(file: ChangedFile, named: string, { action, by }: StepFile, now: number): void {
    if (file.hasLaterChange && by) return;
    const folder = named.replace(/[\\/][^\\/]*[*?].*/, '');
    if (!file.path.startsWith(folder) || !reaches(named, presentPath(file))) return;
    file.hasLaterChange = true;
    if (action === 'delete') file.action = action;
    if (!by && file.codeChangedAt !== undefined) file.codeChangedAt = now;
  }
}

/** Commands also write logs and data, so a file that no tool has edited must be source to count. */
function isCodeChange(
  file: ChangedFile,
  path: string,
  action: ChangedFile['action'],
  step: Step,
  edit?: StepEdit,
): boolean {
  if (edit || !step.command || file.counts) return isCode(path) && !edit?.isCosmetic;
  if (isSource(path) || isPattern(path)) return true;
  return action !== 'write' && isSourceFolder(shortPath(path, step.folder ?? null));
}
