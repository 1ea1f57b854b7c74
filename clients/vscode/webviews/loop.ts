/** The Loop view's page. */

import type { ToView } from "../src/loop/viewMessages";
import type { LoopCommand, LoopState } from "../src/server/loopProtocol";
import { band, drawBand, flash } from "./loop/band";
import { actions, drawGoal, goal } from "./loop/goal";
import { element, extension } from "./loop/page";
import { drawReplay, replay } from "./loop/replay";
import { drawWeek, week } from "./loop/week";

const COMMAND_EVENT = "telos:loop-command";

const notice = element("p", "quiet");
// The band is first, so that its button never moves from under the pointer.
const main = element("main", "", band, goal, actions, week, replay);
main.hidden = true;
document.body.append(notice, main);

let strings: LoopState["strings"] | undefined;

window.addEventListener("message", ({ data }: MessageEvent<ToView>) => {
  switch (data.kind) {
    case "stopped":
      [notice.textContent, notice.hidden, main.hidden] = [data.notice, false, true];
      break;
    case "state":
      [strings, notice.hidden, main.hidden] = [data.state.strings, true, false];
      document.documentElement.lang = data.language;
      drawGoal(data.state);
      drawBand(data.state);
      break;
    case "history":
      if (!strings) break;
      drawWeek(data.history.week, strings);
      drawReplay(data.history.replay, strings);
      break;
    case "command":
      window.dispatchEvent(new CustomEvent(COMMAND_EVENT, { detail: data.command }));
  }
});

window.addEventListener(COMMAND_EVENT, (event) =>
  flash((event as CustomEvent<LoopCommand>).detail),
);

extension.postMessage({ kind: "ready" });
