/**
 * Typing on or beside a lock is not left to the browser, which would fold the card's words into
 * the text, or lose track of a composition when a blank line is put in before it.
 */

import { EditorView } from "@codemirror/view";
import { locksNear } from "./protection";
import { typeText } from "./typing";

export const typingNearLocks = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.compositionStarted || !couldReachLock(view))
      return false;
    typeText(view, data);
    return true;
  },

  /** Makes the room that a letter would be given, without the letter. */
  compositionstart(_, view) {
    if (!couldReachLock(view)) return;
    const trial = view.state.update(view.state.replaceSelection("x"));
    const anchor = trial.newSelection.main.head - 1;
    const changes = trial.changes.compose(trial.state.changes({ from: anchor, to: anchor + 1 }));
    view.dispatch({ changes, selection: { anchor }, userEvent: "input.type", filter: false });
  },
});

/** To join two lines the browser moves their neighbours too, so that counts at any distance. */
function couldReachLock({ state }: EditorView): boolean {
  const { from, to } = state.selection.main;
  if (to > state.doc.lineAt(from).to) return true;
  return locksNear(state, state.changes({ from, to, insert: "x" })).length > 0;
}
