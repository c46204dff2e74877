// The files and skills of a context as a tree, and what a tick in it does to the selection.
import type { ResourceBucket } from '../../../../features/cost/types.ts';
import type { BaselineChoice } from '../../../../state/user-entries.ts';

export interface Branch {
  /** A file's or folder's path. The skills' branch has only their common start. */
  path: string;
  name: string;
  leaves: ResourceBucket[];
  tokens: number;
  children: Branch[];
}

const SKILLS = 'skill:';

export function treeOf(resources: ResourceBucket[], cwd: string | null): Branch[] {
  const skills = resources.filter(({ path }) => path.startsWith(SKILLS));
  const inside = resources.filter(({ path }) => cwd !== null && path !== cwd && covers(cwd, path));
  const outside = resources.filter((each) => !skills.includes(each) && !inside.includes(each));
  const named = skills.map((skill) => branch(skill.path, SKILLS.length, [skill], []));
  return [
    ...branchesOf(inside, (cwd?.replace(/[\\/]$/, '').length ?? 0) + 1),
    ...branchesOf(outside, 0),
    ...(skills.length > 0 ? [{ ...branch(SKILLS, 0, skills, named), name: 'Skills' }] : []),
  ];
}

/** A folder is saved as such, so that its later files follow it. */
export function ticked(choice: BaselineChoice, { path, leaves }: Branch, isSelected: boolean): BaselineChoice {
  const others = (paths: string[]) => paths.filter((other) => !covers(path, other));
  const next = { excluded: others(choice.excluded), included: others(choice.included) };
  const isOverruled = [...next.excluded, ...next.included].some((other) => covers(other, path));
  const isUsual = !isOverruled && leaves.every(({ selectedByDefault }) => selectedByDefault === isSelected);
  if (!isUsual)
    next[isSelected ? 'included' : 'excluded'].push(...(path === SKILLS ? leaves.map((leaf) => leaf.path) : [path]));
  return next;
}

/** Groups by the part of the path that starts at `from`. A folder with one entry shares its row. */
function branchesOf(leaves: ResourceBucket[], from: number): Branch[] {
  const groups = Map.groupBy(leaves, ({ path }) => path.slice(0, from + 1 + path.slice(from + 1).search(/[\\/]|$/)));
  const branches = [...groups].map(([path, members]) => {
    const children = branchesOf(
      members.filter((leaf) => leaf.path !== path),
      path.length + 1,
    );
    const [only, second] = children;
    return only && !second ? branch(only.path, from, members, only.children) : branch(path, from, members, children);
  });
  return branches.sort((a, b) => b.tokens - a.tokens);
}

function branch(path: string, from: number, leaves: ResourceBucket[], children: Branch[]): Branch {
  return {
    path,
    name: path.slice(from),
    leaves,
    children,
    tokens: leaves.reduce((sum, { tokens }) => sum + tokens, 0),
  };
}

function covers(folder: string, path: string): boolean {
  return path.startsWith(folder) && (/[:\\/]$/.test(folder) || /^(?:$|[\\/])/.test(path.slice(folder.length)));
}
