// The blocks of Markdown that agents write. Unlike in CommonMark, a line break stays one, since logs get pasted.
import { printable } from '../../text/safe.ts';
import { renderDirective } from './directives.ts';
import { inline } from './inline.ts';
import { el, type Part } from './markup.ts';
import { readPastedDiff } from './pasted-diff.ts';

const MAX_DEPTH = 8;
const FENCE = /^( {0,12})(`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6}) +(\S.*)/;
const RULE = /^ {0,3}([-*_])\1{2,} *$/;
const QUOTE = /^ {0,3}> ?/;
/** A `+` is no bullet: where one starts a line, it means something. */
const ITEM = /^( {0,12})([-*•]|\d{1,9}[.)]) (?= *\S)/;
const DIVIDER = /^(?=.*\|)(?=.*-)[ |:-]+$/;
const CODE_OR_BAR = /(?<!`)(`{1,3})(?!`).{1,1000}?(?<!`)\1(?!`)|\\.|\|/g;

/** Takes lines from `at` on, if its kind of block starts there. */
type Reader = (lines: string[], at: number, depth: number) => [block: Part, next: number] | undefined;

export function renderProse(text: string): Part {
  return renderBlocks(printable(text).trim().split('\n'), 0);
}

function renderBlocks(lines: string[], depth: number): Part {
  if (depth > MAX_DEPTH) return el('p', {}, lines.join('\n'));
  const found: Part[] = [];
  let paragraph: string[] = [];
  const endParagraph = () => {
    if (paragraph.length > 0) found.push(el('p', {}, inline(paragraph.join('\n'))));
    paragraph = [];
  };
  for (let at = 0; at < lines.length;) {
    const line = lines[at] ?? '';
    const block =
      readCode(lines, at, depth) ??
      readPastedDiff(lines, at) ??
      readOneLineBlock(lines, at, depth) ??
      readQuote(lines, at, depth) ??
      readTable(lines, at, depth) ??
      readList(lines, at, depth);
    if (block || !line.trim()) endParagraph();
    else paragraph.push(line);
    found.push(block?.[0]);
    at = block?.[1] ?? at + 1;
  }
  endParagraph();
  return found;
}

const readCode: Reader = (lines, at) => {
  const [, indent = '', fence] = FENCE.exec(lines[at] ?? '') ?? [];
  if (!fence) return undefined;
  const end = findEnd(lines, at + 1, (line) => !(line.trim().startsWith(fence) && /^\s*[`~]+\s*$/.test(line)));
  const text = lines.slice(at + 1, end).map((line) => outdent(line, indent.length));
  return [el('pre', {}, text.join('\n')), end + 1];
};

/** The page's own headings come first, so these start at the fourth level. */
const readOneLineBlock: Reader = (lines, at) => {
  const line = lines[at] ?? '';
  const [, signs = '', text] = HEADING.exec(line) ?? [];
  if (text) return [el(`h${Math.min(6, Math.max(4, signs.length + 2))}`, {}, inline(text)), at + 1];
  const block = RULE.test(line) ? el('hr') : renderDirective(line);
  return block && [block, at + 1];
};

const readQuote: Reader = (lines, at, depth) => {
  const end = findEnd(lines, at, (line) => QUOTE.test(line));
  if (end === at) return undefined;
  const quoted = lines.slice(at, end).map((line) => line.replace(QUOTE, ''));
  return [el('blockquote', {}, renderBlocks(quoted, depth + 1)), end];
};

const readTable: Reader = (lines, at) => {
  const [head = '', divider = ''] = [lines[at], lines[at + 1]];
  if (!head.includes('|') || !DIVIDER.test(divider)) return undefined;
  const sides = splitCells(divider).map((cell) =>
    cell.endsWith(':') ? (cell.startsWith(':') ? 'centre' : 'right') : '',
  );
  const row = (tag: string, line: string) =>
    el(
      'tr',
      {},
      splitCells(line).map((cell, column) => el(`${tag}.${sides[column] ?? ''}`, {}, inline(cell))),
    );
  const end = findEnd(lines, at + 2, (line) => line.includes('|'));
  const body = lines.slice(at + 2, end).map((line) => row('td', line));
  return [el('div.table', {}, el('table', {}, el('thead', {}, row('th', head)), el('tbody', {}, body))), end];
};

const readList: Reader = (lines, at, depth) => {
  const [, indent = '', first] = ITEM.exec(lines[at] ?? '') ?? [];
  if (!first) return undefined;
  const isNumbered = /\d/.test(first);
  const isInside = (line: string) => !line.trim() || line.search(/\S/) > indent.length + 1;
  const items: Part[] = [];
  let next = at;
  for (;;) {
    const [marker, , sign = ''] = ITEM.exec(lines[next] ?? '') ?? [];
    if (!marker || /\d/.test(sign) !== isNumbered) break;
    const end = findEnd(lines, next + 1, isInside);
    const text = (lines[next] ?? '')
      .slice(marker.length)
      .replace(/^\[([ xX])\] /, (_, tick) => (tick === ' ' ? '☐ ' : '☑ '));
    const rest = lines.slice(next + 1, end).map((line) => outdent(line, marker.length));
    // Each keeps its own number, since a later message may refer to it.
    items.push(el('li', { value: isNumbered && parseInt(sign, 10) }, renderBlocks([text, ...rest], depth + 1)));
    next = end;
  }
  return [el(isNumbered ? 'ol' : 'ul', {}, items), next];
};

/** A bar between backticks belongs to the code. */
function splitCells(line: string): string[] {
  const row = line.trim().replace(/^\||(?<!\\)\|$/g, '');
  const bars = [...row.matchAll(CODE_OR_BAR)].filter(([found]) => found === '|').map(({ index }) => index);
  return [-1, ...bars].map((bar, at) =>
    row
      .slice(bar + 1, bars[at])
      .trim()
      .replaceAll('\\|', '|'),
  );
}

function findEnd(lines: string[], from: number, belongs: (line: string) => boolean): number {
  let end = from;
  while (end < lines.length && belongs(lines[end] ?? '')) end += 1;
  return end;
}

function outdent(line: string, most: number): string {
  return line.slice(Math.min(most, Math.max(0, line.search(/[^ ]/))));
}
