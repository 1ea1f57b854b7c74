/** Fetching repairs and interventions at a safe moment, and before a save. */

import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { toPosition } from "../server/protocol";
import type { Server } from "../server/server";
import type { Composition } from "./composition";
import { moveCursor, toTextEdits, type EditQueue } from "./queue";

/** VS Code stops asking an extension that has kept three saves waiting for 1.5 s. */
const SAVE_WAIT_MS = 1200;

export function takeServerEdits(
  context: vscode.ExtensionContext,
  server: Server,
  queue: EditQueue,
  composition: Composition,
): void {
  const waiting = new Set<vscode.TextDocument>();
  const landedAs = new WeakMap<vscode.TextDocument, number>();

  async function pull(document: vscode.TextDocument, saving: boolean, isHeld: () => boolean) {
    const pending = isHeld()
      ? undefined
      : await server.request("impetus/pendingEdit", document, { saving });
    if (!pending || isHeld()) {
      waiting.add(document);
    } else {
      // If a key gets in first, the server plans again and says so.
      landedAs.set(document, pending.version + 1);
      await queue.apply(document, pending.version, toTextEdits(pending));
    }
  }

  function pullWaiting(): void {
    for (const document of composition.isActive ? [] : waiting) {
      void queue.run(
        async () => waiting.delete(document) && pull(document, false, () => composition.isActive),
      );
    }
  }

  server.on("impetus/editReady", (document) => {
    waiting.add(document);
    pullWaiting();
  });

  server.on("impetus/intervention", (document, { cursor }) => {
    const editor = vscode.window.activeTextEditor;
    const hasTypedSince = document.version !== landedAs.get(document);
    if (cursor && editor?.document === document && !hasTypedSince)
      moveCursor(editor, toPosition(cursor));
  });

  // Edits returned from here would be applied with no regard for composition.
  server.middleware.willSaveWaitUntil = async ({ document, reason }) => {
    const isAutomatic = reason !== vscode.TextDocumentSaveReason.Manual;
    const repair = queue.run(() => pull(document, true, () => isAutomatic && composition.isActive));
    await Promise.race([repair, sleep(SAVE_WAIT_MS)]);
    return [];
  };

  context.subscriptions.push(composition.onDidChange(pullWaiting));
}
