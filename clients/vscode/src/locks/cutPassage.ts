/**
 * A cut leaves its locks behind, since it may never be pasted. When it is pasted into the same
 * document they rejoin it, and the text is as if the whole passage had been moved.
 */

import * as vscode from "vscode";
import type { EditQueue } from "../editing/queue";
import { lockLinesIn } from "./ranges";

interface Cut {
  document: vscode.TextDocument;
  /** The offsets of what was left behind: locks, and their blank lines. */
  start: number;
  end: number;
  /** If this text is the cut, the pieces that make it the whole passage again. */
  piecesOf(pasted: string): Piece[] | undefined;
}

type Piece = [pasted: string, wanted: string];

export class CutPassage {
  private cut: Cut | undefined;
  /** How much the last change of each document deleted, if it did nothing else. */
  private readonly deleted = new WeakMap<vscode.TextDocument, number>();

  constructor(
    context: vscode.ExtensionContext,
    private readonly queue: EditQueue,
  ) {
    context.subscriptions.push(
      vscode.workspace.onDidChangeTextDocument((event) => {
        this.follow(event);
        this.noticeRepairedCut(event);
      }),
    );
  }

  /** For use within the queue. Cuts the writer's parts of a passage, and leaves what is between. */
  async take(
    document: vscode.TextDocument,
    parts: [vscode.Range, ...vscode.Range[]],
    passage: vscode.Range | undefined,
  ): Promise<void> {
    const { version } = document;
    const pieces = passage ? piecesOf(document, parts, passage) : [];
    const clipboard = passage
      ? pieces.map(([pasted]) => pasted).join("")
      : parts.map((part) => document.getText(part)).join("\n");
    const start = passage && document.offsetAt(passage.start);
    const left = pieces.flatMap(([pasted, wanted]) => (pasted === wanted ? [] : wanted)).join("");
    this.cut = undefined;
    await vscode.env.clipboard.writeText(clipboard);
    const edits = parts.map((part) => vscode.TextEdit.delete(part));
    const hasLanded = await this.queue.apply(document, version, edits, parts[0].start);
    if (start === undefined || !hasLanded || document.version !== version + 1) return;
    this.cut = {
      document,
      start,
      end: start + left.length,
      piecesOf: (pasted) => (pasted === clipboard ? pieces : undefined),
    };
  }

  /** A cut from a menu takes the locks too. What is left behind is then the repair that follows. */
  private noticeRepairedCut({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const [change, another] = contentChanges;
    if (!change) return;
    const { rangeOffset: start, rangeLength, text } = change;
    const deleted = this.deleted.get(document);
    this.deleted.set(document, another || text ? 0 : rangeLength);
    const locks = deleted && !another && !rangeLength ? lockLinesIn(text) : [];
    if (!locks.length) return;
    const isCut = (pasted: string) =>
      pasted.length === deleted && locks.every((lock) => pasted.includes(lock));
    this.cut = {
      document,
      start,
      end: start + text.length,
      piecesOf: (pasted) => (isCut(pasted) ? [[pasted, pasted]] : undefined),
    };
  }

  private follow({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    const { cut } = this;
    if (cut?.document !== document) return;
    for (const { rangeOffset, rangeLength, text } of contentChanges) {
      const pieces = !reason && contentChanges.length === 1 && cut.piecesOf(text);
      const isBefore = rangeOffset + rangeLength <= cut.start;
      const isWithin = !isBefore && rangeOffset < cut.end;
      if (isBefore) cut.start += text.length - rangeLength;
      if (isBefore || isWithin) cut.end += text.length - rangeLength;
      if (pieces || isWithin) this.cut = undefined;
      if (pieces && !(isWithin && rangeLength)) this.rejoin(cut, rangeOffset, pieces);
    }
  }

  /** Rewrites only what is not the writer's. If a key gets in first, the locks stay behind. */
  private rejoin({ document, start, end }: Cut, pastedAt: number, pieces: Piece[]): void {
    const [text, { version }] = [document.getText(), document];
    const edits: vscode.TextEdit[] = [];
    function replace(from: number, to: number, newText: string): void {
      const range = new vscode.Range(document.positionAt(from), document.positionAt(to));
      if (from <= to && text.slice(from, to) !== newText)
        edits.push(vscode.TextEdit.replace(range, newText));
    }
    let pastedTo = pastedAt;
    for (const [pasted, wanted] of pieces) replace(pastedTo, (pastedTo += pasted.length), wanted);
    replace(start, Math.min(end, pastedAt), "");
    replace(Math.max(start, pastedTo), end, "");

    const kept = (from: number, to: number) =>
      text.slice(from, Math.min(to, start)) + text.slice(Math.max(from, end), to);
    const upToCursor = kept(0, pastedAt) + pieces.map(([, wanted]) => wanted).join("");
    if (upToCursor + kept(pastedTo, text.length) === text) return;
    void this.queue.run(() => this.queue.apply(document, version, edits, endOf(upToCursor)));
  }
}

/** On the clipboard, line breaks stand for a lock between two parts, so they stay paragraphs. */
function piecesOf(
  document: vscode.TextDocument,
  parts: [vscode.Range, ...vscode.Range[]],
  passage: vscode.Range,
): Piece[] {
  const eol = document.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n";
  const between = (from: vscode.Position, to: vscode.Position) =>
    document.getText(new vscode.Range(from, to));
  return [
    ["", between(passage.start, parts[0].start)],
    ...parts.flatMap((part, index): Piece[] => {
      const [words, next] = [document.getText(part), parts[index + 1]];
      const lineBreaks = next ? eol.repeat(words.endsWith("\n") ? 1 : 2) : "";
      return [
        [words, words],
        [lineBreaks, between(part.end, next?.start ?? passage.end)],
      ];
    }),
  ];
}

function endOf(text: string): vscode.Position {
  const lines = text.split("\n");
  return new vscode.Position(lines.length - 1, lines.at(-1)?.length ?? 0);
}
