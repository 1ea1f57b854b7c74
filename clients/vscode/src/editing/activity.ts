import * as vscode from "vscode";
import { isManuscript } from "../manuscripts";
import { fromPosition } from "../server/positions";
import type { Server } from "../server/server";
import type { Composition } from "./composition";

/** Tells the server where the cursor is, which document has the focus, and about composition. */
export function reportActivity(
  context: vscode.ExtensionContext,
  server: Server,
  composition: Composition,
): void {
  let reported: vscode.TextDocument | undefined;

  function report(key = false): void {
    const editor = vscode.window.activeTextEditor;
    if (reported && reported !== editor?.document) {
      server.notify("impetus/activity", reported, { focused: false, composing: false });
    }
    reported = editor && isManuscript(editor.document) ? editor.document : undefined;
    if (!editor || !reported) return;
    server.notify("impetus/activity", reported, {
      position: fromPosition(editor.selection.active),
      focused: vscode.window.state.focused,
      composing: composition.isActive,
      key,
    });
  }

  const triggers: vscode.Event<unknown>[] = [
    vscode.window.onDidChangeActiveTextEditor,
    vscode.window.onDidChangeWindowState,
    composition.onDidChange,
    server.onDidChangeState,
  ];
  context.subscriptions.push(
    ...triggers.map((trigger) => trigger(() => report())),
    vscode.window.onDidChangeTextEditorSelection(({ kind }) => {
      report(kind === vscode.TextEditorSelectionChangeKind.Keyboard);
    }),
  );
}
