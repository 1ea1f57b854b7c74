import * as vscode from "vscode";
import { causeOf, phrase } from "../language";
import { isManuscript } from "../manuscripts";
import { say } from "../messages";

const openOneFirst = () =>
  phrase("Open a Markdown or text file first.", "请先打开一个 Markdown 或纯文本文件。");

export function reportFailure(error: unknown): void {
  void say(causeOf(error), "Error");
}

/** Registers `impetusLock.<name>`, which reports its failures. */
export function command(name: string, act: () => Promise<unknown>): vscode.Disposable {
  return vscode.commands.registerCommand(`impetusLock.${name}`, async () => {
    await act().catch(reportFailure);
  });
}

/** A command that acts on the manuscript in view. */
export function manuscriptCommand(
  name: string,
  act: (editor: vscode.TextEditor) => Promise<unknown>,
): vscode.Disposable {
  return command(name, async () => {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    // The walkthrough has the focus when its buttons are pressed.
    const candidates = activeTextEditor ? [activeTextEditor] : visibleTextEditors;
    const editor = candidates.find(({ document }) => isManuscript(document));
    if (editor) await act(editor);
    else void say(openOneFirst());
  });
}

/** For a server command that wants a document, but does not mind which. */
export function anyManuscript(): vscode.TextDocument {
  const document = vscode.workspace.textDocuments.find(isManuscript);
  if (!document) throw new Error(openOneFirst());
  return document;
}
