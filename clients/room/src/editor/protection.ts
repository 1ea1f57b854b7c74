/**
 * Harm to a lock is prevented here, so the server has nothing to repair.
 *
 * An edit goes ahead except on the locks' own text, and each lock then gets back any blank line
 * that the edit took or wrote on. What was typed is never dropped.
 */

import {
  ChangeSet,
  EditorSelection,
  EditorState,
  StateEffect,
  Transaction,
  type ChangeSpec,
  type Text,
  type TransactionSpec,
} from "@codemirror/state";
import { locksOf, moved, outsideLocks, pastLocks, type Lock } from "./locks";

/** Carries the place of a lock that an edit was kept from. */
export const blocked = StateEffect.define<number>();

export const protection = EditorState.transactionFilter.of((transaction) => {
  if (transaction.docChanged) return aroundLocks(transaction);
  return transaction.selection ? withCursorOutside(transaction) : transaction;
});

function aroundLocks(transaction: Transaction): Transaction | TransactionSpec {
  const { startState, changes } = transaction;
  const near = locksNear(startState, changes);
  if (!near.length) return transaction;

  const { allowed, hit, end } = withoutHarm(changes, near);
  const unspaced = allowed.apply(startState.doc);
  const spacing = missingBlankLines(unspaced, moved(near, allowed));
  if (!hit && spacing.empty) return transaction;

  const [all, doc] = [allowed.compose(spacing), spacing.apply(unspaced)];
  if (doc.eq(startState.doc))
    return { effects: blocked.of(hit?.from ?? startState.selection.main.head) };
  const cursor = spacing.mapPos(hit ? end : transaction.newSelection.main.head);
  const locks = moved(locksOf(startState), all);
  return {
    changes: all,
    selection: transaction.selection && EditorSelection.cursor(pastLocks(locks, doc, cursor)),
    effects: hit ? blocked.of(all.mapPos(hit.from, 1)) : [],
    scrollIntoView: transaction.scrollIntoView,
    userEvent: transaction.annotation(Transaction.userEvent),
  };
}

/** Those on a line that the changes touch, or on the line before or after one. */
export function locksNear(state: EditorState, changes: ChangeSet): Lock[] {
  const { doc } = state;
  const reaches: { from: number; to: number }[] = [];
  changes.iterChangedRanges((from, to) =>
    reaches.push({ from: doc.lineAt(from).from - 1, to: doc.lineAt(to).to + 1 }),
  );
  return locksOf(state).filter((lock) =>
    reaches.some(({ from, to }) => from <= lock.to && lock.from <= to),
  );
}

/** The changes less what they do to locks, the first lock that was hit, and where they end. */
function withoutHarm(changes: ChangeSet, locks: readonly Lock[]) {
  const specs: ChangeSpec[] = [];
  let hit: Lock | undefined;
  let lastInsertion = { at: 0, length: 0 };
  changes.iterChanges((from, to, _from, _to, insert) => {
    const crossed = locks.filter((lock) => from < lock.to && lock.from < to);
    const at = crossed[0] && crossed[0].from <= from ? crossed[0].to : from;
    specs.push({ from: at, insert });
    for (const lock of crossed) {
      if (from < lock.from) specs.push({ from, to: lock.from });
      from = lock.to;
    }
    if (from < to) specs.push({ from, to });
    hit ??= crossed[0];
    lastInsertion = { at, length: insert.length };
  });
  const allowed = ChangeSet.of(specs, changes.length);
  return { allowed, hit, end: allowed.mapPos(lastInsertion.at, -1) + lastInsertion.length };
}

/** The line breaks that would set each lock off again, and leave a line to write on. */
function missingBlankLines(doc: Text, locks: readonly Lock[]): ChangeSet {
  const isBlank = (line: number) => line < 1 || /^[ \t]*$/.test(doc.line(line).text);
  const specs = locks.flatMap(({ from, to }, index) => {
    const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
    const previous = locks[index - 1];
    const isSpacedByPrevious = previous && /^\n?$/.test(doc.sliceString(previous.to, from));
    const above = first.from < from ? 2 : isBlank(first.number - 1) ? 0 : 1;
    const linesBelow = doc.lines - last.number;
    const below =
      last.to > to || !linesBelow ? 2 : linesBelow > 1 && isBlank(last.number + 1) ? 0 : 1;
    return [
      { from, insert: "\n".repeat(isSpacedByPrevious ? 0 : above) },
      { from: to, insert: "\n".repeat(below) },
    ];
  });
  return ChangeSet.of(specs, doc.length);
}

/** The cursor passes over a lock in the direction that it was going. */
function withCursorOutside(transaction: Transaction): Transaction | readonly TransactionSpec[] {
  const { startState, newSelection, newDoc } = transaction;
  const { anchor, head, empty } = newSelection.main;
  const direction = head < startState.selection.main.head ? -1 : 1;
  const free = outsideLocks(locksOf(startState), newDoc, head, direction);
  if (free === head) return transaction;
  return [transaction, { selection: EditorSelection.single(empty ? free : anchor, free) }];
}
