/** How locks look. The colours are declared in package.json, for each kind of theme. */

import * as vscode from "vscode";
import type { Lock, Manuscripts } from "../manuscripts";
import type { Source } from "../../../shared/protocol";
import type { Server } from "../server/server";
import { markerOf } from "./ranges";

export function drawLocks(
  context: vscode.ExtensionContext,
  server: Server,
  manuscripts: Manuscripts,
): void {
  const lineStyles = { muse: lineStyle("muse", "solid"), loki: lineStyle("loki", "dotted") };
  const hidden = vscode.window.createTextEditorDecorationType({
    opacity: "0",
    textDecoration: "none; font-size: 0",
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  // The edge is drawn under the first letter of each row, and cannot go further left.
  const inset = vscode.window.createTextEditorDecorationType({
    textDecoration: "none; position: relative; left: 8px",
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  const labels = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("descriptionForeground"), margin: "0 0 0 1.5em" },
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });

  function draw(editor: vscode.TextEditor): void {
    const locks = manuscripts.locksOf(editor.document);
    for (const [source, type] of Object.entries(lineStyles)) {
      editor.setDecorations(
        type,
        locks.filter((lock) => lock.source === source).map(({ range }) => range),
      );
    }
    editor.setDecorations(
      hidden,
      locks.flatMap(({ range }) => markerOf(editor.document, range) ?? []),
    );
    editor.setDecorations(
      inset,
      locks.map(({ range }) => range),
    );
    editor.setDecorations(labels, locks.flatMap(label));
  }

  // The hints say what the labels say, and may be asked for before there is a label.
  server.middleware.provideInlayHints = () => [];

  context.subscriptions.push(
    ...Object.values(lineStyles),
    hidden,
    inset,
    labels,
    vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(draw)),
    manuscripts.onDidChange((document) => {
      vscode.window.visibleTextEditors
        .filter((editor) => editor.document === document)
        .forEach(draw);
    }),
  );
}

/** The two sources differ in their border's style too, for those who cannot tell the colours. */
function lineStyle(source: Source, borderStyle: string): vscode.TextEditorDecorationType {
  const accent = new vscode.ThemeColor(`impetus.${source}Border`);
  return vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor(`impetus.${source}Background`),
    borderColor: accent,
    borderStyle,
    borderWidth: "0 0 0 2px",
    overviewRulerColor: accent,
    overviewRulerLane: vscode.OverviewRulerLane.Left,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
}

function label({ range, label, answered }: Lock): vscode.DecorationOptions[] {
  if (!label) return [];
  const color = answered ? new vscode.ThemeColor("charts.green") : undefined;
  return [
    { range: range.with(range.end), renderOptions: { after: { contentText: label, color } } },
  ];
}
