// Puts our entries into one settings file, or takes them out. Nothing else in it changes.

import { OWN_NAME, type Setting, type SettingPart } from '../../runtimes/hosting/setup.ts';
import { shellQuote } from '../../text/command.ts';
import { Uneditable, type Editor, type SettingsEntry } from './formats/editor.ts';
import { json } from './formats/json.ts';
import { toml } from './formats/toml.ts';
import { yaml } from './formats/yaml.ts';
import { backupsOf, PUT_BACK } from './replaced.ts';
import { openSettings } from './settings-file.ts';
import { hasChanged, outcomeOf, type SetupStep, type StepOutcome, type WriteOptions } from './steps.ts';

const EDITORS: Record<Setting['format'], Editor> = { json, jsonc: json, toml, yaml };

/** One of our commands and nothing more. A line that also runs something else is the user's. */
const OWN_COMMAND = /^(?:\S*node )?((?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|])+) (?:hook|statusline)(?: [\w.=-]+)*$/;
const OWN_SCRIPT = /(?:^|[\\/])session-observer(?:\.mjs)?$/;

type Edit = (text: string, setting: Setting) => StepOutcome & { text: string };

export function editSettings(runtime: string, settings: Setting[], edit: Edit, manner: WriteOptions): SetupStep[] {
  return [...new Set(settings.map(({ file }) => file))].flatMap((path) => {
    const own = settings.filter(({ file }) => file === path);
    return [...editFile(path, own, edit, manner)].map(([part, outcome]) => ({ runtime, part, path, ...outcome }));
  });
}

/** Applies `edit` for each of a file's settings, and writes the file once. */
function editFile(
  file: string,
  settings: Setting[],
  edit: Edit,
  { dryRun }: WriteOptions,
): Map<SettingPart, StepOutcome> {
  const outcomes = new Map<SettingPart, StepOutcome>();
  // Of the file as a whole: only a refusal, or the backup, is taken from it.
  const written = outcomeOf(() => {
    try {
      const opened = openSettings(file);
      let { text } = opened;
      for (const setting of settings) {
        const { text: after, ...outcome } = edit(text, setting);
        if (outcome.action !== 'unchanged' || !outcomes.has(setting.part)) outcomes.set(setting.part, outcome);
        text = after;
      }
      if (text !== opened.text) opened.checkWritable();
      const isBlank = ['', '{}', '[]', settings[0]?.blank?.trim()].includes(text.trim());
      if (dryRun || text === opened.text) return { action: 'unchanged' };
      const wasRemoved = isBlank && opened.removeIfOurs();
      return { action: 'unchanged', backup: wasRemoved ? undefined : opened.replace(text) };
    } catch (error) {
      if (!(error instanceof Uneditable)) throw error;
      return { action: 'refused', reason: `It ${error.message}. It was left alone: change that, and run this again.` };
    }
  });
  if (written.action === 'refused') return new Map(settings.map(({ part }) => [part, written]));
  for (const outcome of outcomes.values()) if (hasChanged(outcome)) outcome.backup = written.backup;
  return outcomes;
}

/** An entry of ours keeps whatever the user has added to it. Only its script is changed. */
export function adding(script: string, { force }: WriteOptions): Edit {
  return (text, setting) => {
    const editor = EDITORS[setting.format];
    const entries = editor.entries(text, setting);
    if (entries.some((entry) => scriptOf(entry) === script)) return { action: 'unchanged', text };
    const own = entries.find(scriptOf);
    if (own)
      return scriptOf(own) === OWN_NAME
        ? { action: 'unchanged', text }
        : { action: 'updated', text: repointed(text, own, script) };
    const rival = rivalAmong(entries, setting);
    if (!rival) return { action: 'added', text: editor.added(text, setting) };
    if (force) return { action: 'updated', text: editor.added(rival.removed(), setting) };
    const what = setting.part === 'statusline' ? 'a status line' : `another server named ${OWN_NAME}`;
    return { action: 'refused', reason: `It already has ${what}. --force replaces that.`, text };
  };
}

/** The entry that is in the way of ours. */
function rivalAmong(entries: SettingsEntry[], setting: Setting): SettingsEntry | undefined {
  return entries.find(({ strings }) => !setting.isListItem || strings.includes(OWN_NAME));
}

function repointed(text: string, entry: SettingsEntry, script: string): string {
  const command = entry.strings.find((each) => OWN_COMMAND.test(each));
  const old = command ?? scriptOf(entry) ?? '';
  const now = command?.replace(OWN_COMMAND.exec(command)?.[1] ?? '', () => shellQuote(script)) ?? script;
  const written = text.slice(entry.from, entry.to);
  const spelling = [JSON.stringify(old), `'${old}'`, old].find((each) => written.includes(each));
  if (!spelling) throw new Uneditable(`has an entry of ours for ${scriptOf(entry)}, with escapes that we cannot edit`);
  return text.slice(0, entry.from) + written.replace(spelling, () => JSON.stringify(now)) + text.slice(entry.to);
}

export const removing: Edit = (before, setting) => {
  const own = EDITORS[setting.format].entries(before, setting).find(scriptOf);
  if (!own) return { action: 'unchanged', text: before };
  const replaced = replacedEntry(setting);
  if (!replaced) return { action: 'removed', text: removing(own.removed(), setting).text };
  const { backup, text, entry } = replaced;
  if (own.removed().trim() === entry.removed().trim()) return { action: 'removed', reason: PUT_BACK, text };
  if (entry.isScattered)
    return { action: 'removed', reason: `Copy what --force had replaced from ${backup}.`, text: own.removed() };
  const restored = before.slice(0, own.from) + text.slice(entry.from, entry.to) + before.slice(own.to);
  return { action: 'removed', reason: PUT_BACK, text: restored };
};

/** What stood in our place in the last backup from before our entry. Only `--force` can have replaced it. */
function replacedEntry(setting: Setting): { backup: string; text: string; entry: SettingsEntry } | undefined {
  for (const backup of backupsOf(`${setting.file}.`)) {
    try {
      const { text } = openSettings(backup);
      const entries = EDITORS[setting.format].entries(text, setting);
      if (entries.some(scriptOf)) continue;
      const entry = rivalAmong(entries, setting);
      return entry && { backup, text, entry };
    } catch (error) {
      if (!(error instanceof Uneditable)) throw error;
    }
  }
  return undefined;
}

/** The scripts that our entries for a setting run. Throws `Uneditable`. */
export function scriptsIn(setting: Setting): string[] {
  return EDITORS[setting.format]
    .entries(openSettings(setting.file).text, setting)
    .flatMap((entry) => scriptOf(entry) ?? []);
}

/** Nothing if the entry is not ours. */
function scriptOf({ strings }: SettingsEntry): string | undefined {
  const words = strings.includes('mcp')
    ? strings.slice(0, strings.lastIndexOf('mcp')).slice(-1)
    : strings.map((text) => unquoted(OWN_COMMAND.exec(text)?.[1] ?? ''));
  return words.find((word) => OWN_SCRIPT.test(word));
}

function unquoted(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(')/g, '$1$2$3');
}
