// Which resources a restart would load again.
import { fits } from '../text/glob.ts';

/** Skills, and the project's files that its `.gitignore` does not name. */
export function usualSelection(project: string | null, gitignore: string): (key: string) => boolean {
  const rules = gitignore
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => {
      const pattern = line.replace(/^!/, '').replace(/\/(?:\*\*)?$/, '');
      const parts = pattern.replace(/^(?:\*\*)?\//, '').split('/');
      return { ignores: !line.startsWith('!'), parts, isAnchored: pattern.includes('/') && !pattern.startsWith('**/') };
    });
  const known = new Map<string, boolean>();
  const decide = (key: string) => {
    if (project === null || !isUnder(key, project)) return key.startsWith('skill:');
    const names = key.slice(project.length).split(/[\\/]/).filter(Boolean);
    const rule = rules.findLast(({ parts, isAnchored }) =>
      names.some((_, from) => (from === 0 || !isAnchored) && parts.every((part, at) => fits(part, names[from + at]))),
    );
    return !rule?.ignores;
  };
  return (key) => known.get(key) ?? known.set(key, decide(key)).get(key) ?? false;
}

export function isUnder(path: string, folder: string): boolean {
  return path.startsWith(folder) && (/[\\/]$/.test(folder) || /^(?:$|[\\/])/.test(path.slice(folder.length)));
}
