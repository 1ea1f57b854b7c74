/** Fetching repairs and interventions at a safe moment. */

import * as vscode from "vscode";
import { toPosition } from "../server/positions";
import type { Server } from "../server/server";
import type { Composition } from "./composition";
import { moveCursor, toTextEdits, type EditQueue } from "./queue";

export class ServerEdits {
  private readonly waiting = new Set<vscode.TextDocument>();
  /** The version that the server's last edit was to make. */
  private readonly sentAs = new WeakMap<vscode.TextDocument, number>();
  /** The version that the last repair made. */
  private readonly repairedAs = new WeakMap<vscode.TextDocument, number>();

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly queue: EditQueue,
    private readonly composition: Composition,
  ) {
    server.on("impetus/editReady", (document) => {
      this.waiting.add(document);
      this.pullWaiting();
    });
    server.on("impetus/intervention", (document, { cursor }) => {
      const editor = vscode.window.activeTextEditor;
      const hasTypedSince = document.version !== this.sentAs.get(document);
      if (cursor && editor?.document === document && !hasTypedSince)
        moveCursor(editor, toPosition(cursor));
    });
    context.subscriptions.push(composition.onDidChange(() => this.pullWaiting()));
  }

  /** Applies what a save must include, unless that could disturb a composition. */
  repairForSave(document: vscode.TextDocument, mayBeComposing: () => boolean): Promise<void> {
    const isHeld = () => this.composition.isActive && mayBeComposing();
    return this.queue.run(() => this.pull(document, true, isHeld));
  }

  wasLastChangedByRepair(document: vscode.TextDocument): boolean {
    return this.repairedAs.get(document) === document.version;
  }

  private pullWaiting(): void {
    const isHeld = () => this.composition.isActive;
    for (const document of isHeld() ? [] : this.waiting) {
      void this.queue.run(
        async () => this.waiting.delete(document) && this.pull(document, false, isHeld),
      );
    }
  }

  private async pull(document: vscode.TextDocument, saving: boolean, isHeld: () => boolean) {
    const pending = isHeld()
      ? undefined
      : await this.server
          .request("impetus/pendingEdit", document, { saving })
          .catch((error: unknown) => {
            if (!document.isClosed) throw error;
          });
    if (document.isClosed) return;
    if (!pending || isHeld()) {
      this.waiting.add(document);
      return;
    }
    if (!pending.edits.length) return;
    // If a key gets in first, the server plans again and says so.
    this.sentAs.set(document, pending.version + 1);
    const hasLanded = await this.queue.apply(document, pending.version, toTextEdits(pending));
    if (hasLanded && pending.kind === "repair") this.repairedAs.set(document, pending.version + 1);
  }
}
