// A file's patch, with its lines numbered where the record has their numbers.
import { shortPath } from '../../../../text/layout.ts';
import { printable } from '../../../../text/safe.ts';
import { h, lazy, type Child } from '../dom.ts';
import { isToggled, toggle } from '../place.ts';

const FIRST_LINES = 300;
const KINDS: Record<string, string> = { '+': 'added', '-': 'removed' };

export function changeWords({ path, movedTo }: { path: string; movedTo?: string | null }, cwd: string | null): string {
  return shortPath(path, cwd) + (movedTo ? ` → ${shortPath(movedTo, cwd)}` : '');
}

export function lineCounts({ added, removed }: { added?: number | null; removed?: number | null }): Child {
  return (
    typeof added === 'number' &&
    h('span.counts', {}, h('ins', {}, `+${added}`), ' ', h('del', {}, `−${removed ?? '?'}`))
  );
}

export function patchOf(patch: string, key: string): Child {
  const all = patch.replace(/\n$/, '').split('\n');
  const lines = all.slice(
    Math.max(
      0,
      all.findIndex((line) => line.startsWith('@@')),
    ),
  );
  const isCut = lines.length > 2 * FIRST_LINES && !isToggled(key);
  return [
    lazy('div.patch', `${isCut} ${patch}`, () => rowsOf(isCut ? lines.slice(0, FIRST_LINES) : lines)),
    isCut && h('button.quiet.more', { onclick: () => toggle(key) }, `Show all ${lines.length.toLocaleString()} lines`),
  ];
}

function rowsOf(lines: string[]): Child {
  let [before, after] = [NaN, NaN];
  return lines.map((line, at) => {
    const sign = line.charAt(0);
    if (sign === '@') {
      const [, from, to] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
      [before, after] = [Number(from), Number(to)];
      return at > 0 && h('div.gap', { role: 'separator' });
    }
    if (sign === '\\') return undefined;
    const numbers = [sign === '+' ? NaN : before++, sign === '-' ? NaN : after++];
    return h(
      `div.${KINDS[sign] ?? ''}`,
      {},
      numbers.map((number) => h('span.number', {}, number ? String(number) : '')),
      h('span.sign', {}, sign),
      h('code', {}, printable(line.slice(1).replace(/\r$/, ''))),
    );
  });
}
