/**
 * Deleting around locks. A key comes here only while a `when` clause says that it would reach
 * one, because a detour through the extension lets later keys overtake it. Typing over a
 * selection is only repaired: taking over `type` can garble an input method's composition.
 */

import * as vscode from "vscode";
import type { EditQueue } from "../editing/queue";
import type { Manuscripts } from "../manuscripts";
import { fromPosition } from "../server/positions";
import type { Server } from "../server/server";
import { CutPassage } from "./cutPassage";
import { deletable, selectedLines } from "./ranges";
import { watchSelections } from "./selections";

type Reach = (document: vscode.TextDocument, selection: vscode.Selection) => vscode.Range;

/** A word or half a line never extends past a line break, so one character tells enough. */
const REACHES = {
  lockBehind: (document, selection) => {
    const { line, character } = selection.active;
    if (!selection.isEmpty || selection.active.isEqual(new vscode.Position(0, 0))) return selection;
    const start = character
      ? selection.active.translate(0, -1)
      : document.lineAt(line - 1).range.end;
    return new vscode.Range(start, selection.active);
  },
  lockAhead: (document, selection) => {
    if (!selection.isEmpty) return selection;
    const { range, rangeIncludingLineBreak } = document.lineAt(selection.active);
    const isAtEnd = selection.active.isEqual(range.end);
    return selection.with({
      end: isAtEnd ? rangeIncludingLineBreak.end : selection.active.translate(0, 1),
    });
  },
  lockInLines: wholeLines,
  lockInCut: (document, selection) =>
    selection.isEmpty ? wholeLines(document, selection) : selection,
} satisfies Record<string, Reach>;

interface Binding {
  /** The stock command that the key stands for. */
  command: string;
  reach: keyof typeof REACHES;
}

export function guardDeletion(
  context: vscode.ExtensionContext,
  server: Server,
  manuscripts: Manuscripts,
  queue: EditQueue,
): void {
  const cutPassage = new CutPassage(context, queue);

  function plan({ document, selections }: vscode.TextEditor, reach: Reach) {
    const locks = manuscripts.locksOf(document).map(({ range }) => range);
    if (!locks.length) return undefined;
    const plans = selections.map((selection) => ({
      selection,
      ...deletable(document, reach(document, selection), locks),
    }));
    const spared = plans.find((each) => each.spared)?.spared;
    if (!spared) return undefined;
    const free = plans.filter((each) => !each.spared).map(({ selection }) => selection);
    const isPartial = plans.some((each) => each.spared && each.parts.length);
    // Only VS Code knows how much a bare cursor deletes: a word, an indent, a whole emoji.
    const acting = plans.filter(({ selection }) => !selection.isEmpty || reach === wholeLines);
    return { spared, free, parts: isPartial ? joined(acting.flatMap(({ parts }) => parts)) : [] };
  }

  /** The one selection, with the whole of each lock that it reaches into. */
  function passageOf({ document, selection, selections }: vscode.TextEditor) {
    const held = manuscripts
      .locksOf(document)
      .filter(({ range }) => range.intersection(selection)?.isEmpty === false);
    if (!held.length || selections.length > 1) return undefined;
    return held.reduce<vscode.Range>((passage, { range }) => passage.union(range), selection);
  }

  async function deleteAround(editor: vscode.TextEditor, { command, reach }: Binding) {
    const { document } = editor;
    const planned = plan(editor, REACHES[reach]);
    if (!planned) return vscode.commands.executeCommand<undefined>(command);
    const { spared, free, parts } = planned;
    server.notify("impetus/blocked", document, { position: fromPosition(spared.start) });
    const [first, ...others] = parts;
    if (!first) {
      if (!free.length) return;
      editor.selections = free;
      return vscode.commands.executeCommand<undefined>(command);
    }
    if (reach === "lockInCut")
      return cutPassage.take(document, [first, ...others], passageOf(editor));
    const edits = parts.map((range) => vscode.TextEdit.delete(range));
    await queue.apply(document, document.version, edits, first.start);
  }

  context.subscriptions.push(
    vscode.commands.registerCommand("impetusLock.deleteAroundLocks", (binding: Binding) => {
      const editor = vscode.window.activeTextEditor;
      return editor && queue.run(() => deleteAround(editor, binding));
    }),
    ...Object.entries(REACHES).map(([name, reach]) =>
      watchSelections(manuscripts, name, (editor) => plan(editor, reach)),
    ),
  );
}

function wholeLines(document: vscode.TextDocument, selection: vscode.Selection): vscode.Range {
  const lines = selectedLines(document, selection);
  return lines.with({ end: document.lineAt(lines.end).rangeIncludingLineBreak.end });
}

/** In order and without overlaps, which two cursors on one line would make. */
function joined(ranges: vscode.Range[]): vscode.Range[] {
  const result: vscode.Range[] = [];
  for (const range of ranges.sort((one, other) => one.start.compareTo(other.start))) {
    const last = result.at(-1);
    if (last?.intersection(range)) result[result.length - 1] = last.union(range);
    else result.push(range);
  }
  return result;
}
