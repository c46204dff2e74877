// Values that follow a secret's name, in settings, code, commands and prose.
import { execAt } from '../../io/bytes/patterns.ts';
import { FOREIGN_NAMES, isConstant, kindOf, NAME_HINT, speaksOfSecrets, type NameKind } from './names.ts';
import { endOf, WORD_START, type Span } from './spans.ts';
import { isCode, isPasswordLike, isPlace, isRandom, isSpeakable, isStandIn, UUID } from './values.ts';

const HINT = new RegExp(`${NAME_HINT}|${FOREIGN_NAMES}`, 'gi');
const NAME_START = new RegExp(
  String.raw`(?<=(?:([A-Za-z]{1,20})[ .])?${WORD_START}(?!(?<=\\)[nrt])([\w-]{0,60}))`,
  'y',
);
const NAME_END = /[\w-]{0,60}/y;

/** Most names in talk are followed by plain words, and then what is below need not even be compiled. */
const MAY_LEAD_TO_VALUE =
  /^(?:[^ .,]| [^a-z\u3000-\u9fff]| (?:is|was|to|for|of|on|ist|lautet|es|or|value|string)\b| [a-z]*[!-+\-/-Z^_]| [a-z]{16}|(?: [a-z]{4}){4})/;

const CLOSE = String.raw`(?:\\?["'\x60]\]?|\]|\*\*|__)?`;
const TYPE = String.raw`(?::? &?(?:[Ss]tr(?:ing)?|SecretStr|bytes)\??(?= ?=)|\[\d{0,4}\])?`;
/** The next line may start with its number, a diff's sign, or the file and line that `grep` puts there. */
const BREAK = String.raw`(?:\r?\n|\\n)(?:[\w./-]{1,120}[:-]\d{1,7}[:-])?[ \t\d→>+-]{0,40}`;
/** `=`, `:` and their like; an XML element; or the `value` beside a name. */
const OPERATOR = new RegExp(
  String.raw`${CLOSE}${TYPE}(?:[ \t]{0,60}(?:=>|[:?]=|<-|=(?![=~])|：)|:-| {0,40}:(?![:=]|//))(?:\*\*(?= ))?[ \t]{0,60}(?:[|>]-?${BREAK}(?<= )|(?<== ?)\\?${BREAK}(?<=[ \t])(?=\\?["'\x60]))?` +
    String.raw`|(?<=<[\w:.-]{1,80})>|(?:\\?["'])?,?(?: |${BREAK})?\\?"?[Vv]alue\\?"? {0,8}[:=] ?|"> ?|</key>\s{0,40}<string>`,
  'y',
);
/** The next argument, cell or word, which is often something else. */
const LOOSE_LINK = new RegExp(
  String.raw`\\?["']\)?(?:,| \|\|| \?\?| or) ?(?:default=)?(?=\\?["'])|(?: \|\|| \?\?| ===?)? ?\(?(?=\\?["'])|${CLOSE} {1,40}\| {1,40}|[是为は] ?` +
    String.raw`|${CLOSE}(?: (?:for|of|to|on) [^\n:=]{1,40}?| \([^\n)]{1,30}\))?(?:(?: is| was| to| ist| lautet| es)(?: now)?:? |:\s{1,8}(?:\x60{3}\w{0,10}\s{1,2})?)|${CLOSE}[ \t]{1,40}`,
  'y',
);
/** A quoted value a little further on: wrapped in a call, typed into a field, or the `value` or `default` of a block. */
const WRAPPED_LINK = /[^()]{0,8}?(?:\)?[\w:.[\]]{2,30}\(|[^]{0,60}?\b(?:[Vv]alue"?|default|send) ?[:=]? ?)(?=\\?["'])/y;
const QUOTED = /(?:[bru@]|\*\*)?(\\?["'`]|“)((?:(?!\1|”)[^\n]){1,4000})(?=\1|”)/y;
/** Up to the next setting of a connection string or a command. */
const BARE = /(?:(?!&&|[;,&] ?[A-Za-z][\w ]{1,30}=|<\/|\\[nrt"'])[^\s"'`\\，。]){1,4000}/y;
/** An app password as mail providers show it, where it has no quotes, as in a process list. */
const GROUPED = /( ?[=:] ?| is | )((?:[a-z]{4} ){3}[a-z]{4})(?![\w-])/y;
/** A bare value is judged by its start, or a long word full of names would be read once for each. */
const JUDGED_CHARS = 100;
const IN_QUERY = /[^\s"'`\\&#<)]{1,4000}/y;

const NAME_OR_PHRASE = /^[\w.:/=(),-]*[_.:/=(][\w.:/=(),-]*$|^[A-Z\d-]+$|^[a-z]+\d*-|%[sdvqw]|[${]\w+\}|^[#@][\w-]+$/;

interface Assignment {
  name: string;
  kind: NameKind;
  /** What lies between the name and the value. */
  link: string;
  value: string;
  isQuoted: boolean;
  /** Nothing else is on its line, as in a settings file. */
  isWholeLine: boolean;
}

export function* assignedSecrets(text: string): Generator<Span> {
  let searched = 0;
  for (const { 0: hint, index } of text.matchAll(HINT)) {
    if (index < searched) continue;
    const rest = execAt(NAME_END, text, index + hint.length)?.[0] ?? '';
    searched = index + hint.length + rest.length;
    const isFlag = text.slice(Math.max(0, index - 12), index).includes('-');
    if (!isFlag && !MAY_LEAD_TO_VALUE.test(text.slice(searched, searched + 100))) continue;
    const [, before = '', start] = execAt(NAME_START, text, index) ?? [];
    // Amazon's name for a secret has the word in it.
    if (start === undefined || text.endsWith(':secret', searched)) continue;
    // A client's note of a cut.
    if (text.startsWith('tokens truncated', index)) continue;
    const name = start + hint + rest;
    const kind = kindOf(name, before);
    const grouped = kind === 'password' || kind === 'likely' ? findGroupedPassword(text, name, searched) : undefined;
    const span = grouped ?? (kind && secretAfter(text, name, kind, searched));
    if (!span) continue;
    searched = span.to;
    yield span;
  }
}

/** In a sentence, four words of four letters may be just that. */
function findGroupedPassword(text: string, name: string, end: number): Span | undefined {
  const match = execAt(GROUPED, text, end);
  const [, link, value] = match ?? [];
  if (!match || !value) return undefined;
  const isSetting = name.startsWith('-') || link === '=';
  return isSetting || !value.split(' ').every(isSpeakable) ? endOf(match, value.length) : undefined;
}

function secretAfter(text: string, name: string, kind: NameKind, end: number): Span | undefined {
  const lead = text.slice(Math.max(0, end - name.length - 60), end - name.length);
  const isInQuery = lead.endsWith('?') || lead.endsWith('&');
  for (const [pattern, isSecret] of [
    [OPERATOR, isAssignedSecret],
    [LOOSE_LINK, isLooseSecret],
    [WRAPPED_LINK, isWrappedSecret],
  ] as const) {
    const link = execAt(pattern, text, end)?.[0];
    const span = link === undefined ? undefined : valueAt(text, end + link.length, isInQuery, JUDGED_CHARS);
    if (link === undefined || !span) continue;
    const value = text.slice(span.from, span.to);
    const isWholeLine =
      /(?:^|\n|\\n)[\s\d→+-]*[\w.]*$/.test(lead) && /^(?:\r?\n|\\n|$)/.test(text.slice(span.to, span.to + 2));
    const isQuoted = span.from > end + link.length;
    if (!isStandIn(value) && isSecret({ name, kind, link, value, isQuoted, isWholeLine }))
      return valueAt(text, end + link.length, isInQuery, Infinity);
  }
  return undefined;
}

function valueAt(text: string, at: number, isInQuery: boolean, maxBare: number): Span | undefined {
  const quoted = execAt(QUOTED, text, at);
  if (quoted?.[2]) return endOf(quoted, quoted[2].length);
  const bare = execAt(isInQuery ? IN_QUERY : BARE, text.slice(at, at + maxBare), 0)?.[0].replace(
    /(?<!\.\.?)[;,.:)\]}]{1,4}(?<!\.{3})$/,
    '',
  );
  return bare ? { from: at, to: at + bare.length } : undefined;
}

function isAssignedSecret({ name, kind, link, value, isQuoted, isWholeLine }: Assignment): boolean {
  // A test runner's line.
  if (name === 'PASS' && link.includes(':')) return false;
  const isVariableOfShell = isConstant(name) && link === '=';
  if (isPlace(value) || (!isQuoted && isCode(value) && !(isVariableOfShell && /\d/.test(value)))) return false;
  if (kind === 'possible') return isGenerated(value);
  if (kind === 'likely')
    return isPasswordLike(value) && (isRandom(value, 12) || !/^[\w:/.-]*[_:/][\w:/.-]*$/.test(value));
  if (speaksOfSecrets(value)) return false;
  // A lone `token` is as often a parser's.
  if (isQuoted) return isPasswordLike(value) || (name !== 'token' && /^[^\s,)+][ -~]*$/.test(value));
  if (/^\d+$/.test(value)) return value.length >= (kind === 'password' ? 4 : 12);
  if (isVariableOfShell || isPasswordLike(value) || (isConstant(name) && /^\w+[/+]\w/.test(value))) return true;
  // In code a bare word is another variable, and in prose it is the next word.
  if (!/^[A-Za-z][a-z-]{3,}$/.test(value) || name.toLowerCase().endsWith(value)) return false;
  return kind === 'password' && (link === '=' || isWholeLine);
}

function isLooseSecret({ name, kind, link, value, isQuoted }: Assignment): boolean {
  if (/^pass$/i.test(name) || isPlace(value) || (!isQuoted && isCode(value)) || speaksOfSecrets(value)) return false;
  if (name === 'PIN') return /^\d{4,8}$/.test(value);
  const isFlag = name.startsWith('-') && link === ' ';
  if (isFlag && kind === 'password') return isQuoted || isPasswordLike(value) || /^(?:--password|-\w+pass)$/.test(name);
  if (isFlag && kind === 'token') return isPasswordLike(value);
  if (kind === 'possible')
    return isGenerated(value) && /[A-Z]/.test(value) && /[a-z]/.test(value) && !/[/:=]\D{8}/.test(value);
  if (kind === 'token') return isRandom(value) && isPasswordLike(value);
  return isPasswordLike(value) && value.length >= 7 && (!NAME_OR_PHRASE.test(value) || isRandom(value, 12));
}

function isWrappedSecret(assignment: Assignment): boolean {
  return assignment.kind === 'password' && isLooseSecret(assignment);
}

/** Not an id, and not made of words and a hash, like the key of a cache. */
function isGenerated(value: string): boolean {
  // A count, with the rest of a line of code.
  if (/^\d+[,;)}]/.test(value)) return false;
  return isRandom(value, 20) && !UUID.test(value) && !/^[a-z]{4,}[./-][a-z]{4,}[./-]/.test(value);
}
