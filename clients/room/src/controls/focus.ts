/** The keyboard belongs in the text, unless the writer has put it in a field or is using Tab. */

import type { EditorView } from "@codemirror/view";

export function keepKeyboardInText(view: EditorView): void {
  const isInField = () => document.activeElement?.matches("input, textarea") === true;

  document.addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });

  let focusedBefore: Element | null = null;
  document.addEventListener("click", () => (focusedBefore = document.activeElement), true);
  document.addEventListener("click", (event) => {
    const path = event.composedPath();
    const isOnButton = path.some((target) => target instanceof HTMLButtonElement);
    const hasOpenedField = isInField() && (!isOnButton || document.activeElement !== focusedBefore);
    const isCopying = !isOnButton && getSelection()?.isCollapsed === false;
    const isByKey = event.detail === 0;
    if (!isByKey && !hasOpenedField && !isCopying && !view.hasFocus) view.focus();
  });

  document.addEventListener("keydown", (event) => {
    // The control that had the keyboard has gone, or some words were selected outside the text.
    const isAstray = event.target === document.body && event.key !== "Tab";
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift";
    if ((event.key === "Escape" && !event.isComposing) || (isAstray && !isShortcut)) view.focus();
  });
}
