// What the rest of the program knows of an agent.
import type { JsonObject } from '../io/bytes/json.ts';
import type { Project } from '../io/paths/project.ts';
import type { Environment } from './environment.ts';
import type { SessionEvent, Wants } from './events.ts';
import type { Host } from './hosting/host.ts';
import type { RetentionSetting } from './hosting/retention.ts';
import type { Setup, SetupPlaces } from './hosting/setup.ts';
import type { LivenessTest, RunningSessions } from './presence.ts';
import type { QuotaWindow } from './quota.ts';

export const RECORD_INDEX = 'zero-based-jsonl-record-index';
export const FRAME_INDEX = 'zero-based-jsonl-frame-index';
export const MESSAGE_INDEX = 'zero-based-message-index';

export interface Runtime {
  name: string;
  indexBase: typeof RECORD_INDEX | typeof FRAME_INDEX | typeof MESSAGE_INDEX;
  /** The client rewrites its transcripts in place, so what has just changed may be half written. */
  rewritesInPlace?: boolean;
  /** A read position that is in doubt is refused, and not started afresh. So each delivery is noted before it begins. */
  hasStrictPositions?: boolean;
  /** A turn can end with no mark in the transcript. */
  mayEndUnmarked?: boolean;
  /** A transcript names its folder, so `describe` gives the same one for any project. */
  recordsCwd?: boolean;
  /** What a fork copies gets the time of the forking. */
  redatesCopies?: boolean;
  /** What it lists for a `parent` has that session's deeper subagents too. */
  listsDescendants?: boolean;
  /** What its sessions spend is on no record. */
  recordsNoUsage?: boolean;
  /** One path can hold several sessions. */
  sharesFiles?: boolean;
  /** It is listed only on request, and never chosen unless named. */
  isTerminal?: boolean;
  /** The folder of transcripts under `home`, or where `env` moves it. */
  store(home: string, env: Environment): string;
  /** The variables that `store` goes by. */
  storeVariables: string[];
  /** How to read its own folder, wherever that lies. */
  settingsFolder?: SettingsFolder;
  /** Where else it may keep them: in its own sandbox, in its editor's folder, or where its settings say. */
  otherStores?(home: string, env: Environment, project: Project): string[];
  /** Where it may keep the results that its transcripts lack. */
  listDatabases?(home: string, env: Environment): string[];
  /** The temporary directories that its sandbox gives a command, in place of the user's. */
  sandboxTemporaries?(env: Environment): string[];
  /** What the environment of a tool call says of the session that made it. */
  caller(env: Environment): { present: boolean; ids: string[] };
  /** Lists transcripts cheaply. It may give more than `filter` asks for, never fewer. */
  list(store: string, filter: Filter): Transcript[];
  /** For a session that is not a file of its own. Nothing if it is gone. */
  stampOf?(transcript: Transcript): Stamp | undefined;
  /** Reads what it takes to place a transcript. `project` can settle a folder name that cannot be decoded. */
  describe(transcript: Transcript, project: Project): Description;
  /** Whether the session that `continuedIn` names really holds all of this one. */
  isContainedIn?(session: Session, later: Session): boolean;
  /** A sentence of doubt, if the session could as well be another project's. */
  doubtOfProject?(session: Session): string | undefined;
  /** The session id in another spelling that users may hold, such as a file name. */
  canonicalId?(id: string): string;
  /** The folders that a project's transcripts are expected in, for diagnostics. */
  expectedFolders?(store: string, project: Project): string[];
  /** The few folders or files that change when a project gets a new transcript, or one moves. */
  watchFolders(store: string, project: Project): string[];
  /** The sessions that the client has open. Nothing where it keeps no such list. */
  runningSessions?(store: string, probe: LivenessTest): RunningSessions | undefined;
  /** Its list of running sessions says who is waiting on a person. */
  listsWaitingSessions?: boolean;
  /** The words of the command that opens a session in its client again. */
  resumeCommand?(sessionId: string): string[];
  /** For a client that deletes its old sessions. */
  retention?: RetentionSetting;
  host?: Host;
  writer?: Writer;
  setup?(places: SetupPlaces): Setup;
  /** The calling session, where the client names it in an MCP request's `_meta`. */
  callerInMeta?(meta: JsonObject): string | undefined;
  /** The names that the client keeps apart from the transcripts, by session id. */
  names?(store: string): Map<string, string>;
  /** What can change in the course of a session, as it is now. */
  details?(session: Session): Details;
  /** The new session that carried out this one's last plan, where approving a plan can clear the context. */
  findPlanSession?(session: Session): Transcript | undefined;
  /** When the conversation last moved, in epoch ms, where there is a quicker way than reading its end. */
  lastMessageAt?(session: Session): number | undefined;
  /** The limits of the user's plan, as the transcript last recorded them. */
  quotaOf?(session: Session): QuotaWindow[] | undefined;
  /** Where a result's `outputFile` may be on this machine. */
  outputPaths?(session: Session, named: string): string[];
  read(session: Session, request: ReadRequest): ReadResult;
}

export interface SettingsFolder {
  /** The path of the store within it. */
  store: string;
  /** Paths in the store that only this agent makes, with a pattern for each of their names. One is enough. */
  signs: RegExp[][];
  /** The variable that points the client at such a folder. */
  variable?: string;
}

/** How the client answers one prompt from stdin on stdout, with no tools and no saved session. */
export interface Writer {
  program: string;
  /** `ask` runs the program, to learn what this version takes. */
  args(ask: (args: string[]) => Promise<string>): Promise<string[]>;
  env?: Environment;
}

export interface Filter {
  project?: Project;
  id?: string;
  subagents?: boolean;
  /** Wanted are this session's subagents. */
  parent?: Transcript;
}

export interface Transcript {
  sessionId: string;
  path: string;
  store: string;
  /** Part of its own conversation is in another file. */
  continuesEarlierFile?: boolean;
  /** One of these may hold the results of its calls. They change without it, so its stamp does not cover them. */
  databases?: string[];
}

export interface Details {
  title?: string;
  branch?: string;
}

export interface Description {
  /** Where the records name another id than the file does. */
  sessionId?: string;
  cwd: string | null;
  /** Only the folder's name ties it to the project. Absent where that cannot be so for any project. */
  slugOnly?: boolean;
  cwdSlug?: string;
  cwdEvidence?: string;
  subagent: boolean;
  parentId?: string;
  /** The id under which the client went on with a copy of it. */
  continuedIn?: string;
  /** Of the client that began it. */
  version?: string;
  /** The git branch that it began on. */
  branch?: string;
  /** The git remote that it recorded at its start, from `normaliseRemote`. */
  remote?: string;
  /** Its absence from the running sessions says nothing, as when its client is too old to appear there. */
  isNeverListed?: boolean;
}

/** How a transcript stands now. A file's stats will do. */
export interface Stamp {
  /** In bytes. For rows in a database, an estimate. */
  size: number;
  mtimeMs: number;
  /** Unlike `mtimeMs`, no program can set it back. */
  ctimeMs?: number;
  /** Tells versions apart, where size and time may not. */
  revision?: string;
}

export interface Session extends Transcript, Description, Stamp {
  sessionId: string;
  runtime: Runtime;
  /** It was named by its path, and its id would not find it again. */
  isLoose?: boolean;
  /** Its transcript is gone, and this file of the state has what it spent. */
  keptIn?: string;
}

/** A place in a transcript. Only the runtime that made it looks inside. */
export type Position = JsonObject;

/** A place that session-observer 1.x stored. */
export interface ImportedPosition {
  index: number;
  path?: string;
  /** Cursor: the file up to its last finished turn, and the hash of each text delivered since, by frame. */
  prefix?: { bytes: number; sha256: string; frames: number };
  deliveredTexts?: { frame: number; sha256: string }[];
}

export type Since = { position: Position } | { imported: ImportedPosition };

export interface ReadRequest {
  wants: Wants;
  emit(event: SessionEvent): void;
  /** The reader's place, to be found again as `unreadFrom`. */
  since?: Since;
  /** From an earlier read with the same `wants`. Only later events are emitted; throws `NeedsHistory` if that fails. */
  checkpoint?: unknown;
  /** Is told of places on the way from which a read could resume, where the format allows. */
  onCheckpoint?(index: number, makeCheckpoint: () => unknown): void;
  /** Read only about this much of the end, where the format allows. Indexes then count from there. */
  tailBytes?: number;
  /** Stop before this record. */
  until?: number;
  /** Stop once this is true. */
  done?(): boolean;
  /** Parse even what could be skipped. The events are the same. */
  parseAll?: boolean;
  /** Neither the result's position nor its checkpoint will be used, so they need not be right. */
  keepsNoPlace?: boolean;
}

export type Continuity =
  | 'new'
  | 'verified'
  /** The reader's place is in history that was taken back; `unreadFrom` is where the two part. */
  | 'withdrawn'
  | 'shrank'
  | 'changed'
  /** The file is cut off in mid-write, before the reader's place. */
  | 'rewriting';

export interface ReadResult {
  nextIndex: number;
  position: Position;
  checkpoint?: unknown;
  continuity: Continuity;
  unreadFrom: number;
  /** `tailBytes` was heeded, so the read did not begin at the start. */
  isTail?: boolean;
  /** A half-written last line, where that has an index of its own. */
  partial?: { byteStart: number; byteEnd: number };
  /** The bytes up to the last finished turn, which `state get` shows. */
  prefix?: JsonObject;
  /** Why results that its `databases` should have given are missing. */
  missingResults?: string;
}

/** What is new cannot be understood from a checkpoint, as after a rewind. Read from the start. */
export class NeedsHistory extends Error {}
