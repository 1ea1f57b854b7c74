/** Tells the server which changes are pastes, so that even a short one is not counted as writing. */

import * as vscode from "vscode";
import type { Manuscripts } from "../manuscripts";
import { MANUSCRIPTS } from "../server/client";
import type { Server } from "../server/server";

/**
 * A paste waits for its providers, and a key pressed meanwhile cancels it. Markdown has providers
 * already. Plain text has none, so it is left alone.
 */
const WATCHED = MANUSCRIPTS.filter(({ language }) => language === "markdown");

/** A paste may take the document's line endings and indentation. */
const withoutSpace = (text: string) => text.replace(/\s/g, "");

export function markPastes(
  context: vscode.ExtensionContext,
  server: Server,
  manuscripts: Manuscripts,
): void {
  const expected = new WeakMap<vscode.TextDocument, string>();

  const observer: vscode.DocumentPasteEditProvider = {
    async provideDocumentPasteEdits(document, ranges, clipboard) {
      const text = await clipboard.get("text/plain")?.asString();
      // The server need not keep a command's text where it falls in a lock, so that stays unmarked.
      const touchesLock = manuscripts
        .locksOf(document)
        .some((lock) => ranges.some((range) => range.intersection(lock.range)));
      if (text && !touchesLock) expected.set(document, withoutSpace(text));
      else expected.delete(document);
      return undefined;
    },
  };

  context.subscriptions.push(
    vscode.languages.registerDocumentPasteEditProvider(WATCHED, observer, {
      pasteMimeTypes: ["text/plain"],
      providedPasteEditKinds: [vscode.DocumentDropOrPasteEditKind.Text],
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      const pasted = expected.get(document);
      if (!pasted || !contentChanges.length) return;
      expected.delete(document);
      if (contentChanges.every(({ text }) => withoutSpace(text) === pasted))
        server.origins.set(contentChanges, "command");
    }),
  );
}
