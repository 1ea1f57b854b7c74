/**
 * Alt+Up and Alt+Down beside a lock. The stock commands would only trade places with the lock's
 * blank line, which a repair then puts back, so here the lines trade places with the lock.
 */

import * as vscode from "vscode";
import type { EditQueue } from "../editing/queue";
import type { Manuscripts } from "../manuscripts";
import { fromPosition } from "../server/positions";
import type { Server } from "../server/server";
import { selectedLines } from "./ranges";
import { watchSelections } from "./selections";

type Direction = "Up" | "Down";

interface Binding {
  /** The stock command that the key stands for. */
  command: string;
  direction: Direction;
}

interface Crossing {
  lock: vscode.Range;
  /** The selected lines, less the blank ones at each end. Missing if all are blank. */
  words: vscode.Range | undefined;
}

export function moveLinesPastLocks(
  context: vscode.ExtensionContext,
  server: Server,
  manuscripts: Manuscripts,
  queue: EditQueue,
): void {
  function crossing(editor: vscode.TextEditor, direction: Direction): Crossing | undefined {
    const { document, selections, selection } = editor;
    const locks = manuscripts.locksOf(document).map(({ range }) => range);
    if (!locks.length || selections.length > 1) return undefined;
    const lines = selectedLines(document, selection);
    const words = withoutBlankLines(document, lines);
    const { start, end } = words ?? lines;
    const lock = locks.find((each) => {
      const [above, below] = [start.line - each.end.line, each.start.line - end.line];
      const ahead = direction === "Up" ? above : below;
      // A lock's own blank line cannot leave it in either direction.
      return ahead === 2 || (!words && (above === 1 || below === 1));
    });
    return lock && { lock, words };
  }

  async function move(
    editor: vscode.TextEditor,
    { command, direction }: Binding,
  ): Promise<unknown> {
    const { document, selection } = editor;
    const found = crossing(editor, direction);
    if (!found) return queue.runBuiltIn(document, command);
    const { lock, words } = found;
    if (!words) {
      return server.notify("impetus/blocked", document, { position: fromPosition(lock.start) });
    }
    const { edits, shift } = exchange(document, lock, words);
    const anchor = selection.anchor.with(Math.max(0, selection.anchor.line + shift));
    const active = selection.active.with(Math.max(0, selection.active.line + shift));
    if (await queue.apply(document, document.version, edits, active)) {
      if (!selection.isEmpty) editor.selection = new vscode.Selection(anchor, active);
    }
  }

  context.subscriptions.push(
    vscode.commands.registerCommand("impetusLock.moveLines", (binding: Binding) => {
      const editor = vscode.window.activeTextEditor;
      return editor && queue.run(() => move(editor, binding));
    }),
    watchSelections(manuscripts, "lockAbove", (editor) => crossing(editor, "Up")),
    watchSelections(manuscripts, "lockBelow", (editor) => crossing(editor, "Down")),
  );
}

/** Only the lock is rewritten, never the words. They move down by `shift` lines. */
function exchange(document: vscode.TextDocument, lock: vscode.Range, words: vscode.Range) {
  const [text, height] = [document.getText(lock), lock.end.line - lock.start.line + 2];
  const isBlank = (line: number) =>
    line < 0 || (line < document.lineCount && document.lineAt(line).isEmptyOrWhitespace);
  if (lock.start.isBefore(words.start)) {
    const margin = isBlank(words.end.line + 1) ? "" : "\n";
    const edits = [
      vscode.TextEdit.delete(new vscode.Range(lock.start, words.start)),
      vscode.TextEdit.insert(words.end, `\n\n${text}${margin}`),
    ];
    return { edits, shift: -height };
  }
  const margin = isBlank(words.start.line - 1) ? "" : "\n";
  const edits = [
    vscode.TextEdit.insert(words.start, `${margin}${text}\n\n`),
    vscode.TextEdit.delete(new vscode.Range(words.end, lock.end)),
  ];
  return { edits, shift: height + margin.length };
}

function withoutBlankLines(document: vscode.TextDocument, { start, end }: vscode.Range) {
  let [first, last] = [start.line, end.line];
  while (first <= last && document.lineAt(first).isEmptyOrWhitespace) first += 1;
  while (first <= last && document.lineAt(last).isEmptyOrWhitespace) last -= 1;
  return first > last ? undefined : document.lineAt(first).range.union(document.lineAt(last).range);
}
