/** Leaving with the text: a copy without locks, or the chapter itself freed of them. */

import { element } from "../../../shared/elements";
import { download } from "../controls/download";
import { button } from "../controls/widgets";
import { phrase } from "../language";
import type { Workspace } from "../workspace";
import { note, type Panel } from "./panel";

export function exportPanel(workspace: Workspace): Panel {
  async function exportChapter(): Promise<void> {
    const chapter = workspace.current;
    const { text } = await chapter.command("impetus.export", {});
    download(exportName(chapter.file.name, chapter.file.suffix), text);
  }

  async function exportBook(): Promise<void> {
    const { uri, file } = workspace.current;
    const { text } = await workspace.connection.request("room/export", { uri });
    download(exportName(workspace.state.book?.title ?? file.name, file.suffix), text);
  }

  const release = () => workspace.current.command("impetus.release", {});
  const root = element(
    "div",
    "",
    note(phrase("Download a copy without the locks.", "下载一份不含锁的副本。")),
    element(
      "div",
      "row",
      button(phrase("Export this chapter", "导出本章"), exportChapter),
      button(phrase("Export the book", "导出全书"), exportBook),
    ),
    element("h3", "", phrase("When the draft is done", "初稿完成后")),
    note(
      phrase(
        "Take every lock out of this chapter itself, for revising. History keeps their words.",
        "移除本章里所有的锁，以便修改。它们的内容会留在“历史”里。",
      ),
    ),
    button(phrase("Release the locks", "解除锁定"), release),
  );
  return { title: phrase("Export", "导出"), element: root };
}

/** Not the manuscript's own name, which a save dialogue would offer to replace. */
function exportName(name: string, suffix: string): string {
  return phrase(`${name} (export)${suffix}`, `${name}（导出）${suffix}`);
}
