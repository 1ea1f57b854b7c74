/** Whether an input method is composing. An edit made meanwhile corrupts what is being typed. */

import * as vscode from "vscode";

/** These need the composition commands, and fail to start if another extension has them. */
const MODAL_EDITORS = ["vscodevim.vim", "asvetliakov.vscode-neovim"];
const PAUSE_MS = 700;
const PINYIN_PAUSE_MS = 10_000;
const SPELLING = /[a-z']$/i;
const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const NEARBY_LINES = 6;

export class Composition {
  isActive = false;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private pause: NodeJS.Timeout | undefined;

  constructor(context: vscode.ExtensionContext) {
    const isYielding = MODAL_EDITORS.some((id) => vscode.extensions.getExtension(id));
    context.subscriptions.push(
      (isYielding ? undefined : this.listen()) ??
        vscode.workspace.onDidChangeTextDocument((event) => this.guess(event)),
      vscode.window.onDidChangeActiveTextEditor(() => this.set(false)),
    );
  }

  private listen(): vscode.Disposable | undefined {
    const taken: vscode.Disposable[] = [];
    try {
      for (const [command, isActive] of [
        ["compositionStart", true],
        ["compositionEnd", false],
      ] as const) {
        taken.push(
          vscode.commands.registerCommand(command, (args: unknown) => {
            const done = vscode.commands.executeCommand(`default:${command}`, args);
            this.set(isActive);
            return done;
          }),
        );
      }
      return vscode.Disposable.from(...taken);
    } catch {
      vscode.Disposable.from(...taken).dispose();
      return undefined;
    }
  }

  /** Without the commands, any typing may be composition; Latin letters amid Chinese very likely are. */
  private guess({ document, contentChanges: [change] }: vscode.TextDocumentChangeEvent): void {
    if (!change || document !== vscode.window.activeTextEditor?.document) return;
    const { line } = change.range.start;
    const nearby = new vscode.Range(Math.max(0, line - NEARBY_LINES), 0, line + NEARBY_LINES, 0);
    const isSpelling = SPELLING.test(change.text) && CJK.test(document.getText(nearby));
    this.set(true);
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.set(false), isSpelling ? PINYIN_PAUSE_MS : PAUSE_MS);
  }

  private set(isActive: boolean): void {
    if (this.isActive === isActive) return;
    this.isActive = isActive;
    this.changed.fire();
  }
}
