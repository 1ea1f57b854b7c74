/** What Muse and Loki did, and the ways to take it back, for a writer with no terminal. */

import * as vscode from "vscode";
import { phrase } from "../language";
import type { Manuscripts } from "../manuscripts";
import { say, withoutIcons } from "../messages";
import type { HistoryEntry } from "../../../shared/protocol";
import type { Server } from "../server/server";
import { manuscriptCommand } from "./commands";

/** Each with its length in seconds, longest first. */
const UNITS = [
  ["year", 365 * 86_400],
  ["month", 30 * 86_400],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function registerHistory(
  context: vscode.ExtensionContext,
  server: Server,
  manuscripts: Manuscripts,
): void {
  async function browse({ document }: vscode.TextEditor): Promise<void> {
    const entries = await server.command("impetus.history", document, {});
    if (!entries.length) {
      return tell(
        phrase(
          "Muse and Loki have not touched this document.",
          "Muse 和 Loki 还没有动过这篇文稿。",
        ),
      );
    }
    const standing = new Set(manuscripts.locksOf(document).map(({ lockId }) => lockId));
    const items = entries
      .reverse()
      .map((entry) => toItem(entry, standing.has(entry.lock_id ?? "")));
    const picked = await vscode.window.showQuickPick(items, {
      placeHolder: phrase("Pick one to copy it or take it back", "选择一条，可复制或撤回"),
      matchOnDetail: true,
    });
    if (!picked) return;
    const { words, reversal, token } = picked;
    const copy = phrase("Copy the text", "复制文字");
    const choice = await vscode.window.showQuickPick(reversal ? [copy, reversal] : [copy], {
      placeHolder: words,
    });
    if (choice === copy) await vscode.env.clipboard.writeText(words);
    else if (choice) await server.command("impetus.restore", document, { token });
  }

  async function exportText({ document }: vscode.TextEditor): Promise<void> {
    const { text: content } = await server.command("impetus.export", document, {});
    const clean = await vscode.workspace.openTextDocument({
      content,
      language: document.languageId,
    });
    await vscode.window.showTextDocument(clean);
  }

  async function release({ document }: vscode.TextEditor): Promise<void> {
    const question = phrase(
      "Take every lock out of this document? The history keeps their text.",
      "要移除这篇文稿里的所有锁吗？它们的内容会保存在历史记录里。",
    );
    if (
      await vscode.window.showWarningMessage(question, { modal: true }, phrase("Release", "解除"))
    ) {
      await server.command("impetus.release", document, {});
    }
  }

  context.subscriptions.push(
    manuscriptCommand("history", browse),
    manuscriptCommand("export", exportText),
    manuscriptCommand("release", release),
  );
}

function toItem(entry: HistoryEntry, isStanding: boolean) {
  const { action, content, issued_at, label, revert_token: token } = entry;
  const words = action === "release" ? wordsOfLock(content) : content;
  const reversal = {
    provoke: isStanding && phrase("Remove this lock", "移除这处锁定"),
    delete: phrase("Put the sentence back", "放回这句话"),
    release: !isStanding && phrase("Put the lock back", "放回这处锁定"),
  }[action];
  const since = isStanding
    ? phrase("back in the text", "已放回文中")
    : phrase("no longer in the text", "已不在文中");
  return {
    label: withoutIcons(words.replace(/\s+/g, " ")),
    detail: [label, timeSince(issued_at), !reversal && since].filter(Boolean).join(" · "),
    words,
    reversal,
    token,
  };
}

function wordsOfLock(lines: string): string {
  return lines.replace(/^> ?|\s*<!--\s*lock:[^>]*-->/gim, "");
}

/** Not the time of day: in a remote window, this code runs in another machine's time zone. */
function timeSince(stamp: string): string {
  const seconds = (Date.now() - Date.parse(stamp)) / 1000;
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? [];
  if (!unit) return phrase("just now", "刚刚");
  return new Intl.RelativeTimeFormat(phrase("en", "zh")).format(
    -Math.floor(seconds / length),
    unit,
  );
}

function tell(message: string): void {
  void say(message);
}
