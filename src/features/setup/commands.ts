import type { Options } from '../../commands/common-flags.ts';
import { print } from '../../commands/print.ts';
import { EXIT } from '../../io/failure.ts';
import { writeOut } from '../../io/output.ts';
import { createContext } from '../../sessions/context.ts';
import type { Handler } from '../../surfaces/cli/bundle.ts';
import { completion } from '../../surfaces/cli/completion.ts';
import { doctor } from './doctor.ts';
import { install } from './install.ts';
import type { SetupReport } from './steps.ts';
import { doctorLines, installedLines, uninstalledLines, updateLines } from './text.ts';
import { uninstall } from './uninstall.ts';
import { update, version } from './update.ts';

export const setupHandlers: Record<string, Handler> = {
  install: (options) => printSteps(options, install(options), installedLines),
  uninstall: (options) => printSteps(options, uninstall(options), uninstalledLines),
  doctor: (options) => print(options, doctor(options), doctorLines),
  version: (options) => print(options, version(), (own) => [own.version]),
  update: (options) => print(options, update(options), updateLines),
  completion: ({ operands: [shell = ''] = [] }) => writeOut(completion(shell)),
};

function printSteps(options: Options, report: SetupReport, toLines: typeof installedLines): number {
  print(options, report, () => toLines(report, createContext({}).ownHome));
  return report.ok ? 0 : EXIT.error;
}
