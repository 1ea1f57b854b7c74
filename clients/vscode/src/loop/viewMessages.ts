/** What passes between the extension and the Loop view's page. */

import type { LoopCommand, LoopHistory, LoopState, Order } from "../server/loopProtocol";

export type ToView =
  | { kind: "state"; state: LoopState; language: string }
  | { kind: "stopped"; notice: string }
  | { kind: "history"; history: LoopHistory }
  | { kind: "command"; command: LoopCommand };

export type FromView =
  | { kind: "ready" }
  | { kind: "button"; pressed: boolean; atMs: number }
  | { kind: "run"; order: Order };
