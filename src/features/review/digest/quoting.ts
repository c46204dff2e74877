// Another session's text, made unable to pose as ours.
import { printable } from '../../../text/safe.ts';
import { LABELS } from './markdown-header.ts';

/** Lines that would read as our own structure, even behind spaces or invisible characters. */
const LOOKALIKE = new RegExp(
  String.raw`^[ \t\xa0\xad\u1680\u180e\u2000-\u200d\u202f\u205f-\u2064\u3000\ufeff]{0,40}(?=#{2,3}(?!#)\s|#{1,6}\s*(?:user|assistant|hook|session-observer)\b|---+\s*$|` +
    String.raw`(?:> ?)?\*\*(?:${LABELS.join('|')})[^*\n]{0,40}(?::\*\*|\*\*:)|\[session-observer\]|</?session_observer|_Quoted from|_(?:The )?context (?:was )?c|` +
    String.raw`_(?:completed|pending-lifecycle|terminal-incomplete) )`,
  'gim',
);

/** A backslash marks each line that might pass for our own structure. */
export function quoted(text: string): string {
  return printable(text).replace(/^\n+/, '').trimEnd().replace(LOOKALIKE, '$&\\');
}
