/** One line for a first-time writer, until Muse or Loki has shown what it means. */

import { element } from "../../../shared/elements";
import { phrase } from "../language";
import type { Workspace } from "../workspace";
import type { Modes } from "./modes";
import { preference, setPreference } from "./preferences";
import { button } from "./widgets";

export function hint(workspace: Workspace, modes: Modes): HTMLElement {
  const text = element("p", "");
  const box = element("div", "hint", text, button(phrase("Got it", "知道了"), close));

  function close(): void {
    box.hidden = true;
    setPreference("hasSeenHint", "yes");
  }

  function draw(): void {
    if (box.hidden) return;
    const seconds = workspace.state.settings["muse.stuckSeconds"];
    text.textContent = {
      muse: phrase(
        `Stop for ${seconds} seconds and Muse adds a provocation that you cannot delete. Write on below it.`,
        `停笔 ${seconds} 秒，Muse 就会注入一条删不掉的施压。在它下面接着写就好。`,
      ),
      loki: phrase(
        "Loki strikes at random: it provokes, or takes your last sentence. History keeps every word.",
        "Loki 会随机出手：注入施压，或删掉你的上一句。每个字都留在“历史”里。",
      ),
      off: phrase(
        "Choose Muse below to be provoked when you stall, or Loki to be struck at random.",
        "在下方选择 Muse，卡壳时它会推你一把；选择 Loki，它会随机出手。",
      ),
    }[modes.current];
  }

  box.hidden = preference("hasSeenHint") !== "";
  modes.changed.on(draw);
  workspace.stateChanged.on(draw);
  workspace.on("impetus/intervention", close);
  draw();
  return box;
}
