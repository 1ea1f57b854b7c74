/** The messages of docs/protocol.md. */

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface TextEdit {
  range: Range;
  newText: string;
}

export type Mode = "off" | "muse" | "loki";
export type Source = "muse" | "loki";
export type Sound = "clank" | "bonk" | "whoosh";
export type Effect = "glitch" | "shake" | "fade";
export type Origin = "keys" | "command" | "reload";

export interface LockStatus {
  lockId: string;
  source: Source;
  range: Range;
  label?: string | null;
  answered?: boolean;
}

export interface Status {
  mode: Mode;
  writingState: "WRITING" | "IDLE" | "STUCK";
  paused: "away" | "offline" | null;
  words: number;
  locks: LockStatus[];
  version: number;
  stuckInSeconds: number | null;
  thinking: boolean;
  serverUndo: boolean;
}

export interface VersionedEdits {
  version: number;
  edits: TextEdit[];
}

export interface HistoryEntry {
  action: string;
  source: Source;
  content: string;
  revert_token: string;
  issued_at: string;
}

export interface Version {
  token: string;
  saved_at: string;
  words: number;
}

export type Passage = { kind: "same" | "removed" | "added"; text: string }[];

export interface Feedback {
  effect: Effect;
  sound: Sound | null;
  range: Range;
  durationMs: number;
}

export interface ProposedChange {
  id: number;
  uri: string;
  state: "pending" | "accepted" | "rejected" | "skipped";
  title: string;
  reason: string;
  before: string;
  after: string;
  range: Range;
  note: string | null;
}

export interface Review {
  summary: string;
  message: string;
  changes: ProposedChange[];
}

/** What the server sends. Every message in this file also carries a `uri`. */
export interface Incoming {
  "impetus/state": Status;
  "impetus/intervention": {
    action: "provoke" | "delete";
    source: Source;
    content: string;
    cursor: Position | null;
  };
  "impetus/feedback": Feedback;
  "impetus/label": { lockId: string; label: string; answered: boolean; words: number };
  "impetus/editReady": object;
  "impetus/agentProgress": { message: string; text: string };
}

export interface Outgoing {
  "impetus/activity": {
    position?: Position;
    focused?: boolean;
    composing?: boolean;
    key?: boolean;
  };
  "impetus/blocked": { position: Position };
}

interface Walk {
  params: object;
  result: VersionedEdits & { cursor: Position | null; message?: string | null };
}

export interface Requests {
  "impetus/pendingEdit": {
    params: { saving?: boolean };
    result: VersionedEdits & { kind: "repair" | "intervention" | null; undoable?: boolean };
  };
  "impetus/undo": Walk;
  "impetus/redo": Walk;
}

export interface Commands {
  "impetus.setMode": { params: { mode: Mode }; result: Status };
  "impetus.stuck": { params: { position: Position }; result: Status };
  "impetus.retry": { params: object; result: Status };
  "impetus.dismiss": { params: { lockId?: string }; result: Status };
  "impetus.status": { params: object; result: Status };
  "impetus.history": { params: object; result: HistoryEntry[] };
  "impetus.restore": { params: { token: string }; result: Status };
  "impetus.release": { params: object; result: Status };
  "impetus.versions": { params: object; result: Version[] };
  "impetus.version": {
    params: { token: string };
    result: { text: string; differences: Passage[] };
  };
  "impetus.export": { params: object; result: { text: string } };
  "impetus.prompt": { params: object; result: { text: string } };
  "impetus.agent": { params: { instruction: string; range?: Range }; result: Review };
  "impetus.agentAccept": { params: { changes: number[] }; result: Review };
  "impetus.agentReject": { params: { changes: number[] }; result: Review };
  "impetus.agentReview": { params: object; result: Review };
  "impetus.agentTrace": { params: object; result: { text: string } };
}
