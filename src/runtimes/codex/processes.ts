// Follows a command past its call's own result: through the polls of its process, and through the script that ran it.
import { asText, parseObject } from '../../io/json.ts';
import { EventWriter } from '../decoding/event-writer.ts';
import { callsInScript, progressIn, type Progress, type ScriptCall } from './scripts.ts';
import { partsOfResult, toolResult } from './tools.ts';

const MAX_TRACKED = 200;

export interface ProcessesState {
  /** By what the model calls a running process or script: the calls whose commands it runs. */
  running: [string, Owners][];
  /** By call: the calls whose commands its result will report on. */
  awaited: [string, Owners][];
}

/** `null` stands for a call in a script that we cannot follow. */
type Owners = (string | null)[];

export class Processes {
  private readonly out: EventWriter;
  private readonly running: Map<string, Owners>;
  private readonly awaited: Map<string, Owners>;

  constructor(out: EventWriter, saved: ProcessesState | undefined) {
    this.out = out;
    this.running = new Map(saved?.running);
    this.awaited = new Map(saved?.awaited);
  }

  save(): ProcessesState {
    return { running: [...this.running].slice(-MAX_TRACKED), awaited: [...this.awaited].slice(-MAX_TRACKED) };
  }

  /** `hasItems`: the client writes a record for each command of a script, so the script need not be read. */
  call(callId: string, name: string, input: unknown, hasItems: boolean): void {
    const { session_id: processId, cell_id: cellId } =
      name === 'write_stdin' || name === 'wait' ? (parseObject(asText(input)) ?? {}) : {};
    const owners =
      name === 'exec' && !hasItems
        ? callsInScript(asText(input)).map((call, at) => this.ownerOf(call, `${callId}#${at}`))
        : this.running.get(cellId === undefined ? `process ${asText(processId)}` : `cell ${asText(cellId)}`);
    if (owners?.length) this.awaited.set(callId, owners);
  }

  result(callId: string, text: string): void {
    const { preamble, printed } = partsOfResult(text);
    const owners = this.awaited.get(callId);
    this.awaited.delete(callId);
    const processId = /^Process running with session ID (\d+)/m.exec(preamble)?.[1];
    const cellId = /^Script running with cell ID (\S+)/.exec(preamble)?.[1];
    if (!owners) return void (processId && this.running.set(`process ${processId}`, [callId]));
    if (cellId) return void this.running.set(`cell ${cellId}`, owners);
    const reports = preamble.startsWith('Script ')
      ? progressIn(printed, owners.length)
      : [preamble ? { output: printed, exitCode: toolResult(text).exitCode } : {}];
    for (const [at, owner] of owners.entries()) if (owner !== null) this.report(owner, reports[at] ?? {});
  }

  private ownerOf({ command, cwd, processId }: ScriptCall, callId: string): string | null {
    if (command === undefined) return this.running.get(`process ${processId}`)?.[0] ?? null;
    this.out.nestedCall(callId, 'exec_command', command, { toolClass: 'shell', files: [], command, cwd });
    return callId;
  }

  private report(owner: string, { output, exitCode, processId }: Progress): void {
    if (processId) this.running.set(`process ${processId}`, [owner]);
    this.out.nestedResult(owner, { output, exitCode, failed: Boolean(exitCode) });
  }
}
