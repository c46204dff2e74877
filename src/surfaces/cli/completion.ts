// Completion scripts, made from the declarations of the commands and flags.

import type { Command } from '../../commands/declaration.ts';
import { spellingOf, type Flags } from '../../commands/option-types.ts';
import { Failure } from '../../io/failure.ts';
import { RUNTIMES } from '../../runtimes/index.ts';

const SCRIPTS = new Map([
  ['bash', bash],
  ['zsh', zsh],
  ['fish', fish],
]);
const TAKE_A_RUNTIME = ['runtime', 'for', 'host'];

export function completion(commands: Command[], shell: string): string {
  const script = SCRIPTS.get(shell);
  if (script) return script(tablesOf(commands));
  throw new Failure('BAD_VALUE', `There is no completion for "${shell}".`, {
    hint: `Name one of ${[...SCRIPTS.keys()].join(', ')}.`,
  });
}

interface Tables {
  afterFlag: { after: string; words: readonly string[] }[];
  afterCommand: Tables['afterFlag'];
  groups: string[];
}

/** The words that can follow a flag, and those that can follow a command. The first row that fits decides. */
function tablesOf(commands: Command[]): Tables {
  const flags: Flags = Object.assign({}, ...commands.map((each) => each.flags));
  const afterFlag = Object.entries(flags)
    .filter(([, { type }]) => type !== 'switch')
    .map(([name, { choices = [] }]) => ({
      after: spellingOf(name),
      words: TAKE_A_RUNTIME.includes(name) ? RUNTIMES.map((each) => each.name) : choices,
    }));
  const groups = [...new Set(commands.map(({ name }) => name.split(' ')[0] ?? ''))];
  const afterCommand = [
    ...new Set([...commands.map(({ name }) => name).filter((name) => name.includes(' ')), ...groups]),
  ].map((after) => {
    const own = Object.keys(commands.find(({ name }) => name === after)?.flags ?? {});
    const operations = commands.flatMap(({ name }) =>
      name.startsWith(`${after} `) ? name.slice(after.length + 1) : [],
    );
    return {
      after,
      words: [...operations, ...(after === 'completion' ? SCRIPTS.keys() : []), ...own.map(spellingOf), '--help'],
    };
  });
  return { afterFlag, afterCommand, groups };
}

/** A function for bash and zsh, from the word before the cursor and the first two. No words means: complete a path. */
function wordsFunction({ afterFlag, afterCommand, groups }: Tables): string {
  return `_session_observer_words() {
  case $1 in
${afterFlag.map(({ after, words }) => `    ${after}) echo '${words.join(' ')}'; return ;;`).join('\n')}
  esac
  case "$2 $3 " in
${afterCommand.map(({ after, words }) => `    '${after} '*) echo '${words.join(' ')}' ;;`).join('\n')}
    *) echo '${groups.join(' ')}' ;;
  esac
}
`;
}

function bash(tables: Tables): string {
  return `${wordsFunction(tables)}_session_observer() {
  local typed=("\${COMP_WORDS[@]:1:COMP_CWORD-1}")
  local words=$(_session_observer_words "\${COMP_WORDS[COMP_CWORD-1]}" "\${typed[0]}" "\${typed[1]}")
  COMPREPLY=($(compgen -W "$words" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _session_observer session-observer
`;
}

function zsh(tables: Tables): string {
  return `#compdef session-observer
${wordsFunction(tables)}_session-observer() {
  local -a typed=("\${(@)words[2,CURRENT-1]}")
  compadd -- $(_session_observer_words "\${words[CURRENT-1]}" "\${typed[1]}" "\${typed[2]}") || _files
}
if [[ \${funcstack[1]} == _session-observer ]]; then _session-observer; else compdef _session-observer session-observer; fi
`;
}

function fish({ afterFlag, afterCommand, groups }: Tables): string {
  const printed = (words: readonly string[]) => `string split -n ' ' -- '${words.join(' ')}'`;
  return `function __session_observer_words
  set -l typed (commandline -opc)
  switch "$typed[-1]"
${afterFlag.map(({ after, words }) => `    case '${after}'; ${words.length > 0 ? printed(words) : '__fish_complete_path (commandline -ct)'}; return`).join('\n')}
  end
  switch "$typed[2] $typed[3] "
${afterCommand.map(({ after, words }) => `    case '${after} *'; ${printed(words)}`).join('\n')}
    case '*'; ${printed(groups)}
  end
end
complete -c session-observer -f -a '(__session_observer_words)'
complete -c session-observer -n '__fish_seen_subcommand_from check replay register' -F
`;
}
