// Text as it looks, for telling whether it could be taken for ours.

/** Compiled when first needed, since Unicode's classes take a while. U+2800 is Braille's blank. */
const INVISIBLE = String.raw`[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Mn}\u2800]`;

/** Without invisible characters, and with wide and fancy forms made plain. */
export function asItLooks(text: string): string {
  return /[^\0-~]/.test(text) ? text.replace(new RegExp(INVISIBLE, 'gu'), '').normalize('NFKC') : text;
}
