/** Between the protocol's lines and columns and CodeMirror's offsets. Both count UTF-16 units. */

import { ChangeSet, type Text } from "@codemirror/state";
import type { Position, Range, TextEdit } from "../../../shared/protocol";

export function positionAt(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function offsetAt(doc: Text, { line, character }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

export function spanOf(doc: Text, { start, end }: Range): { from: number; to: number } {
  return { from: offsetAt(doc, start), to: offsetAt(doc, end) };
}

export function changesOf(doc: Text, edits: TextEdit[]): ChangeSet {
  const specs = edits.map(({ range, newText }) => ({ ...spanOf(doc, range), insert: newText }));
  return ChangeSet.of(specs, doc.length);
}

/** Last first, so that each range still holds after those before it. */
export function contentChanges(doc: Text, changes: ChangeSet): { range: Range; text: string }[] {
  const listed: { range: Range; text: string }[] = [];
  changes.iterChanges((from, to, _from, _to, inserted) => {
    const range = { start: positionAt(doc, from), end: positionAt(doc, to) };
    listed.push({ range, text: inserted.toString() });
  });
  return listed.reverse();
}
