import * as vscode from "vscode";
import type { Manuscripts } from "../manuscripts";
import { setWhenClause } from "../whenClauses";

/** Keeps a `when` clause true to where the active editor's selections lie among its locks. */
export function watchSelections(
  manuscripts: Manuscripts,
  name: string,
  holds: (editor: vscode.TextEditor) => unknown,
): vscode.Disposable {
  function update(): void {
    const editor = vscode.window.activeTextEditor;
    // A change is reported before the selections that follow from it, which will come next.
    if (editor?.selections.some((each) => !editor.document.validateRange(each).isEqual(each)))
      return;
    setWhenClause(name, Boolean(editor && holds(editor)));
  }

  return vscode.Disposable.from(
    vscode.window.onDidChangeTextEditorSelection(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeTextDocument(update),
    manuscripts.onDidChange(update),
  );
}
