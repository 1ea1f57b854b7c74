/** Undo and redo through the server's history, in a document that the server has edited. */

import * as vscode from "vscode";
import type { Manuscripts } from "../manuscripts";
import { toPosition } from "../server/positions";
import type { Server } from "../server/server";
import { setWhenClause } from "../whenClauses";
import { toTextEdits, type EditQueue } from "./queue";

const MESSAGE_MS = 4000;

export function routeUndo(
  context: vscode.ExtensionContext,
  server: Server,
  manuscripts: Manuscripts,
  queue: EditQueue,
): void {
  const isRouted = (document?: vscode.TextDocument) =>
    manuscripts.get(document)?.status.serverUndo === true;
  let message: vscode.Disposable | undefined;

  function walk(direction: "undo" | "redo"): Thenable<unknown> {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !isRouted(document)) return vscode.commands.executeCommand(direction);
    const writersChanges = () => document.version - queue.applied;
    const whenPressed = writersChanges();
    return queue.run(async () => {
      const step = await server.request(`impetus/${direction}`, document, {});
      // The writer has typed on, and it was not those words that they meant to take back.
      if (writersChanges() > whenPressed) return;
      message?.dispose();
      if (step.message) message = vscode.window.setStatusBarMessage(step.message, MESSAGE_MS);
      await queue.apply(
        document,
        step.version,
        toTextEdits(step),
        step.cursor ? toPosition(step.cursor) : undefined,
      );
    });
  }

  const announce = () =>
    setWhenClause("serverUndo", isRouted(vscode.window.activeTextEditor?.document));
  context.subscriptions.push(
    vscode.commands.registerCommand("impetusLock.undo", () => walk("undo")),
    vscode.commands.registerCommand("impetusLock.redo", () => walk("redo")),
    vscode.window.onDidChangeActiveTextEditor(announce),
    manuscripts.onDidChange(announce),
  );
}
