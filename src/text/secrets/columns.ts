// Secrets in a column that is named for them: of a Markdown table, of CSV, or of an SQL insert.
import { kindOf } from './names.ts';
import { endOf, type Span } from './spans.ts';
import { isCode, isPasswordLike, isStandIn } from './values.ts';

const HINT = /(?:password|secret|token|api.?key)[`"*]{0,2} {0,40}[,|)\r\n]/i;
const CELL = /(?:^|[,|])[ \t]{0,40}(?:'([^'\n]{0,200})|"([^"\n]{0,200})|[`*]{0,2}([^\s,|`]{0,200}))/g;
const INSERT = /INSERT INTO \S{1,80} ?\(([^()]{1,400})\)\s{1,20}VALUES([^;]{1,2000})/gi;
const HEADER = /^\|?(?:[\w `"*-]{1,40}[,|]){1,20}[\w `"*-]{0,40}\r?$/;

export function* columnSecrets(text: string): Generator<Span> {
  if (!HINT.test(text)) return;
  for (const insert of text.matchAll(INSERT)) {
    const [, header = '', rows = ''] = insert;
    const start = endOf(insert, rows.length).from;
    for (const row of rows.matchAll(/\(([^\n]*?)(?=\)\s*(?:,|$))/g))
      yield* cellsAt(secretColumns(header), row[1] ?? '', start + row.index + 1);
  }
  let columns: number[] = [];
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    if (!/[,|]/.test(line)) columns = [];
    else if (columns.length > 0) yield* cellsAt(columns, line.replace(/^\|/, ' '), index);
    else if (HINT.test(`${line}\n`) && HEADER.test(line)) columns = secretColumns(line.replace(/^\|/, ''));
  }
}

function secretColumns(header: string): number[] {
  return header.split(/[,|]/).flatMap((name, at) => (['password', 'token'].includes(kindOf(name, '') ?? '') ? at : []));
}

function* cellsAt(columns: number[], row: string, start: number): Generator<Span> {
  for (const [at, cell] of [...row.matchAll(CELL)].entries()) {
    const value = cell[1] ?? cell[2] ?? cell[3] ?? '';
    const { from, to } = endOf(cell, value.length);
    if (columns.includes(at) && isPasswordLike(value) && !isStandIn(value) && !isCode(value))
      yield { from: start + from, to: start + to };
  }
}
