/** Written by `make protocol` from the server's lsp/proto/ext.py. Do not edit. */

export type Intent =
  | "start"
  | "complete"
  | "stuck"
  | "postpone"
  | "breathe"
  | "switch_goal"
  | "weekly"
  | "replan"
  | "new_goal"
  | "end_focus"
  | "energy_low"
  | "energy_ok"
  | "energy_high"
  | "rename_goal"
  | "drop_goal"
  | "reopen_goal";

export type Gesture = "tap" | "double_tap" | "triple_tap" | "long_press";

export type Tone = "green" | "warm" | "blue";

export type Source = "muse" | "loki";

export type StepPayload = { title: string; words?: number; minutes?: number; mode?: Source };

/** For a new goal. `goal` picks one to switch to, drop, or rename to `title`. */
export type Payload = {
  title?: string;
  words?: number;
  minutes?: number;
  mode?: Source;
  steps?: (string | StepPayload)[];
  start?: boolean;
  goal?: number | string;
};

/** Exactly one of `intent`, `gesture` and `text`. */
export type Order = {
  /** The log names its source `editor`. */
  intent?: Intent;
  /** The log names its source `gesture`, as it does the button's. */
  gesture?: Gesture;
  /** Words, as if they had been spoken. The log names their source `voice`. */
  text?: string;
  /** A bad one is a `RequestFailed` error. */
  payload?: Payload;
};

export type RunParams = {
  /** The log names its source `editor`. */
  intent?: Intent;
  /** The log names its source `gesture`, as it does the button's. */
  gesture?: Gesture;
  /** Words, as if they had been spoken. The log names their source `voice`. */
  text?: string;
  /** A bad one is a `RequestFailed` error. */
  payload?: Payload;
  uri: string;
};

export type RunAnywhereParams = {
  /** The log names its source `editor`. */
  intent?: Intent;
  /** The log names its source `gesture`, as it does the button's. */
  gesture?: Gesture;
  /** Words, as if they had been spoken. The log names their source `voice`. */
  text?: string;
  /** A bad one is a `RequestFailed` error. */
  payload?: Payload;
  uri?: string;
};

/** What came of an order, and the `intent` that it was taken for. */
export type RunResult = {
  intent: Intent | null;
  /** False for a command that makes no sense now. */
  executed: boolean;
  /** From 0 to 1: how surely the words were understood. */
  confidence: number;
  /** What was done, or why nothing was. */
  message: string;
};

export type ButtonParams = { pressed: boolean; atMs?: number };

/**
 * A flash of the light in this `tone`, once or twice by its `pattern`, and its
 * `priority`.
 */
export type LoopCommand = {
  /** Its number in the log. */
  id: number;
  tone: Tone;
  pattern: "pulse" | "double";
  /** What Loop says. */
  message: string;
  /** Its time. */
  at: string;
  priority: "low" | "normal" | "high";
  /** If true, it only echoes what Muse or Loki did in the text. */
  intervention: boolean;
};

export type PromptGoalParams = { prompt: string; example: string; goal?: number; title?: string };

export type ShowReportParams = { markdown: string };

export type Progress = {
  /** The target in words, if there is one. */
  words: number | null;
  /** The target in minutes, if there is one. */
  minutes: number | null;
  /** Net words so far, which cuts can take below zero. */
  written: number;
  /** From 0 to 1. */
  progress: number;
  /** Such as "120/300 words". It is empty with no target. */
  detail: string;
};

export type Step = {
  /** The target in words, if there is one. */
  words: number | null;
  /** The target in minutes, if there is one. */
  minutes: number | null;
  /** Net words so far, which cuts can take below zero. */
  written: number;
  /** From 0 to 1. */
  progress: number;
  /** Such as "120/300 words". It is empty with no target. */
  detail: string;
  title: string;
  done: boolean;
  current: boolean;
  micro: boolean;
  mode: Source | null;
};

export type Goal = {
  /** The target in words, if there is one. */
  words: number | null;
  /** The target in minutes, if there is one. */
  minutes: number | null;
  /** Net words so far, which cuts can take below zero. */
  written: number;
  /** From 0 to 1. */
  progress: number;
  /** Such as "120/300 words". It is empty with no target. */
  detail: string;
  id: number;
  title: string;
  state: "idle" | "focused" | "done";
  /** The current step's title. */
  step: string | null;
  /** In order. */
  steps: Step[];
  /** All the words that were typed. */
  typed: number;
  /** Why `written` and `typed` differ, such as "20 typed, 200 deleted", or empty. */
  note: string;
};

export type OtherGoal = { id: number; title: string };

export type Light = { tone: Tone; periodMs: number };

export type Breath = {
  phase: "in" | "out";
  cue: string;
  /** The length of this phase. */
  seconds: number;
  endsAt: string;
};

export type LoopAction = { intent: Intent; label: string };

export type GestureMeaning = { gesture: Gesture; label: string; meaning: string };

export type LoopStrings = {
  goal: string;
  otherGoals: string;
  rename: string;
  drop: string;
  band: string;
  button: string;
  week: string;
  replay: string;
  play: string;
  stop: string;
  empty: string;
  acknowledged: string;
  silenced: string;
  goalPrompt: string;
  goalExample: string;
};

/** All that a view of Loop draws, with the current `goal` and the writer's `energy`. */
export type LoopState = {
  goal: Goal | null;
  /** During a sprint, such as "0:42 left". It ticks each second, as does `statusLine`. */
  clock: string | null;
  /** Run `switch_goal`, `rename_goal` or `drop_goal` with an `id` as `payload.goal`. */
  otherGoals: OtherGoal[];
  /** Such as "In focus". */
  stateLabel: string;
  /** Such as "● Chapter 3 (2/5) · 120/300 words". It is empty with no goal. */
  statusLine: string;
  energy: "low" | "ok" | "high";
  /** The lasting light, which breathes with the period `periodMs` (1100). */
  light: Light | null;
  /** Only during a breathing break. */
  breath: Breath | null;
  /** The last thing that Loop said, refusals included. */
  message: string | null;
  /** A model's note on the current step. */
  advice: string | null;
  /** What makes sense now. */
  actions: LoopAction[];
  /** The four, each with its present meaning. */
  gestures: GestureMeaning[];
  /** The view's fixed wording. */
  strings: LoopStrings;
  /** It changes whenever the history may have. */
  revision: number;
};

export type Day = {
  date: string;
  typed: number;
  net: number;
  minutes: number;
  steps: number;
  goals: number;
  stalls: number;
  label: string;
  /** Its bar, from 0 to 1. */
  share: number;
};

export type Recovery = {
  kind: "muse" | "loki" | "deletion" | "micro_steps";
  times: number;
  resumed: number;
  median_seconds: number | null;
  label: string;
};

/** What `impetus report --json` prints, plus what a view draws. The numbers are totals. */
export type Week = {
  typed: number;
  net: number;
  streak: number;
  steps: number;
  goals: number;
  stalls: number;
  days: Day[];
  provocations: Recovery[];
  /** The report in one line. */
  summary: string;
  /** Lines of text. */
  chart: string[];
  /** The report in full. */
  markdown: string;
};

/** A `command` has the last three fields, and the other kinds have `source`. */
export type ReplayEntry = {
  id: number;
  at: string;
  kind: "command" | "intent" | "gesture";
  text: string;
  source?: "editor" | "gesture" | "band" | "voice" | "cli";
  command?: LoopCommand;
  acknowledged?: boolean;
  silenced?: boolean;
};

export type LoopHistory = {
  /** The weekly report. */
  week: Week;
  /** The end of the log, oldest first and at most 200 entries. */
  replay: ReplayEntry[];
};

export type ListenOptions = {
  /**
   * `start` opens the microphone. The clip ends by itself a second after the speech does, or
   * after five seconds without any, and never lasts over 15 seconds. `stop` ends the clip and acts
   * on it, and `cancel` drops it. `toggle`, the default, is `start` when idle, `stop` when
   * listening, and otherwise `cancel`. An action that does not fit the state does nothing.
   */
  action?: "toggle" | "start" | "stop" | "cancel";
  /** True for a button that reports its release. The clip then waits for `stop`. */
  hold?: boolean;
};

export type ListenParams = {
  /**
   * `start` opens the microphone. The clip ends by itself a second after the speech does, or
   * after five seconds without any, and never lasts over 15 seconds. `stop` ends the clip and acts
   * on it, and `cancel` drops it. `toggle`, the default, is `start` when idle, `stop` when
   * listening, and otherwise `cancel`. An action that does not fit the state does nothing.
   */
  action?: "toggle" | "start" | "stop" | "cancel";
  /** True for a button that reports its release. The clip then waits for `stop`. */
  hold?: boolean;
  uri: string;
};

export type ListenAnywhereParams = {
  /**
   * `start` opens the microphone. The clip ends by itself a second after the speech does, or
   * after five seconds without any, and never lasts over 15 seconds. `stop` ends the clip and acts
   * on it, and `cancel` drops it. `toggle`, the default, is `start` when idle, `stop` when
   * listening, and otherwise `cancel`. An action that does not fit the state does nothing.
   */
  action?: "toggle" | "start" | "stop" | "cancel";
  /** True for a button that reports its release. The clip then waits for `stop`. */
  hold?: boolean;
  uri?: string;
};

export type VoiceState = {
  /** The microphone is open only while `listening`. */
  state: "idle" | "preparing" | "listening" | "transcribing";
  /** Words for a status bar, such as "Listening…". It is empty when `idle`. */
  label: string;
  /** From 0 to 1 during a download. If the model is missing, `start` only downloads it. */
  progress: number | null;
  /** The transcript. It comes in the `idle` state that ends a clip. */
  heard: string | null;
  /** Once a clip has been transcribed. Its message reaches the writer as any other run's does. */
  result: RunResult | null;
};

export type Mode = "off" | "muse" | "loki";

export type Effect = "glitch" | "shake" | "fade";

export type Sound = "clank" | "bonk" | "whoosh";

export type Origin = "keys" | "command" | "reload";

export type Position = { line: number; character: number };

export type Range = { start: Position; end: Position };

export type TextEdit = { range: Range; newText: string };

/** A client's `capabilities.experimental.impetus`. */
export type PluginCapabilities = {
  pullEdits?: boolean;
  playsSound?: boolean;
  loopView?: boolean;
  labels?: boolean;
  drawsLocks?: boolean;
  keepsVersions?: boolean;
};

/** The `impetus` object of a `didChange`. A bad hint is ignored. */
export type ChangeHints = { origin?: Origin; undoStep?: number };

export type NoParams = Record<string, never>;

export type UriParams = { uri: string };

export type SetModeParams = { uri: string; mode: Mode };

export type StuckParams = { uri: string; position?: Position };

export type DismissParams = { uri: string; lockId?: string };

export type SwapParams = { uri: string; lockId?: string };

export type NotPersonParams = { uri: string; name: string };

export type JoinNamesParams = { uri: string; name: string; alias: string };

export type TokenParams = { uri: string; token: string };

/** Only the five on each side of the cursor have the last four fields. */
export type Lock = {
  lockId: string;
  source: Source;
  /** From `>` to the end of the marker. */
  range: Range;
  /** How far its answer has come, in words to show. */
  label?: string;
  /** Whether the answer is complete. */
  answered?: boolean;
  /** Whether to offer `impetus.dismiss`. */
  canDismiss?: boolean;
  /** Whether to offer `impetus.swap`. */
  canSwap?: boolean;
};

export type Today = {
  /** The net count written in this book today, in the book's unit. */
  today: number;
  /** The book's daily count. */
  daily: number | null;
  /** Such as "Today 120/500". It is empty while there is nothing to tell. */
  todayLabel: string;
};

/** One document: its `mode`, its `writingState`, and why its timers are `paused`. */
export type Status = {
  /** The net count written in this book today, in the book's unit. */
  today: number;
  /** The book's daily count. */
  daily: number | null;
  /** Such as "Today 120/500". It is empty while there is nothing to tell. */
  todayLabel: string;
  mode: Mode;
  /** Whether the next key turns Muse on: it is the default, or was left on in this book. */
  startsAtKey: boolean;
  writingState: "WRITING" | "IDLE" | "STUCK";
  paused: "away" | "offline" | null;
  /** The writer's words: each Han character and each word, without locks or front matter. */
  words: number;
  /** In reading order. */
  locks: Lock[];
  /** The current one. Only `impetus/loopState` follows its progress within a step. */
  goal: Goal | null;
  /** The document version that the ranges belong to. */
  version: number;
  /** The time left until Muse provokes. */
  stuckInSeconds: number | null;
  /** Whether an intervention or a swap is waiting for the provider. */
  thinking: boolean;
  /**
   * Whether the server has edited this document, in this sitting or an earlier one, so that undo
   * should go through `impetus/undo`.
   */
  serverUndo: boolean;
};

/** An `action` with its `action_id` and `source`, as in `impetus history --json`. */
export type HistoryEntry = {
  action_id: string;
  action: "provoke" | "delete" | "release";
  source: Source;
  /** The words that were added or removed. */
  content: string;
  /** Null for a deletion. */
  lock_id: string | null;
  /** For `impetus.restore`. */
  revert_token: string;
  /** ISO 8601, in UTC. */
  issued_at: string;
  /** What happened, such as "Loki deleted". The command line leaves it out. */
  label?: string;
};

export type Version = { token: string; saved_at: string; words: number };

export type Text = { text: string };

/** A book with its `title`. A file that no book.toml lists is a book of one chapter. */
export type Book = {
  title: string;
  /** What to give `impetus export`. */
  path: string;
  /** Those to save before that. */
  files: string[];
  /** How many it has. */
  chapters: number;
};

/** A person. The cast has the most mentioned first, and counts unsaved text. */
export type CastMember = {
  /** What a provocation calls this person. */
  name: string;
  /** Their other names in book.toml. */
  aliases: string[];
  /** How often the book has any of these names. */
  mentions: number;
};

export type ChapterProgress = { file: string; words: number; locks: number; unanswered: number };

export type BookProgress = {
  title: string;
  words: number;
  target: number | null;
  deadline: string | null;
  today: number;
  daily: number | null;
  per_day_needed: number | null;
  streak: number;
  count: "words" | "characters";
  chapters: ChapterProgress[];
};

export type Meter = {
  name: string;
  figure: string;
  /** From 0 to 1. */
  share: number | null;
};

export type ChapterRow = { name: string; figure: string; share: number; note: string };

export type BurnUpPoint = { date: string; total: number };

export type BurnUp = { points: BurnUpPoint[]; target: number | null; deadline: string | null };

export type CalendarDay = {
  date: string;
  /** From 0 to 4. */
  level: number;
  label: string;
};

export type ProgressHeadings = { burnUp: string; calendar: string; chapters: string };

/**
 * Ready to draw. `title`, `sentences`, `problems`, `weekdays` and `headings` are
 * words to show.
 */
export type ProgressView = {
  title: string;
  /** The total, and today. */
  meters: Meter[];
  sentences: string[];
  problems: string[];
  /** The total by date. */
  burnUp: BurnUp;
  weekdays: string[];
  /** From a Monday to today. */
  calendar: CalendarDay[];
  /** A bar for each. */
  chapters: ChapterRow[];
  headings: ProgressHeadings;
  /** The view as plain text, without its charts. */
  lines: string[];
};

/** A `removed` part is only in the version, and an `added` one only in the buffer. */
export type PassagePart = { kind: "same" | "removed" | "added"; text: string };

/** A version's `text`. */
export type VersionText = {
  text: string;
  /**
   * Passages in reading order, none if the buffer is the same. Each has about 40 unchanged
   * characters at each end. English is compared by words and Chinese by characters. Lock markers are
   * left out, and every line ends in LF. What has not been compared after a second is shown as
   * replaced whole.
   */
  differences: PassagePart[][];
};

export type StateParams = {
  uri: string;
  /** The net count written in this book today, in the book's unit. */
  today: number;
  /** The book's daily count. */
  daily: number | null;
  /** Such as "Today 120/500". It is empty while there is nothing to tell. */
  todayLabel: string;
  mode: Mode;
  /** Whether the next key turns Muse on: it is the default, or was left on in this book. */
  startsAtKey: boolean;
  writingState: "WRITING" | "IDLE" | "STUCK";
  paused: "away" | "offline" | null;
  /** The writer's words: each Han character and each word, without locks or front matter. */
  words: number;
  /** In reading order. */
  locks: Lock[];
  /** The current one. Only `impetus/loopState` follows its progress within a step. */
  goal: Goal | null;
  /** The document version that the ranges belong to. */
  version: number;
  /** The time left until Muse provokes. */
  stuckInSeconds: number | null;
  /** Whether an intervention or a swap is waiting for the provider. */
  thinking: boolean;
  /**
   * Whether the server has edited this document, in this sitting or an earlier one, so that undo
   * should go through `impetus/undo`.
   */
  serverUndo: boolean;
};

/** An `action` of Muse or Loki (its `source`), whose edit has landed in `uri`. */
export type InterventionParams = {
  uri: string;
  action: "provoke" | "delete";
  source: Source;
  /** As in the history. */
  actionId: string;
  /** ISO 8601, in UTC. */
  issuedAt: string;
  /** The lock, or the empty place that a deletion left. */
  range: Range;
  /** The provocation, or the deleted sentence. */
  content: string;
  /** Null for a deletion. */
  lockId: string | null;
  /** The line to write on after a provocation of Muse's. Otherwise null, as after a swap. */
  cursor: Position | null;
};

export type FeedbackParams = {
  uri: string;
  effect: Effect;
  sound: Sound | null;
  range: Range;
  durationMs: number;
};

export type LabelParams = {
  uri: string;
  lockId: string;
  label: string;
  answered: boolean;
  words: number;
};

export type TodayParams = {
  uri: string;
  /** The net count written in this book today, in the book's unit. */
  today: number;
  /** The book's daily count. */
  daily: number | null;
  /** Such as "Today 120/500". It is empty while there is nothing to tell. */
  todayLabel: string;
  words: number;
};

export type ActivityParams = {
  uri: string;
  position?: Position;
  focused?: boolean;
  composing?: boolean;
  key?: boolean;
};

export type BlockedParams = { uri: string; position: Position };

export type PendingEditParams = { uri: string; saving?: boolean };

export type VersionedEdits = { version: number; edits: TextEdit[] };

export type PendingEdit = {
  version: number;
  edits: TextEdit[];
  kind: "repair" | "intervention" | null;
  undoable: boolean;
};

export type UndoParams = { uri: string; count?: number };

export type UndoResult = {
  version: number;
  edits: TextEdit[];
  cursor: Position | null;
  message: string | null;
};

export type AgentParams = { uri: string; instruction: string; range?: Range };

export type ChosenChangesParams = { uri: string; changes?: number[] };

export type AgentProgressParams = { uri: string; step: number; message: string; text: string };

/** One change of the agent's. Its `kind` says what it does to a block. */
export type ProposedChange = {
  /** Never used again by this server. */
  id: number;
  /** Its chapter, which need not be open. */
  uri: string;
  kind: "edit" | "add" | "delete";
  /** It is `skipped` if it conflicted with the writer's own edit. */
  state: "pending" | "accepted" | "rejected" | "skipped";
  /** One line, such as: one.md: revise “Tom waited.” */
  title: string;
  /** Why, on one line. */
  reason: string;
  /** The same, but left out if the model gave none. Label it as the model's words. */
  modelReason?: string;
  /** Why accepting it did not work. If it is still `pending`, it can be tried again. */
  note: string | null;
  /** The block's text. It is empty for an `add`. */
  before: string;
  /** Its new text. It is empty for a `delete`. */
  after: string;
  /** Both, as lines that start with "-", "+" or a space. */
  diff: string;
  /** Where the block is now, or the empty place after which it would come. */
  range: Range;
  /**
   * Those of this change alone, on the present text, for a preview. Empty unless it is pending
   * and free of conflict.
   */
  edits: TextEdit[];
};

/** What a run of the agent proposed, and its `ending`. Every string is plain text. */
export type Review = {
  /** The model's account of its work, on one line. If it gave none, the same as `message`. */
  summary: string;
  /** The same, but left out if the model gave none. Label it as the model's words. */
  modelSummary?: string;
  /** How many changes there are and why a run stopped short, or later how many were accepted. */
  message: string;
  ending: "finished" | "limit" | "failed" | "cancelled";
  /** All of the run's, in reading order, whatever their state. */
  changes: ProposedChange[];
  /** A unified diff of the pending changes, with the reasons at the head of each hunk. */
  diff: string;
};

export type ToolCall = {
  number: number;
  tool: string;
  arguments: string;
  error: string | null;
  cached: boolean;
};

/** The agent's last 30 tool `calls`. `text` has them ready to show. */
export type Trace = {
  text: string;
  calls: ToolCall[];
  /** The reasons to think that the agent is stuck. */
  stuck: string[];
};

export const INTENTS: readonly Intent[] = [
  "start",
  "complete",
  "stuck",
  "postpone",
  "breathe",
  "switch_goal",
  "weekly",
  "replan",
  "new_goal",
  "end_focus",
  "energy_low",
  "energy_ok",
  "energy_high",
  "rename_goal",
  "drop_goal",
  "reopen_goal",
];

export const SOUNDS: readonly Sound[] = ["clank", "bonk", "whoosh"];

export interface Commands {
  "impetus.setMode": { params: SetModeParams; result: Status };
  "impetus.stuck": { params: StuckParams; result: Status };
  "impetus.retry": { params: UriParams; result: Status };
  "impetus.dismiss": { params: DismissParams; result: Status };
  "impetus.swap": { params: SwapParams; result: Status };
  "impetus.status": { params: UriParams; result: Status };
  "impetus.history": { params: UriParams; result: HistoryEntry[] };
  "impetus.restore": { params: TokenParams; result: Status };
  "impetus.release": { params: UriParams; result: Status };
  "impetus.versions": { params: UriParams; result: Version[] };
  "impetus.version": { params: TokenParams; result: VersionText };
  "impetus.export": { params: UriParams; result: Text };
  "impetus.book": { params: UriParams; result: Book };
  "impetus.progress": { params: UriParams; result: BookProgress };
  "impetus.progressView": { params: UriParams; result: ProgressView };
  "impetus.cast": { params: UriParams; result: CastMember[] };
  "impetus.notPerson": { params: NotPersonParams; result: CastMember[] };
  "impetus.joinNames": { params: JoinNamesParams; result: CastMember[] };
  "impetus.agent": { params: AgentParams; result: Review };
  "impetus.agentAccept": { params: ChosenChangesParams; result: Review };
  "impetus.agentReject": { params: ChosenChangesParams; result: Review };
  "impetus.agentReview": { params: UriParams; result: Review };
  "impetus.agentTrace": { params: UriParams; result: Trace };
  "impetus.prompt": { params: UriParams; result: Text };
  "impetus.run": { params: RunParams; result: RunResult };
  "impetus.listen": { params: ListenParams; result: VoiceState };
}

export interface Requests {
  "impetus/pendingEdit": { params: PendingEditParams; result: PendingEdit };
  "impetus/undo": { params: UndoParams; result: UndoResult };
  "impetus/redo": { params: UndoParams; result: UndoResult };
  "impetus/run": { params: RunAnywhereParams; result: RunResult };
  "impetus/loopState": { params: NoParams; result: LoopState };
  "impetus/loopHistory": { params: NoParams; result: LoopHistory };
  "impetus/listen": { params: ListenAnywhereParams; result: VoiceState };
}

export interface ToServer {
  "impetus/activity": ActivityParams;
  "impetus/blocked": BlockedParams;
  "impetus/button": ButtonParams;
}

export interface ToEditor {
  "impetus/state": StateParams;
  "impetus/intervention": InterventionParams;
  "impetus/feedback": FeedbackParams;
  "impetus/label": LabelParams;
  "impetus/today": TodayParams;
  "impetus/editReady": UriParams;
  "impetus/agentProgress": AgentProgressParams;
  "impetus/loopCommand": LoopCommand;
  "impetus/loopState": LoopState;
  "impetus/promptGoal": PromptGoalParams;
  "impetus/showReport": ShowReportParams;
  "impetus/voiceState": VoiceState;
}
