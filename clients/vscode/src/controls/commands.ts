import * as vscode from "vscode";
import { causeOf, phrase } from "../language";
import { isManuscript } from "../manuscripts";

/** Registers `impetusLock.<name>`, which acts on the manuscript in view and reports its failures. */
export function manuscriptCommand(
  name: string,
  act: (editor: vscode.TextEditor) => Promise<unknown>,
): vscode.Disposable {
  return vscode.commands.registerCommand(`impetusLock.${name}`, async () => {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    // The walkthrough has the focus when its buttons are pressed.
    const candidates = activeTextEditor ? [activeTextEditor] : visibleTextEditors;
    const editor = candidates.find(({ document }) => isManuscript(document));
    try {
      if (editor) await act(editor);
      else {
        void vscode.window.showInformationMessage(
          phrase("Open a Markdown or text file first.", "请先打开一个 Markdown 或纯文本文件。"),
        );
      }
    } catch (error) {
      void vscode.window.showErrorMessage(causeOf(error));
    }
  });
}
