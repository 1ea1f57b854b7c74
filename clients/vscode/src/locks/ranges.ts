/** Where locks are, and which part of a range is free of them. */

import { Position, Range, type TextDocument, type TextDocumentContentChangeEvent } from "vscode";

const MARKER = /\s*<!--\s*lock:[^>]*-->$/i;

/** A range after a change. Text put in at either end stays outside it. */
export function rangeAfter(range: Range, change: TextDocumentContentChangeEvent): Range {
  const { start: from, end: to } = change.range;
  if (range.end.isBeforeOrEqual(from)) return range;
  const lines = change.text.split("\n");
  const lastLength = lines.at(-1)?.length ?? 0;
  const written = new Position(
    from.line + lines.length - 1,
    lines.length > 1 ? lastLength : from.character + lastLength,
  );
  const shifted = (at: Position) =>
    at.line === to.line
      ? written.translate(0, at.character - to.character)
      : at.translate(written.line - to.line);
  let start = range.start;
  if (start.isAfterOrEqual(from)) start = start.isBefore(to) ? written : shifted(start);
  const end = range.end.isAfter(to) ? shifted(range.end) : from;
  return new Range(start, end.isBefore(start) ? start : end);
}

/** The lock's marker, unless an edit has broken it. */
export function markerOf(document: TextDocument, lock: Range): Range | undefined {
  const match = MARKER.exec(document.getText(lock));
  if (!match) return undefined;
  return new Range(document.positionAt(document.offsetAt(lock.end) - match[0].length), lock.end);
}

/** The lines of a text that is nothing but locks and blank lines. */
export function lockLinesIn(text: string): string[] {
  const lines = text.split(/\r?\n/).filter(Boolean);
  return lines.every((line) => MARKER.test(line)) ? lines : [];
}

/** The lines that a command for whole lines acts on, without the last one's break. */
export function selectedLines(document: TextDocument, { start, end }: Range): Range {
  const last = end.line - Number(end.character === 0 && end.line > start.line);
  return new Range(start.with({ character: 0 }), document.lineAt(last).range.end);
}

/**
 * What may be deleted of a range without harm to a lock or to the blank line on each side.
 * `spared` is the first lock that stood in the way.
 */
export function deletable(
  document: TextDocument,
  range: Range,
  locks: readonly Range[],
): { parts: Range[]; spared: Range | undefined } {
  const parts: Range[] = [];
  let spared: Range | undefined;
  let start = range.start;
  for (const lock of locks) {
    if (lock.end.line + 2 < start.line || lock.start.line - 2 > range.end.line) continue;
    const kept = withMargins(document, lock, start.character === 0);
    if (kept.end.isBeforeOrEqual(range.start) || kept.start.isAfterOrEqual(range.end)) continue;
    spared ??= lock;
    if (start.isBefore(kept.start)) parts.push(new Range(start, kept.start));
    start = kept.end;
  }
  if (start.isBefore(range.end)) parts.push(new Range(start, range.end));
  return { parts, spared };
}

/** Whole lines may go right up to the blank line above; part of a line must leave its break. */
function withMargins(document: TextDocument, lock: Range, wholeLines: boolean): Range {
  const isBlank = (line: number) =>
    line >= 0 && line < document.lineCount && document.lineAt(line).isEmptyOrWhitespace;
  const first = lock.start.line - Number(isBlank(lock.start.line - 1));
  const last = lock.end.line + Number(isBlank(lock.end.line + 1));
  const start =
    wholeLines || first === 0 ? new Position(first, 0) : document.lineAt(first - 1).range.end;
  return new Range(start, document.lineAt(last).rangeIncludingLineBreak.end);
}
