// Masks secrets. Every pattern starts at a boundary or a fixed prefix, so that it runs in linear time.

const MASK = '[REDACTED]';

/** The start of a word, also just after an escaped newline or tab in JSON text. */
const START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]))`;

const TOKEN_SHAPES = [
  String.raw`sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}`,
  String.raw`sk-(?=[\w-]{0,200}?[A-Za-z0-9]{16})[\w-]{16,}`,
  String.raw`[sr]k_(?:live|test)_\w{16,}`,
  String.raw`(?:gh[pousr]|github_pat|npm|hf|gsk|whsec|shpat|dop_v1)_(?=\w{0,100}?[A-Za-z0-9]{20})\w{20,}`,
  String.raw`(?:glpat|pypi|xai)-(?=[\w-]{0,200}?[A-Z0-9])[\w-]{20,}`,
  String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b`,
  String.raw`AIza[\w-]{30,}`,
  String.raw`ya29\.[\w.-]{20,}`,
  String.raw`(?:xox[abeprs]|xapp)-[\w-]{10,}`,
  String.raw`SG\.[\w-]{16,}\.[\w-]{16,}`,
  String.raw`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{4,}`,
];

const SECRET_WORD =
  /(?:secret|passw(?:or)?d|passphrase|token|credentials?|(?:api|access|private|secret|signing|encryption|master)[_-]?key|[_-](?:pass|pwd))(?:[_-]?(?:key|base|value|\d+))*$/i;
/** Values that name a secret, or a type, without being one. */
const NOT_A_VALUE =
  /^(?:[$<{[(%*]|\.{3}|process\.env\b|os\.(?:environ|getenv)\b|(?:true|false|null|nil|none|undefined|string|str|number|boolean|await|new|required)$)/i;

/** In each, group 1 is context that stays, and the rest is the secret. */
const PATTERNS = [
  // An unfinished key is masked as far as its text goes.
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[^-]{0,20000}(?:-(?!----)[^-]{0,20000}){0,20}-----END [A-Z ]{0,40}-----|(?:\s|\\[nr])*[\w+/=\\\r\n]*)/g,
  new RegExp(`()${START}(?:${TOKEN_SHAPES.join('|')})`, 'g'),
  /(:\/\/[^\s:/@"']{0,200}:)(?![$<{[])[^\s/"']{1,200}(?=@)/g,
  /(hooks\.slack\.com\/services\/)[\w/]{20,}/g,
  /(\b(?:Bearer|Authorization\\?["']?: \\?["']?(?:Basic|Token)) )(?=[\w.~+/-]{0,200}?[\dA-Z=])[\w.~+/-]{16,}=*/g,
];

/** A name, then `=` or `:` (or a space, after a long flag), then a quoted or bare value. */
const ASSIGNMENT = new RegExp(
  String.raw`${START}([\w-]{4,80})(\\?["']?[ \t]{0,8}(?:=(?![=>])|:=|:(?![:/]))[ \t]{0,8}|(?<=--[\w-]{4,40}) )`,
  'g',
);
const VALUE = /(\\?["'`])((?:(?!\1)[^\n]){1,4000})(?=\1)|[^\s"'`\\,;&]+/y;

export interface Redacted {
  text: string;
  count: number;
}

export function redact(original: string): Redacted {
  let count = 0;
  let text = original;
  for (const pattern of PATTERNS) {
    text = text.replace(pattern, (_secret, context: string) => {
      count += 1;
      return context + MASK;
    });
  }

  let masked = '';
  let copied = 0;
  for (const { 0: whole, 1: name = '', 2: operator = '', index } of text.matchAll(ASSIGNMENT)) {
    if (index < copied || !(SECRET_WORD.test(name) || name.endsWith('_KEY'))) continue;
    VALUE.lastIndex = index + whole.length;
    const [raw, quote = '', quoted] = VALUE.exec(text) ?? [];
    const value = quoted ?? raw;
    if (value === undefined || !isSecretValue(name, operator, value, quote !== '')) continue;
    masked += text.slice(copied, index + whole.length + quote.length) + MASK;
    copied = index + whole.length + quote.length + value.length;
    count += 1;
  }
  return { text: masked + text.slice(copied), count };
}

function isSecretValue(name: string, operator: string, value: string, isQuoted: boolean): boolean {
  if (NOT_A_VALUE.test(value)) return false;
  // Many keys are no secret, such as a table's.
  if (!SECRET_WORD.test(name)) return value.length >= 8 && /\d/.test(value);
  if (isQuoted || operator === '=') return !/^[\w.]+\(/.test(value);
  if (value.startsWith('-') || /^[\w.]+[([]/.test(value)) return false;
  // Prose and code also put words after "token:" or "secret =", so a bare value must look like a secret.
  return name === name.toUpperCase() || (value.length >= 6 && /[\d!@#%^+/_-]/.test(value) && /[a-z]/i.test(value));
}
