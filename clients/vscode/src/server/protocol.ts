/** The messages of docs/protocol.md. */

import * as vscode from "vscode";
import type { Position, Range, TextEdit } from "vscode-languageclient/node";

export type Mode = "off" | "muse" | "loki";
export type Source = "muse" | "loki";
export type Sound = "clank" | "bonk" | "whoosh";
export type Effect = "glitch" | "shake" | "fade";

export interface Status {
  mode: Mode;
  writingState: "WRITING" | "IDLE" | "STUCK";
  paused: "away" | "offline" | null;
  words: number;
  locks: { source: Source; range: Range; label?: string | null; answered?: boolean }[];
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
}

export interface Review {
  summary: string;
  message: string;
  changes: ProposedChange[];
}

/** What the server sends. Every message in this file also carries a `uri`. */
export interface Incoming {
  "impetus/state": Status;
  "impetus/intervention": { content: string; cursor: Position | null };
  "impetus/feedback": Feedback;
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
    result: VersionedEdits & { kind: "repair" | "intervention" | null };
  };
  "impetus/undo": Walk;
  "impetus/redo": Walk;
}

export interface Commands {
  "impetus.setMode": { params: { mode: Mode }; result: Status };
  "impetus.stuck": { params: { position: Position }; result: Status };
  "impetus.retry": { params: object; result: Status };
  "impetus.dismiss": { params: object; result: Status };
  "impetus.status": { params: object; result: Status };
  "impetus.history": { params: object; result: HistoryEntry[] };
  "impetus.export": { params: object; result: { text: string } };
  "impetus.prompt": { params: object; result: { text: string } };
  "impetus.agent": { params: { instruction: string; range?: Range }; result: Review };
  "impetus.agentAccept": { params: { changes: number[] }; result: Review };
  "impetus.agentReject": { params: { changes: number[] }; result: Review };
  "impetus.agentReview": { params: object; result: Review };
  "impetus.agentTrace": { params: object; result: { text: string } };
}

export function toPosition({ line, character }: Position): vscode.Position {
  return new vscode.Position(line, character);
}

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(toPosition(start), toPosition(end));
}

export function fromPosition({ line, character }: vscode.Position): Position {
  return { line, character };
}
