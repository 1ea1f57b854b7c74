/** Loop's and push-to-talk's messages in docs/protocol.md. The Loop view shares these types. */

export type Tone = "green" | "warm" | "blue";

export interface LoopCommand {
  tone: Tone;
  pattern: "pulse" | "double";
  message: string;
  at: string;
  priority: "low" | "normal" | "high";
  intervention: boolean;
}

export interface Work {
  title: string;
  progress: number;
  detail: string;
}

export interface Step extends Work {
  done: boolean;
  current: boolean;
  micro: boolean;
}

type Wording =
  | "goal"
  | "otherGoals"
  | "band"
  | "button"
  | "week"
  | "replay"
  | "play"
  | "stop"
  | "empty"
  | "acknowledged"
  | "silenced";

export interface LoopState {
  goal: (Work & { steps: Step[] }) | null;
  otherGoals: { id: number | string; title: string }[];
  stateLabel: string;
  statusLine: string;
  light: { tone: Tone; periodMs: number } | null;
  breath: { phase: "in" | "out"; cue: string; seconds: number } | null;
  message: string | null;
  advice: string | null;
  actions: { intent: string; label: string }[];
  gestures: { label: string; meaning: string }[];
  strings: Record<Wording, string>;
  revision: unknown;
}

export interface ReplayEntry {
  id: number;
  at: string;
  text: string;
  command?: LoopCommand;
  acknowledged?: boolean;
  silenced?: boolean;
}

export interface LoopHistory {
  week: { summary: string; days: { label: string; net: number; share: number }[] };
  replay: ReplayEntry[];
}

export interface Order {
  intent: string;
  payload?: object;
}

export interface Outcome {
  intent: string | null;
  executed: boolean;
  message: string;
}

export interface VoiceState {
  state: "idle" | "preparing" | "listening" | "transcribing";
  label: string;
  result: Outcome | null;
}

export interface LoopIncoming {
  "impetus/loopState": LoopState;
  "impetus/loopCommand": LoopCommand;
  "impetus/promptGoal": { prompt: string; example: string };
  "impetus/showReport": { markdown: string };
  "impetus/voiceState": VoiceState;
}

export interface LoopRequests {
  "impetus/run": { params: Order & { uri?: string }; result: Outcome };
  "impetus/loopHistory": { params: object; result: LoopHistory };
  "impetus/listen": { params: { action: "toggle" | "cancel"; uri?: string }; result: VoiceState };
}
