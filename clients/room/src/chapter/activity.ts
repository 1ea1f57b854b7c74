/** Telling the server of the cursor, the focus, the input method and what was prevented. */

import { blocked } from "../editor/protection";
import { positionAt } from "../server/positions";
import type { Workspace } from "../workspace";

export function reportActivity(workspace: Workspace): void {
  const { view, composition, connection } = workspace;
  const position = () => positionAt(view.state.doc, view.state.selection.main.head);
  const isFocused = () => view.hasFocus && !document.hidden;
  const reportFocus = () => workspace.chapter?.report({ focused: isFocused() });

  workspace.attached.on((chapter) =>
    chapter.report({ position: position(), focused: isFocused(), composing: composition.isActive }),
  );
  workspace.modeChosen.on(reportFocus); // Choosing a mode ends every pause.
  view.contentDOM.addEventListener("focus", reportFocus);
  view.contentDOM.addEventListener("blur", reportFocus);
  document.addEventListener("visibilitychange", reportFocus);
  composition.changed.on((composing) => workspace.chapter?.report({ composing }));

  workspace.updated.on((transaction) => {
    const { chapter } = workspace;
    // After a key the server knows where the cursor is.
    if (!transaction.isUserEvent("input.type") && (transaction.selection || transaction.docChanged))
      chapter?.report({ position: position(), key: transaction.isUserEvent("select") });
    for (const effect of transaction.effects) {
      if (effect.is(blocked) && chapter?.isAttached) {
        const at = positionAt(transaction.newDoc, effect.value);
        connection.notify("impetus/blocked", { uri: chapter.uri, position: at });
      }
    }
  });
}
