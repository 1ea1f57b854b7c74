/**
 * Keeps the locks in a saved file. They are repaired before the save, but the server may be late,
 * and a formatter may come after us. Then the repair is followed by a second save.
 */

import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Manuscripts } from "../manuscripts";
import type { Server } from "../server/server";
import type { ServerEdits } from "./serverEdits";

/** VS Code stops asking an extension that has kept three saves waiting for 1.5 s. */
const SAVE_WAIT_MS = 1200;

interface Save {
  isAutomatic: boolean;
  /** The file has at least this version. */
  includes: number;
}

/** "Save without Formatting" does not ask first. */
const UNANNOUNCED: Save = { isAutomatic: false, includes: 0 };

export function guardSaves(
  context: vscode.ExtensionContext,
  server: Server,
  manuscripts: Manuscripts,
  edits: ServerEdits,
): void {
  const underWay = new WeakMap<vscode.TextDocument, Save>();
  const savingAgain = new WeakSet<vscode.TextDocument>();

  function repair(document: vscode.TextDocument, isAutomatic: boolean): Promise<void> {
    const { version } = document;
    return edits.repairForSave(document, () => isAutomatic || document.version !== version);
  }

  async function followUp(document: vscode.TextDocument, save: Save): Promise<void> {
    const savedAt = document.version;
    await repair(document, save.isAutomatic);
    const wasMissed = edits.wasLastChangedByRepair(document) && document.version > save.includes;
    // What the writer has done since is theirs to save or not.
    if (!wasMissed || document.version > savedAt + 1 || document.isClosed) return;
    savingAgain.add(document);
    try {
      await saveAsItIs(document);
    } finally {
      savingAgain.delete(document);
    }
  }

  // Edits returned from here would be applied with no regard for composition.
  server.middleware.willSaveWaitUntil = async ({ document, reason }) => {
    const isAutomatic = reason !== vscode.TextDocumentSaveReason.Manual;
    await Promise.race([repair(document, isAutomatic), sleep(SAVE_WAIT_MS)]);
    underWay.set(document, { isAutomatic, includes: document.version });
    return [];
  };

  context.subscriptions.push(
    vscode.workspace.onDidSaveTextDocument((document) => {
      const save = underWay.get(document) ?? UNANNOUNCED;
      underWay.delete(document);
      if (manuscripts.get(document) && !savingAgain.has(document)) void followUp(document, save);
    }),
  );
}

/** Only the active editor can be saved without running the formatter again. */
function saveAsItIs(document: vscode.TextDocument): Thenable<unknown> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const isActive =
    input instanceof vscode.TabInputText && input.uri.toString() === document.uri.toString();
  return isActive
    ? vscode.commands.executeCommand("workbench.action.files.saveWithoutFormatting")
    : document.save();
}
