/** Choosing a mode, and the other commands of the game. */

import * as vscode from "vscode";
import { causeOf, phrase } from "../language";
import type { Manuscripts } from "../manuscripts";
import type { Mode, Status } from "../../../shared/protocol";
import { fromPosition } from "../server/positions";
import type { Server } from "../server/server";
import { manuscriptCommand } from "./commands";

const MODES: Mode[] = ["muse", "loki", "off"];

export const MODE_ICONS: Record<Mode, string> = {
  muse: "$(sparkle)",
  loki: "$(flame)",
  off: "$(lock)",
};

export function modeName(mode: Mode): string {
  return { muse: "Muse", loki: "Loki", off: phrase("Off", "关闭") }[mode];
}

/** While Muse waits for a key the mode is still "off", but the writer must not be told so. */
export function shownMode({ mode, startsAtKey }: Status): Mode {
  return startsAtKey ? "muse" : mode;
}

export function registerModes(
  context: vscode.ExtensionContext,
  server: Server,
  manuscripts: Manuscripts,
): void {
  async function setMode({ document, viewColumn }: vscode.TextEditor, mode: Mode): Promise<void> {
    await vscode.window.showTextDocument(document, viewColumn);
    await server.command("impetus.setMode", document, { mode });
  }

  async function chooseMode(editor: vscode.TextEditor): Promise<void> {
    const status = manuscripts.get(editor.document)?.status;
    const current = status && shownMode(status);
    const items = MODES.map((mode) => ({
      mode,
      label: `${MODE_ICONS[mode]} ${modeName(mode)}`,
      description: mode === current ? phrase("current", "当前") : undefined,
      detail: explanation(mode),
    }));
    const placeHolder = phrase("Who writes with you in this document?", "这篇文稿由谁陪你写？");
    const choice = await vscode.window.showQuickPick(items, { placeHolder });
    if (choice) await setMode(editor, choice.mode);
  }

  async function stuck({ document, viewColumn, selection }: vscode.TextEditor): Promise<void> {
    await vscode.window.showTextDocument(document, viewColumn);
    await server.command("impetus.stuck", document, { position: fromPosition(selection.active) });
  }

  // The server always has actions to offer, so a light bulb would follow the cursor about.
  server.middleware.provideCodeActions = (document, range, request, token, next) =>
    request.triggerKind === vscode.CodeActionTriggerKind.Invoke
      ? next(document, range, request, token)
      : [];

  context.subscriptions.push(
    ...MODES.map((mode) => manuscriptCommand(mode, (editor) => setMode(editor, mode))),
    manuscriptCommand("chooseMode", chooseMode),
    manuscriptCommand("stuck", stuck),
    manuscriptCommand("dismiss", ({ document }) => server.command("impetus.dismiss", document, {})),
    manuscriptCommand("retry", ({ document }) => server.command("impetus.retry", document, {})),
    keepModesAcrossRestarts(server, manuscripts),
  );
}

function keepModesAcrossRestarts(server: Server, manuscripts: Manuscripts): vscode.Disposable {
  // A document that has never had a mode is left out, so that the default mode can still start.
  const modes = new Map<vscode.TextDocument, Mode>();

  async function restore(document: vscode.TextDocument, mode: Mode): Promise<void> {
    await server.command("impetus.setMode", document, { mode });
    const focused =
      vscode.window.state.focused && vscode.window.activeTextEditor?.document === document;
    server.notify("impetus/activity", document, { focused });
  }

  return vscode.Disposable.from(
    manuscripts.onDidChange((document) => {
      const mode = server.state === "running" && manuscripts.get(document)?.status.mode;
      if (mode && (mode !== "off" || modes.has(document))) modes.set(document, mode);
    }),
    vscode.workspace.onDidCloseTextDocument((document) => modes.delete(document)),
    server.onDidChangeState(() => {
      for (const [document, mode] of server.state === "running" ? modes : []) {
        restore(document, mode).catch((error: unknown) => server.log.warn(causeOf(error)));
      }
    }),
  );
}

function explanation(mode: Mode): string {
  return {
    muse: phrase(
      "Provokes you when you stall. Never deletes.",
      "卡壳时推你一把，从不删除你的文字。",
    ),
    loki: phrase(
      "Strikes at random: a provocation, or your last sentence goes. The history keeps it.",
      "随机出手：注入一条施压，或删掉你的上一句。删掉的内容保存在历史记录里。",
    ),
    off: phrase("Nothing happens uninvited. Locks still hold.", "不主动介入，已有的锁仍然有效。"),
  }[mode];
}
