/** The mode of the open chapter, and how it carries over to the next. */

import type { Mode } from "../../../shared/protocol";
import type { Chapter } from "../chapter/chapter";
import { ignoreDisconnection } from "../server/connection";
import { Signal } from "../signal";
import type { Workspace } from "../workspace";
import { remember, remembered } from "./preferences";

export class Modes {
  readonly changed = new Signal();
  /** A chapter that the writer has only turned to may be for reading, so Muse waits for a key. */
  isWaitingForKey = false;
  current: Mode;
  /** Until the server has taken the mode, its reports are about the one before. */
  private unanswered = 0;

  constructor(
    private readonly workspace: Workspace,
    offered: Mode,
  ) {
    const beforeReload = remembered("sessionStorage", location.pathname);
    this.current = beforeReload === "off" || beforeReload === "muse" ? beforeReload : offered;
    let isFirst = true;
    workspace.opened.on(() => {
      if (!isFirst) this.set(withoutLoki(this.current), this.current !== "off");
      isFirst = false;
    });
    workspace.attached.on((chapter) => void this.tell(chapter).catch(ignoreDisconnection));
    workspace.status.on(({ mode }) => {
      if (!this.unanswered && !(this.isWaitingForKey && mode === "off")) this.set(mode, false);
    });
  }

  choose(mode: Mode): Promise<void> {
    this.set(mode, false);
    return this.tell(this.workspace.current);
  }

  private async tell(chapter: Chapter): Promise<void> {
    const impetus = { mode: this.isWaitingForKey ? "muse" : "off" } as const;
    this.workspace.connection.notify("workspace/didChangeConfiguration", { settings: { impetus } });
    if (this.isWaitingForKey) return;
    this.unanswered++;
    const answer = chapter.command("impetus.setMode", { mode: this.current });
    this.workspace.modeChosen.emit();
    await answer.finally(() => this.unanswered--);
  }

  private set(mode: Mode, isWaitingForKey: boolean): void {
    if (mode === this.current && isWaitingForKey === this.isWaitingForKey) return;
    if (mode !== this.current) remember("sessionStorage", location.pathname, withoutLoki(mode));
    [this.current, this.isWaitingForKey] = [mode, isWaitingForKey];
    this.changed.emit();
  }
}

/** Loki is chosen for one chapter, until that is closed. */
function withoutLoki(mode: Mode): Mode {
  return mode === "loki" ? "muse" : mode;
}
