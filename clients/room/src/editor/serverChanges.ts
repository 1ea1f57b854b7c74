/** Making a change that is not the writer's, so that undo neither reverses nor stops at it. */

import { isolateHistory } from "@codemirror/commands";
import { Annotation, ChangeSet, EditorSelection, Transaction, type Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Origin } from "../../../shared/protocol";
import { locksOf, MARGIN, moved, pastLocks, presumedLocks, setLocks, type Lock } from "./locks";

/** The change as it is to be reported. The transaction's own may be wider. */
export const serverChange = Annotation.define<{ changes: ChangeSet; origin: Origin }>();

interface Options {
  origin: Origin;
  /** For a change that the writer has accepted. */
  isUndoable?: boolean;
  /** 1 carries the cursor past text that is put in at it. */
  cursorSide?: 1 | -1;
}

export function applyServerChanges(
  view: EditorView,
  changes: ChangeSet,
  { origin, isUndoable = false, cursorSide = -1 }: Options,
): void {
  if (changes.empty) return;
  const { state } = view;
  const doc = changes.apply(state.doc);
  const untouched = locksOf(state).filter(
    ({ from, to }) => !changes.touchesRange(from + 1, to - 1),
  );
  const kept = moved(untouched, changes);
  const added = locksBroughtBy(changes, doc).filter(({ to }) => !kept.some((old) => old.to === to));
  const locks = [...kept, ...added].sort((a, b) => a.from - b.from);
  const mapped = state.selection.main.map(changes, cursorSide);
  view.dispatch({
    changes: changes.compose(rewriting(doc, added)),
    selection: mapped.empty ? EditorSelection.cursor(pastLocks(locks, doc, mapped.head)) : mapped,
    effects: setLocks.of(locks),
    annotations: [
      serverChange.of({ changes, origin }),
      isUndoable ? isolateHistory.of("full") : Transaction.addToHistory.of(false),
    ],
    scrollIntoView: cursorSide > 0,
    filter: false,
  });
}

function locksBroughtBy(changes: ChangeSet, doc: Text): Lock[] {
  const found = new Map<number, Lock>();
  changes.iterChangedRanges((_from, _to, from, to) => {
    for (const lock of presumedLocks(doc, from, to)) found.set(lock.from, lock);
  });
  return [...found.values()];
}

/**
 * Writes each new lock and its blank lines over themselves. Those lines may have been the
 * writer's, and undo would otherwise take them from the lock.
 */
function rewriting(doc: Text, locks: readonly Lock[]): ChangeSet {
  let done = 0;
  const specs = locks.map((lock) => {
    const from = Math.max(done, lock.from - MARGIN);
    const to = (done = Math.min(doc.length, lock.to + MARGIN));
    return { from, to, insert: doc.slice(from, to) };
  });
  return ChangeSet.of(specs, doc.length);
}
