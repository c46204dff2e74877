// What a client's own files say of its running sessions, apart from their transcripts.

export interface Presence {
  sessionId: string;
  /** `undefined` where the process cannot be seen from here. It is found out when read, which can start a program. */
  isAlive: boolean | undefined;
  pid?: number;
  status?: 'busy' | 'idle' | 'waiting';
  waitingFor?: string;
  /** It waits for a person's decision, and not just for a menu to be closed. */
  asks?: boolean;
  /** When the status last changed, in epoch ms. */
  since?: number;
  name?: string;
  cwd?: string;
}

export interface RunningSessions {
  /** The folder that it was read from. */
  folder: string;
  presences: Presence[];
  /** Files that could not be understood. */
  damaged: string[];
}

export interface LivenessTest {
  /** The home is another machine's, so its pids and locks are not ours to test. */
  isForeign: boolean;
  /** There is no time for a slow program. */
  isHurried: boolean;
  /** Replaces the test of a pid. */
  isAlive?: (pid: number) => boolean;
}
