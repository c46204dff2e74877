import type { CheckTool } from './tool.ts';

/** What the usual test runners take a filter with. A task hands it on. */
const filter = /^(?:-run|--grep|--testNamePattern)$/;

/** Programs that run a task of the project by its name. */
export const TASK_RUNNERS: CheckTool[] = [
  {
    command: /make|gmake/,
    empty: /g?make: (?:Nothing to be done for|.\S+. is up to date)/,
    kind: 'all',
    failed: /g?make(?:\[\d+\])?: \*\*\* (?!.*\(ignored\))/,
    alwaysTellsFailure: true,
  },
  {
    command: /mise/,
    filter,
    closingLine: /^Finished in [\d.]+m?s$/,
    kind: 'all',
    failed: /(?:mise )?ERROR (?:task failed|no task)/,
    alwaysTellsFailure: true,
  },
  { command: /just|task|rake/, kind: 'all', failed: /error: Recipe .* failed|task: Failed to run|rake aborted!/ },
  {
    command: /turbo|nx|lerna|bazel(?:isk)?/,
    kind: 'all',
    empty: /Tasks: +0 successful, 0 total/,
    passed: /Tasks: +[1-9]\d* successful|NX +Successfully ran|INFO: Build completed successfully/,
    failed: /Failed: +\S+#|ERROR +run failed|NX +Running target.* failed|ERROR: Build did NOT/,
  },
  {
    command: /npm|pnpm|yarn|bun(?! test(?: |$))|node --run|deno task|composer|hatch|poe/,
    name: 'script',
    filter,
    empty: /No projects matched the filters|> echo [^&;|\n]*$(?![^]*\n> )/,
    widens: /^(?:-r|-ws|--recursive|--workspaces)$/,
    harmless: /^--(?:run|runInBand|watch(?:All)?=false)$/,
    kind: 'all',
    failed:
      /npm (?:ERR!|error) |.?ELIFECYCLE|.?ERR_PNPM_|Summary: [1-9]\d* fails|error Command failed|error: script ".*" exited/,
  },
];
