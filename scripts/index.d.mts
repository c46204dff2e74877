// Built from src/ by build.mjs. Do not edit.
/** A session's conversation. */
export declare function review(options?: Public<ReviewOptions>): Promise<Digest>;
/** What the reader has not read. It is marked as read before this returns: to choose when, use `review` with `since`. */
export declare function catchUp(options?: Public<CatchUpOptions>): Promise<Digest>;
/** Every session with its status; with `cwd`, those of that project. */
export declare function list(options?: ListOptions): Promise<SessionList>;
/** What one session is doing. */
export declare function show(options?: Public<ShowOptions>): Promise<Shown>;
/** What was said beside what was done. */
export declare function turns(options?: Public<TurnsOptions>): Promise<Turns>;
/** What a session changed, how its checks stand, and which of its claims lack backing. With `commits`, how those stand. */
export declare function audit(options: BranchOptions): Promise<BranchAudit>;
export declare function audit(options?: Public<AuditOptions>): Promise<Audit>;
/** What a session changed, as patches. */
export declare function diff(options?: Public<DiffOptions>): Promise<Diff>;
/** One tool call with all of its result. */
export declare function output(options: Public<OutputOptions>): Promise<CallOutput>;
/** What all agents have used and cost. */
export declare function usage(options?: UsageOptions): Promise<UsageReport>;
/** What all agents did in a period. */
export declare function recap(options?: RecapOptions): Promise<Recap>;
/** Which session wrote a file's lines. */
export declare function blame(options: BlameOptions): Promise<Blame>;
export declare function search(options: Public<SearchOptions>): Promise<Found>;
/** Writes a session to an HTML or Markdown file, masked. */
export declare function exportSession(options: Omit<Public<ExportOptions>, 'noRedact'> & {
    out: string;
}): Promise<Exported>;
/** What a session has cost, and whether starting afresh is cheaper. */
export declare function cost(options?: Public<CostOptions>): Promise<Cost>;
/** Saves a document from which any agent can carry on a session. */
export declare function prepareHandoff(options?: Public<PrepareOptions>): Promise<PreparedHandoff>;
/** A handoff, and what has changed since. It is marked as delivered. */
export declare function loadHandoff(options?: LoadOptions): Promise<LoadedHandoff>;
export declare function listHandoffs(options?: HandoffListOptions): Promise<HandoffList>;
/** Says that the caller is about to change these paths. If another has one of them, `ok` is false and nothing is reserved. */
export declare function reserve(options: ReserveOptions): Promise<Reserved>;
export declare function release(options?: ReleaseOptions): Promise<Released>;
/** Leaves a note for this repository's sessions, or for one. */
export declare function post(options: PostOptions): Promise<Posted>;
/** This repository's posts, reservations and overlaps. */
export declare function feed(options?: SharedFeedOptions): Promise<SharedFeed>;
/** Every change of status from this call on, until `signal` aborts or the loop over it ends. */
export declare function events(options?: EventsOptions): AsyncGenerator<Change>;
/** Without the options that only our own surfaces use. */
type Public<T> = Omit<T, 'selector' | 'budget' | 'skipFallbacks' | 'takesUnsettled' | 'confirmsEnd' | 'printedAs'>;
interface ReviewOptions extends TargetOptions, DigestOptions {
    /** Move the read position to the end of the digest. */
    markRead?: boolean;
}
type Digest = RecordDigest | FrameDigest;
type CatchUpOptions = TargetOptions & Omit<DigestOptions, keyof Paging>;
interface ListOptions extends RequestOptions, Pick<PeriodOptions, 'since'> {
    runtime?: string;
    /** Include the sessions that have ended. */
    all?: boolean;
    /** The most rows for each status. */
    limit?: number;
    /** Add the files that each is changing now. */
    files?: boolean;
    includeSubagents?: boolean;
    /** Add the sessions of tmux and screen. */
    terminals?: boolean;
    noRedact?: boolean;
}
interface SessionList {
    schemaVersion: 1;
    /** Without subagents, and before any limit. */
    counts: Record<Status, number>;
    /** By status, the latest change first. A subagent follows its parent. */
    sessions: (Row & {
        files?: UsedFile[];
    })[];
    /** What could not be read. */
    warnings: string[];
}
interface ShowOptions extends TargetOptions {
    /** Default: `structured`. `brief` cuts texts shorter, and `summary` adds prose. */
    mode?: 'brief' | 'structured' | 'summary';
}
interface Shown extends Row {
    schemaVersion: 1;
    mode: NonNullable<ShowOptions['mode']>;
    activity: 'waiting' | 'tool-running' | 'thinking' | 'idle';
    /** As in `audit`. The findings are the gravest five. */
    standing: WorkStanding;
    reason: string;
    findings: Finding[];
    goal: string | null;
    task: string | null;
    lastUserMessage: string | null;
    lastAssistantMessage: string | null;
    pendingQuestion: string | null;
    pendingTools: ToolBrief[];
    recentTools: ToolBrief[];
    files: UsedFile[];
    reservations: Reservation[];
    subagents: {
        id: string;
        name: string;
        status: Status;
        detail: string;
    }[];
    redactions: number;
    summary?: string;
    /** Who wrote `summary`. */
    provider?: 'local' | 'anthropic';
    warnings: string[];
}
interface TurnsOptions extends TargetOptions {
    /** How many turns. Default: 5. */
    n?: number;
    /** Only turns with a lower number. */
    before?: number;
}
interface Turns {
    schemaVersion: 1;
    id: string;
    cwd: string | null;
    totalTurns: number;
    turns: TurnSummary[];
    /** The command for the turns before these, if there are any. */
    earlier: string | null;
    redactions: number;
    warnings: string[];
    /** The transcript is gone, and these are the copy that this handoff keeps. */
    keptBy?: string;
}
interface BranchOptions extends RequestOptions {
    /** A range as `git log` takes it, such as `main..HEAD`. */
    commits: string;
    /** Adds `markdown`. */
    markdown?: boolean;
    full?: boolean;
    noRedact?: boolean;
}
interface BranchAudit {
    schemaVersion: 1;
    range: string;
    /** Of the tip. */
    standing: WorkStanding;
    reason: string;
    /** The gravest first. `turn` and `ref` are those of `session`. */
    findings: (Finding & {
        session: string;
    })[];
    /** The tip first. */
    commits: BranchCommit[];
    /** In the order of their first commits. */
    sessions: BranchSession[];
    /** The runs that no later one has repeated, the oldest first. */
    checks: BranchCheck[];
    /** On request: a pull request's description. */
    markdown?: string;
    /** Prints the text with no list cut. */
    fullCommand: string;
    warnings: string[];
}
interface AuditOptions extends TargetOptions {
    full?: boolean;
}
interface Audit {
    schemaVersion: 1;
    id: string;
    cwd: string | null;
    standing: WorkStanding;
    /** Why it stands so, in a sentence or two. */
    reason: string;
    /** The gravest first. */
    findings: Finding[];
    /** The first request. */
    task: string | null;
    /** The last one, if it is another. */
    lastRequest: string | null;
    totalTurns: number;
    files: Omit<FileDiff, 'patch' | 'exact' | 'note'>[];
    /** `hash` and `subject` are `null` where they are not recorded. `undone`: it was later amended or reset away. */
    commits: {
        hash: string | null;
        subject: string | null;
        turn: number;
        ref: string;
        undone?: true;
    }[];
    pullRequests: {
        url: string;
        turn: number;
        ref: string;
    }[];
    subagents: string[];
    checks: StandingCheck[];
    claims: Claim[];
    /** Of all claims, also those that were cut. */
    claimsByStatus: Partial<Record<Claim['status'], number>>;
    /** The texts of the findings that `checks` and `claims` do not give. */
    notes: string[];
    /** The length of each list before any was cut. */
    totals: Record<'findings' | 'files' | 'commits' | 'checks' | 'claims' | 'subagents' | 'added' | 'removed', number>;
    /** Where a list was cut: the command that prints all. */
    omitted: {
        command: string;
    } | null;
    warnings: string[];
}
interface DiffOptions extends TargetOptions {
    /** Files, folders or patterns, or the ends of their paths. */
    paths?: string[];
    /** Such as `3` or `3-5`. */
    turn?: string;
    /** Only the counts. */
    stat?: boolean;
    full?: boolean;
}
interface Diff {
    schemaVersion: 1;
    id: string;
    cwd: string | null;
    files: FileDiff[];
    /** How many files are left out whole or in part for size, and the command that prints them. */
    omitted: {
        count: number;
        command: string;
    } | null;
    redactions: number;
    warnings: string[];
}
interface OutputOptions extends TargetOptions {
    /** From `turns` or `audit`, such as `7.3`. */
    ref: string;
    full?: boolean;
}
interface CallOutput extends CommandRun {
    schemaVersion: 1;
    id: string;
    tool: string;
    /** The shell command, or another tool's input. */
    command: string;
    /** For a check: the name of the rule that gave its verdict. */
    rule: string | null;
    /** `null` where none is recorded. */
    output: string | null;
    /** Where the middle was cut: the command that prints it all. */
    omitted: {
        command: string;
    } | null;
    redactions: number;
    warnings: string[];
}
interface UsageOptions extends StoreOptions {
    /** Default: `day`. */
    by?: Grouping;
    full?: boolean;
    noRedact?: boolean;
}
interface UsageReport {
    schemaVersion: 1;
    by: Grouping;
    since: string | null;
    until: string | null;
    total: UsageSum;
    /** By time, the oldest first. Otherwise the costliest first. */
    rows: UsageRow[];
    unpricedModels: string[];
    /** More was spent than the record shows. */
    isLowerBound: boolean;
    notes: string[];
    quota: Quota[];
    pricesDated: string;
    warnings: string[];
}
interface RecapOptions extends StoreOptions {
    full?: boolean;
    noRedact?: boolean;
}
interface Recap {
    schemaVersion: 1;
    since: string | null;
    until: string | null;
    /** The pieces of work. Sessions that continue one another are one. */
    items: RecapItem[];
    /** The failures that came up in three sessions or more, the most frequent first. */
    recurring: Recurring[];
    /** By project, and in each the oldest first. */
    sessions: RecapSession[];
    total: UsageSum & Record<'sessions' | 'prompts' | 'files' | 'commits', number>;
    isLowerBound: boolean;
    notes: string[];
    warnings: string[];
}
interface BlameOptions extends RequestOptions {
    /** A path, which may end in `:LINE` or `:FROM-TO`. */
    file: string;
    full?: boolean;
    noRedact?: boolean;
}
interface Blame {
    schemaVersion: 1;
    path: string;
    ranges: BlamedRange[];
    warnings: string[];
}
interface SearchOptions extends SearchScope {
    text: string;
    /** `dialogue` (the default), `prompts`, `commands`, `output`, `edits`, `summaries` or `all`, with commas. */
    in?: string;
    regex?: boolean;
    /** Fills `related`. Default: only for several words that have no hit. */
    ranked?: boolean;
    /** The most hits, and the most related sessions. Default: 20 and 5. */
    limit?: number;
}
interface Found {
    schemaVersion: 1;
    /** Newest first. */
    hits: Hit[];
    /** There are older hits than these. */
    more: boolean;
    /** Best first. */
    related: RelatedSession[];
    warnings: string[];
}
interface ExportOptions extends TargetOptions {
    /** The file to write. It ends in `.html` or `.md`. */
    out?: string;
    /** Such as `3` or `3-5`. */
    turn?: string;
    /** Replace the file if it exists. */
    force?: boolean;
}
interface Exported {
    schemaVersion: 1;
    id: string;
    /** Absolute. */
    path: string;
    format: 'html' | 'markdown';
    bytes: number;
    firstTurn: number;
    lastTurn: number;
    totalTurns: number;
    /** How many changed files it shows. */
    files: number;
    warnings: string[];
}
interface CostOptions extends TargetOptions {
    /** Files, folders or `skill:NAME` that a restart would not load again. Relative ones start at the session's folder. */
    exclude?: string | string[];
    /** The same, for what it would load, though git ignores it or it lies outside the project. */
    include?: string | string[];
    /** Keep those two for the session. */
    save?: boolean;
    /** The price of a cache write, in cache reads. */
    ratio?: number;
}
interface Cost {
    schemaVersion: 1;
    id: string;
    model: string | null;
    usage: Spend['usage'];
    spendUsd: number | null;
    subagents: ({
        id: string;
    } & Spent)[];
    /** The session's own calls and its subagents'. */
    total: Spent;
    /** Of those calls in `total` that have a price. */
    pricedUsd: number;
    unpricedModels: string[];
    /** More was spent than the record shows. */
    isLowerBound: boolean;
    /** What a reader of the sum should know. */
    notes: string[];
    quota: Quota[];
    hasEnded: boolean;
    pricesDated: string;
    context: {
        tokens: number;
        window: number | null;
    } | null;
    epoch: {
        number: number;
        calls: number;
        misses: number;
    };
    reading: (CostReading & {
        bestInterval: number | null;
        bestIntervalWithMisses: number | null;
        landmarks: Landmarks | null;
    }) | null;
    /** Why there is no reading. */
    reason: string | null;
    advice: Advice | null;
    clocks: {
        cycle: number;
        wallet: number;
    } | null;
    reminders: Reminder[];
    excluded: string[];
    included: string[];
    buckets: Buckets | null;
    warnings: string[];
}
interface PrepareOptions extends Omit<TargetOptions, 'noRedact' | 'snippet'>, AdditionOptions {
    /** Default: `local`. */
    writer?: 'local' | 'agent';
    /** For the agent writer. Default: 180. */
    timeoutSec?: number;
    /** About how many tokens it may take, beside what is added. Default: 4,000. */
    budget?: number;
    /** Also write the document to this file. */
    out?: string;
}
interface PreparedHandoff {
    schemaVersion: 1;
    token: string;
    id: string;
    document: string;
    /** Who did write it. */
    writer: 'local' | 'agent';
    /** Those whose state `load` will report. */
    files: {
        path: string;
        lines: string | null;
    }[];
    loadCommand: string;
    warnings: string[];
}
interface LoadOptions extends RequestOptions {
    /** A token, or words from the handoff. Default: this project's one pending handoff. */
    token?: string;
}
interface LoadedHandoff {
    schemaVersion: 1;
    token: string;
    id: string;
    cwd: string;
    createdAt: string;
    /** As it was prepared. */
    document: string;
    /** What is no longer as the document says, each in a sentence. */
    changes: string[];
    files: {
        path: string;
        lines: string | null;
        state: Freshness;
    }[];
    skills: string[];
    /** The handoffs that led to this one, the latest first. */
    earlier: {
        token: string;
        id: string;
    }[];
    warnings: string[];
}
interface HandoffListOptions extends RequestOptions {
    allProjects?: boolean;
}
interface HandoffList {
    schemaVersion: 1;
    /** The latest first. */
    handoffs: HandoffEntry[];
}
interface ReserveOptions extends RequestOptions {
    /** Files, folders or patterns. */
    paths: string[];
    /** Such as `90s`, `30m` (the default) or `2h`. */
    for?: string;
    why?: string;
}
interface Reserved {
    schemaVersion: 1;
    /** False if another has one of the paths. Nothing is reserved then. */
    ok: boolean;
    reserved: Reservation[];
    conflicts: Reservation[];
}
interface ReleaseOptions extends RequestOptions {
    /** Only the reservations at or below these. */
    paths?: string[];
    /** Anyone's, in this repository. */
    all?: boolean;
}
interface Released {
    schemaVersion: 1;
    released: Reservation[];
    /** The caller's that still hold. */
    kept: Reservation[];
}
interface PostOptions extends RequestOptions {
    text: string;
    /** A session. Default: all of this repository. */
    to?: string;
    /** The files, folders or patterns that it is about. */
    path?: string | string[];
}
interface Posted {
    schemaVersion: 1;
    post: Post;
    /** Whether the recipient's host has our hooks, and so will hear of it. `null` without `to`. */
    hooksFound: boolean | null;
}
interface SharedFeedOptions extends RequestOptions, Pick<PeriodOptions, 'since'> {
}
interface SharedFeed {
    schemaVersion: 1;
    /** Oldest first. */
    posts: Post[];
    /** Without `since`, only the latest 40 posts are given. This counts the others. */
    omitted: number;
    reservations: Reservation[];
    /** As `check` gives them. `null` if that could not be told, and then a warning says why. */
    overlaps: Overlap[] | null;
    warnings: string[];
}
interface EventsOptions extends Omit<ListOptions, 'all' | 'limit' | 'files' | 'since'> {
    /** Default: all. A string is split at commas. */
    kinds?: string | string[];
    signal?: AbortSignal;
}
interface Change {
    schemaVersion: 1;
    at: string;
    kind: ChangeKind;
    id: string;
    name: string;
    cwd: string | null;
    status: Status;
    waitingFor: string | null;
    detail: string;
}
interface TargetOptions extends RequestOptions {
    /** A runtime's name, or `auto`. */
    runtime?: string;
    /** `runtime:id`, or any selector. */
    session?: string;
    /** As `session`, but an unknown `runtime:id` is "not found" like any other. */
    selector?: string;
    /** Keep only sessions that hold this text. */
    snippet?: string;
    noRedact?: boolean;
}
interface DigestOptions extends View, Paging {
    /** Both `includeTools` and `includeToolResults`. */
    debug?: boolean;
    /** How long fresh text must stay unchanged, where a client rewrites it in place. */
    debounceSec?: number;
    /** Leave `fallbacks` empty, which saves counting their messages. */
    skipFallbacks?: boolean;
    /** Do not wait for fresh text to settle. */
    takesUnsettled?: boolean;
    /** The text that must fit the budget. Default: the markdown. */
    printedAs?: (digest: Digest, warnings: Warning[]) => string;
    /** The caller will act on a turn's end, so one that is only inferred must first hold for a moment. */
    confirmsEnd?: boolean;
}
interface RecordDigest extends DigestBase {
    schemaVersion: 1;
    engagement: Engagement;
    range: {
        indexBase: IndexBase;
        fromIndex: number;
        toIndex: number;
        nextIndex: number;
        totalRecords: number;
        renderedFromIndex: number | null;
        renderedToIndex: number | null;
        newRecords: number;
    };
    accounting: {
        indexBase: IndexBase;
        raw: {
            fromIndex: number;
            toIndex: number;
            count: number;
            nextIndex: number;
            totalRecords: number;
        };
        rendered: Rendered & {
            askUserEntries: number;
        };
        filtered: Record<'toolCalls' | 'toolResults' | 'commandMessages' | 'bootstrapRecords' | 'bootstrapMessages' | 'metadataRecords' | 'tailSliceEntries', number>;
        recovery: {
            omittedUserMessages: {
                transcriptPath: string;
                indexBase: IndexBase;
                recordIndex: number;
            }[];
        };
        autoLargeDigest: AutoLargeDigest | null;
    };
    entries: Entry[];
}
interface FrameDigest extends DigestBase {
    schemaVersion: 2;
    engagement: Engagement;
    range: {
        indexBase: typeof FRAME_INDEX;
        fromIndex: number;
        toIndex: number | null;
        nextIndex: number;
        totalFrames: number;
        renderedFromIndex: number | null;
        renderedToIndex: number | null;
        newFrames: number;
    };
    accounting: {
        indexBase: typeof FRAME_INDEX;
        raw: {
            fromIndex: number;
            toIndex: number | null;
            count: number;
            nextIndex: number;
            totalFrames: number;
        };
        rendered: Rendered;
        filtered: Record<'toolCalls' | 'automaticControls' | 'emptyOrNoOp' | 'metadataFrames' | 'unstableContent', number>;
        buffered: {
            fromIndex: number | null;
            count: number;
            reason: 'stability-wait' | 'partial' | null;
        };
        recovery: {
            omittedUserMessages: FramePointer[];
            omittedAssistantEntries: FramePointer[];
        };
        autoLargeDigest: AutoLargeDigest | null;
    };
    entries: FrameEntry[];
    cursorEvidence: {
        projection: Projection;
        continuity: 'new' | 'verified';
        status: Facets;
        lifecycleEvents: {
            turnId: string;
            terminalFrameIndex: number;
            lifecycle: Lifecycle;
            finalEntryKey: string | null;
            contentPreviouslyObservable: boolean;
        }[];
        bufferedFromFrame: number | null;
        blockingFrame: {
            frameIndex: number;
            byteStart: number;
            byteEnd: number;
            parseState: 'partial';
        } | null;
    };
}
/** Which part of a session a review shows. */
interface Paging {
    /** Record indexes, inclusive. */
    from?: number;
    to?: number;
    around?: number;
    /** With `around`: how many entries. */
    limit?: number;
    /** Counts of entries. */
    first?: number;
    last?: number;
    offset?: number;
    reverse?: boolean;
    sinceCompact?: boolean;
    /** A `nextCursor`: show only what follows it. It names its session. */
    since?: string;
}
interface RequestOptions extends ContextOptions {
    /** Whose read positions to use. Default: the calling session's. */
    as?: string;
}
interface PeriodOptions {
    /** Such as `3h`, `7d`, `today`, `yesterday`, `2026-03-02` or an ISO time. */
    since?: string;
    until?: string;
}
type Status = 'waiting' | 'busy' | 'idle' | 'ended';
interface Row extends SessionStatus {
    id: string;
    runtime: string;
    sessionId: string;
    name: string;
    /** The client's, or else made from the first request. */
    title: string | null;
    cwd: string | null;
    /** The repository's name, which all its worktrees share. */
    project: string | null;
    branch: string | null;
    resumeCommand: string | null;
    /** It is the caller's own session. */
    self: boolean;
    pid: number | null;
    /** The id of the session that spawned it, if it is a subagent. */
    parent: string | null;
}
/** A file as a command shows it. */
interface UsedFile extends FileUse {
    /** The id of the subagent that changed it, if one did. */
    subagent?: string;
    /** In a turn: the lines that its edits added and removed, where known. */
    added?: number;
    removed?: number;
}
type WorkStanding = 'failing' | 'unverified' | 'verified' | 'unchanged';
interface Finding {
    kind: FindingKind;
    /** A sentence that a reviewer can act on. */
    text: string;
    turn: number;
    /** The call to look at, if there is one. */
    ref: string | null;
}
interface ToolBrief {
    name: string;
    /** The name and what the call is about. */
    text: string;
    /** `unknown`: it has ended, and the runtime does not record how. */
    status: 'pending' | 'completed' | 'error' | 'unknown';
}
interface Reservation {
    /** A session's id, a name that was given with `--as`, or `default` for a person. */
    holder: string;
    /** The session with which it ends. */
    session: string | null;
    /** An absolute file, folder or pattern. */
    path: string;
    why: string | null;
    since: string;
    until: string;
}
interface TurnSummary {
    /** From 1. */
    number: number;
    recordIndex: number;
    timestamp: string | null;
    /** The time of the last thing in it. */
    endedAt: string | null;
    prompt: string | null;
    /** What the person typed while the turn ran. */
    followUps: string[];
    /** The last thing that the model said. */
    reply: string | null;
    outcome: Outcome | 'open';
    files: UsedFile[];
    /** The changes among `files`, as they happened. */
    changes: TurnChange[];
    commands: CommandRun[];
    /** The ids of the subagents that worked in it. */
    subagents: string[];
    /** Its calls of tools that neither run a command, nor read, search or change files. */
    otherCalls: {
        ref: string;
        tool: string;
        label: string;
        failed: boolean;
    }[];
    /** From the session's latest handoff. */
    note?: string;
}
interface BranchCommit {
    hash: string;
    subject: string;
    /** The likeliest first. None for a commit that nothing explains, and for a merge. */
    sessions: {
        id: string;
        by: TracedBy;
    }[];
    isMerge: boolean;
}
interface BranchSession {
    id: string;
    title: string | null;
    /** The request that set off its work on these commits. */
    task: string | null;
    /** The plans that the user approved, and the questions that they answered. */
    decisions: string[];
    /** When it had done its part. */
    standing: WorkStanding;
    /** Of the whole session with its subagents, for the calls that have a price. `null` if it has none. */
    spendUsd: number | null;
}
interface BranchCheck {
    command: string;
    verdict: Verdict;
    summary: string | null;
    session: string;
    ref: string;
    /** How many of the commits it is not known to have seen. */
    commitsSince: number;
    /** None of those changes code. */
    isCurrent: boolean;
    /** It names single files or single tests. */
    isNarrow: boolean;
}
interface FileDiff {
    path: string;
    action: 'write' | 'move' | 'delete';
    movedTo: string | null;
    /** In lines. `null` where that is not recorded. */
    added: number | null;
    removed: number | null;
    turns: number[];
    /** `patch` is the whole net change, and `git apply` takes it. */
    exact: boolean;
    patch: string | null;
    /** The session made the file. */
    created: boolean;
    /** Why `patch` is missing or not exact. */
    note: string | null;
    subagent?: string;
    /** The call in which git threw its edits away, or stashed them. */
    takenBackIn?: string;
}
interface StandingCheck {
    command: string;
    ref: string;
    turn: number;
    verdict: Verdict;
    summary: string | null;
    /** The code files that were changed after it ran. */
    changedSince: string[];
    subagent?: string;
}
interface Claim {
    turn: number;
    /** The sentence, list item or table row. */
    quote: string;
    subject: ClaimSubject;
    status: 'backed' | 'contradicted' | 'stale' | 'unbacked' | 'unchecked';
    /** The call that decides it. */
    ref: string | null;
}
interface CommandRun {
    command: string;
    /** The shell's own. `null` where it is still running, was never run, or the runtime does not record it. */
    exitCode: number | null;
    /** By the exit code. `null` where that is not known. */
    failed: boolean | null;
    /** What an exit code of 1 means where it is no failure, such as `no match`. */
    meaning?: string;
    /** It failed because a person or a permission rule refused it, or cut it short. */
    refused: boolean;
    /** Names it to `output`. Empty in a copy that an older handoff keeps. */
    ref: string;
    timestamp: string | null;
    /** `null` unless it runs tests, a linter, a type checker or a build. */
    verdict: Verdict | null;
    /** The line of its output that decides the verdict. */
    summary: string | null;
    /** The id of the subagent that ran it, if one did. */
    subagent?: string;
}
interface StoreOptions extends RequestOptions, PeriodOptions {
    runtime?: string;
}
type Grouping = 'day' | 'week' | 'month' | 'project' | 'session' | 'model' | 'runtime' | 'home';
interface UsageSum {
    usage: Spend['usage'];
    /** Of the calls that have a price. */
    spendUsd: number;
}
interface UsageRow extends UsageSum {
    key: string;
    /** Those of its models that `spendUsd` leaves out. */
    unpricedModels: string[];
    /** Only by session. */
    project?: string;
    title?: string | null;
    /** Its transcript is gone, and it counts as it did when it was last read. */
    isGone?: boolean;
}
interface Quota extends QuotaWindow {
    runtime: string;
}
interface RecapItem extends Pick<RecapSession, 'project' | 'commits' | 'pullRequests' | 'spendUsd'> {
    title: string;
    /** The oldest first. */
    sessions: string[];
    standing: WorkStanding;
    changedFiles: number;
    /** The failures that no session has put right. */
    failing: {
        command: string;
        summary: string | null;
        session: string;
        ref: string;
    }[];
    uncommitted: Uncommitted[];
    /** As it is now. */
    waiting: {
        session: string;
        text: string;
    }[];
    isBusy: boolean;
}
interface Recurring {
    /** As the example has it. */
    line: string;
    /** Of sessions. */
    count: number;
    sessions: string[];
    projects: string[];
    /** The example: a call, in a session where the failure went away if there is one. */
    session: string;
    ref: string;
    command: string;
    /** What was run and changed there before the command worked again. `null` if it is not seen to. */
    remedy: Remedy | null;
}
interface RecapSession extends PeriodWork {
    id: string;
    project: string;
    cwd: string | null;
    title: string | null;
    /** As it is now. */
    status: Status;
    waitingFor: string | null;
    /** What it waits for, is doing or said last. */
    detail: string;
    /** Of the calls that have a price, with its subagents'. `null` if it has none. */
    spendUsd: number | null;
}
/** All but its lines are `null` where no transcript explains them. */
interface BlamedRange {
    from: number;
    to: number;
    id: string | null;
    turn: number | null;
    /** The call that made the edit, as `output` takes it. */
    ref: string | null;
    timestamp: string | null;
    prompt: string | null;
    /** What the agent said last before that call, in the same turn. */
    reason: string | null;
    /** Prints that turn. */
    command: string | null;
}
interface SearchScope extends Omit<TargetOptions, 'snippet'>, PeriodOptions {
    allProjects?: boolean;
    includeSubagents?: boolean;
}
interface Hit {
    id: string;
    cwd: string | null;
    in: MentionPlace;
    role: 'user' | 'assistant';
    recordIndex: number;
    timestamp: string | null;
    excerpt: string;
    /** Prints the conversation around it, or the tool call. */
    command: string;
}
interface RelatedSession {
    id: string;
    title: string | null;
    cwd: string | null;
    /** The best part of its best message. The next four fields are that message's. */
    passage: string;
    in: MentionPlace;
    role: 'user' | 'assistant';
    recordIndex: number;
    timestamp: string | null;
    /** The words of the query that the session does not have. */
    missing: string[];
    /** As `audit` gives it. */
    standing: WorkStanding;
    /** The last few that were not undone, oldest first. */
    commits: {
        hash: string | null;
        subject: string | null;
    }[];
    totalCommits: number;
    pullRequests: {
        url: string;
    }[];
    /** Prints the conversation around the passage, or the tool call. */
    command: string;
}
interface Spend {
    usage: Tokens & {
        calls: number;
    };
    /** Of the calls that have a price. */
    usd: number;
    unpricedModels: string[];
    /** Those for which the client's own figure stands in. */
    clientPricedModels: string[];
    /** Those that the user has priced. */
    ownPricedModels: string[];
    /** Each as "the TIER tier of MODEL". Their calls are priced at the standard rate. */
    unpricedTiers: string[];
    /** Those with only the start of their output on record. */
    partialCalls: number;
    /** Those with nothing but their output on record. */
    callsWithoutInput: number;
    /** Those that asked for subagents, of which no call is on record. */
    sessionsLackingSubagents: number;
}
interface Spent {
    usage: Spend['usage'];
    /** `null` unless every call has a price. */
    spendUsd: number | null;
}
interface CostReading {
    L: number;
    B: number;
    /** Mean growth for each call, which decides; and the smoothed one, which is only shown. */
    g: number;
    recentGrowth: number;
    R: number;
    u: number;
    mf: number | null;
    pp: number | null;
    br: number | null;
    lamp: Lamp;
}
type Landmarks = Record<'a' | 'd' | 'xSweet' | 'xAmberLeft' | 'xAmber' | 'xRed', number>;
interface Advice {
    restart: boolean;
    reason: 'rent-paid' | 'cache-cold' | 'small-saving' | 'too-early' | 'nothing-to-drop';
    /** What a restart now would save over the next `savingCalls` calls, less what it costs. */
    savingUsd: number | null;
    savingCalls: number;
    droppedTokens: number;
    paybackCalls: number | null;
    nextCallUsd: number | null;
    restartUsd: number | null;
    rentUsd: number | null;
    /** The rent that has been paid, as a share of what a restart costs. */
    rentShare: number;
    /** The same with the next call's rent. A restart is due above 1. */
    dueShare: number;
    cache: 'warm' | 'cold' | 'unknown';
    cacheColdAt: string | null;
}
interface Reminder {
    epoch: number;
    lap: number;
    recordIndex: number;
    timestamp: string | null;
    /** No prompt has come since. */
    showing: boolean;
}
interface Buckets {
    floor: number;
    resources: ResourceBucket[];
    tools: {
        name: string;
        tokens: number;
    }[];
    conversation: number;
}
interface AdditionOptions {
    /** What the transcript cannot show: reasons, dead ends, constraints. */
    summary?: string;
    nextTask?: string;
    /** Paths in the project, each with optional lines, as in `src/cart.js:10-40`. */
    keep?: string | string[];
    skill?: string | string[];
    /** Each as `3: text`, for turn 3. */
    note?: string | string[];
}
type Freshness = 'unchanged' | 'changed' | 'missing';
interface HandoffEntry {
    token: string;
    /** The session that it was made from. */
    id: string;
    cwd: string;
    createdAt: string;
    /** `replaced`: that session has a later one. `expired`: nobody loaded it in 7 days. All can still be loaded. */
    status: 'pending' | 'delivered' | 'replaced' | 'expired';
    task: string;
    /** The document's length. */
    characters: number;
}
interface Post {
    id: string;
    at: string;
    /** A session's id, a name that was given with `--as`, or `default` for a person. */
    from: string;
    to: string | null;
    text: string;
    paths: string[];
    /** Those of `paths` that have changed since it was posted. */
    changed: string[];
}
interface Overlap {
    path: string;
    conflicts: Conflict[];
}
type ChangeKind = (typeof CHANGE_KINDS)[number];
/** Which kinds of entry a digest shows, and how many. */
interface View {
    includeTools?: boolean;
    includeToolResults?: boolean;
    includeCommandMessages?: boolean;
    /** Show the summary that each compaction left. */
    includeSummaries?: boolean;
    /** Show secrets as they are. */
    noRedact?: boolean;
    projection?: Projection;
    /** Keep the last N groups. */
    maxTurns?: number;
    /** Keep whole entries within N bytes. */
    maxBytes?: number;
    /** The limit in characters when no size is given. Default: 20,000. */
    budget?: number;
    /** No limit on size. */
    full?: boolean;
    /** Fill the limit from the oldest entry on, and leave the rest unread. */
    oldestFirst?: boolean;
}
/** Code goes by `code`, never by the wording. JSON gives only the text. */
interface Warning {
    code: 'damaged-transcript' | 'missing-history' | 'missing-results' | 'unknown-records' | 'damaged-state'
    /** The transcript changed under the reader, or a delivery is repeated. */
     | 'continuity' | 'too-large' | 'notice';
    text: string;
}
interface DigestBase {
    /** Why `wait` returned. */
    reason?: WaitReason;
    runtime: string;
    sessionId: string;
    transcriptPath: string;
    recordedCwd: string | null;
    matchedTier: Tier | null;
    widenedFrom: null;
    active: boolean;
    mode: 'review' | 'catch-up';
    /** How the session's latest turn stands. */
    lastTurn: Outcome | 'open' | null;
    /** Something that the reader had already been given was taken back. */
    historyWithdrawn: boolean;
    /** The start of the session's first request, where a review leaves that out. */
    firstRequest: string | null;
    /** Where the context was compacted or cleared, among the entries. */
    compactions: {
        recordIndex: number;
        cleared: boolean;
    }[];
    omitted: Omitted | null;
    more: boolean;
    nextCursor: string;
    redactions: number;
    filters: {
        includeToolCalls: boolean;
        includeToolResults: boolean;
        includeCommandMessages: boolean;
        includeSummaries: boolean;
    };
    warnings: string[];
    fallbacks: Candidate[];
}
interface Engagement {
    status: 'engaged' | 'unengaged' | 'unknown';
    engaged: boolean;
    recordCount: number;
    genuineUserMessages: number;
    operatorAskUserAnswers: number;
    syntheticUserMessages: number;
    assistantMessages: number;
    realMessageCount: number;
    hasAssistantAndUser: boolean;
    bootstrapRecordIndexes: number[];
    bootstrapRecordCount: number;
}
type IndexBase = typeof RECORD_INDEX | typeof MESSAGE_INDEX;
interface Rendered {
    count: number;
    fromIndex: number | null;
    toIndex: number | null;
}
interface AutoLargeDigest {
    thresholdChars: number;
    retainedTurnGroups: number;
    originalRenderedMessages: number;
    retainedRenderedMessages: number;
    omittedRenderedMessages: number;
}
interface Entry {
    role: 'user' | 'assistant';
    text: string;
    recordIndex: number;
    kind: 'message' | 'ask_user' | 'tool_call' | 'tool_result' | 'command_message' | 'summary';
    timestamp?: string;
    toolName?: string;
    status?: ToolStatus;
    displayRole?: 'queued-user' | 'automatic-control';
    origin?: 'human' | 'parent-agent' | 'automatic-control' | 'terminal';
    automaticControl?: AutomaticControl;
    truncated?: boolean;
    /** How many entries are left out between the one before it in time and itself. */
    omittedBefore?: number;
}
declare const FRAME_INDEX = "zero-based-jsonl-frame-index";
interface FramePointer {
    transcriptPath: string;
    indexBase: typeof FRAME_INDEX;
    frameIndex: number;
    entryKey: string;
}
interface FrameEntry extends Entry {
    sourceFrameIndex: number;
    entryKey: string;
    turnId: string;
    renderTurnId: string;
    availability: 'completed' | 'pending-lifecycle' | 'terminal-incomplete';
}
type Projection = 'observation' | 'confirmed-completion';
interface Facets {
    engagement: Engagement['status'];
    activity: 'assistant-progress' | 'tool-activity' | 'human-input' | 'none';
    content: 'available' | 'suppressed' | 'buffered' | 'none';
    lifecycle: Lifecycle;
    delivery: 'none' | 'reserved' | 'committed' | 'uncertain';
    health: 'healthy' | 'blocked' | 'stale' | 'error' | 'unknown';
}
type Lifecycle = 'none' | 'pending' | 'success' | 'aborted' | 'error' | 'cancelled' | 'unknown';
interface ContextOptions {
    /** The project to look in. Default: the working directory. */
    cwd?: string;
    /** Home folders, or agents' settings folders, to read instead of the user's own and the added ones. */
    home?: string | string[];
    /** Default: `process.env`. */
    env?: Environment;
    /** Replaces the test of whether a client's pid is still running. */
    isAlive?: (pid: number) => boolean;
}
interface SessionStatus {
    status: Status;
    statusSince: string | null;
    evidence: 'process' | 'transcript';
    waitingFor: string | null;
    detail: string;
}
interface FileUse {
    path: string;
    action: 'read' | 'write' | 'move' | 'delete';
    movedTo?: string;
}
type FindingKind = 'false-claim' | 'failing-check' | 'failed-commit' | 'not-done' | 'discarded-work' | 'weakened-test' | 'silenced-check' | 'skipped-hook' | 'forced-push' | 'outside-project' | 'loop';
type Outcome = 'completed' | 'interrupted' | 'failed' | 'unknown';
type TurnChange = UsedFile & {
    ref: string;
};
/** The session printed the commit's hash, gave its message at its time, or had written its lines. */
type TracedBy = 'hash' | 'message' | 'lines';
type Verdict = 'passed' | 'failed' | 'empty' | 'unknown';
type ClaimSubject = 'tests' | 'lint' | 'types' | 'build' | 'commit' | 'push';
interface QuotaWindow {
    windowMinutes: number | null;
    usedPercent: number;
    /** ISO 8601. */
    resetsAt: string | null;
    /** When the client recorded it. */
    asOf: string;
}
interface Uncommitted {
    path: string;
    /** git lists it as uncommitted now. Otherwise git could not be asked, and only no commit of it is recorded. */
    isConfirmed: boolean;
}
/** What was run and changed between a failure and the next time that the same command worked. */
interface Remedy {
    commands: string[];
    files: string[];
    /** The call that worked. */
    ref: string;
}
interface PeriodWork {
    /** As `audit` would give them for the work of the period alone. */
    standing: WorkStanding;
    findings: Finding[];
    prompts: string[];
    /** The largest change first. The counts are of recorded edits. */
    files: {
        path: string;
        action: string;
        added: number | null;
        removed: number | null;
    }[];
    commits: {
        hash: string | null;
        subject: string | null;
    }[];
    pullRequests: string[];
    /** The last run of each in the period, without its pipes. `isStale`: code was changed after it. */
    checks: {
        command: string;
        ref: string;
        verdict: Verdict;
        summary: string | null;
        isStale: boolean;
    }[];
}
type MentionPlace = (typeof PLACES)[number];
type Tokens = Record<'input' | 'output' | 'cacheRead' | 'cacheWrite' | 'cacheWriteHour', number>;
type Lamp = 'white' | 'green' | 'amber' | 'red';
interface ResourceBucket {
    /** An absolute path, or `skill:NAME`. */
    path: string;
    tokens: number;
    selected: boolean;
    selectedByDefault: boolean;
    reads: number;
    edits: number;
    churn: number;
    lamp: 'green' | 'amber' | 'red';
}
interface Conflict extends Omit<Write, 'subagent' | 'action'> {
    action: Write['action'] | 'reserve';
    id: string;
    name: string;
    status: Status;
    /** The subagent of that session that made the change, if it was one. */
    subagent: string | null;
    /** It counts because it is not committed, however long ago it was made. */
    isUncommitted?: boolean;
    /** For a reservation. */
    until?: string;
    why?: string | null;
}
declare const CHANGE_KINDS: readonly ['started', 'exited', 'busy', 'idle', 'waiting', 'error', 'overlap', 'reserved', 'released'];
type WaitReason = 'turn-ended' | 'waiting' | 'error' | 'exited' | 'timeout';
/** A: the same folder. B: a folder above or below. C: only the store's folder name matches. */
type Tier = 'A' | 'B' | 'C';
interface Omitted {
    count: number;
    fromIndex: number;
    toIndex: number;
    /** Prints them in full. */
    command: string;
}
interface Candidate extends Omit<Engagement, 'status' | 'operatorAskUserAnswers' | 'syntheticUserMessages' | 'bootstrapRecordIndexes'> {
    runtime: string;
    sessionId: string;
    transcriptPath: string;
    recordedCwd: string | null;
    /** The start of its first request, masked. */
    firstRequest: string | null;
    /** Epoch seconds. */
    mtime: number;
    size: number;
    ageSec: number;
    active: boolean;
    cwdSlug?: string;
    cwdEvidence?: string;
    engagement: Engagement;
    engagementStatus: Engagement['status'];
    snippetMatch?: SnippetMatch;
}
declare const RECORD_INDEX = "zero-based-jsonl-record-index";
declare const MESSAGE_INDEX = "zero-based-message-index";
type ToolStatus = 'completed' | 'error' | 'pending';
interface AutomaticControl {
    schemaVersion: number;
    automatic: true;
    runtime: string;
    leaseId: string;
    pinnedPeer: unknown;
    indexBase: string;
    range: {
        fromIndex: number;
        toIndex: number;
    };
}
type Environment = Record<string, string | undefined>;
declare const PLACES: readonly ['dialogue', 'commands', 'output', 'edits', 'summaries'];
interface Write extends UsedFile {
    at: string | null;
    inOpenTurn: boolean;
}
interface SnippetMatch {
    excerpt: string;
    context: string;
}
export {};
