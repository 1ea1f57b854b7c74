import type { EditorView } from "@codemirror/view";

/** As the writer's own keys, so that it is counted, undone and kept off locks like them. */
export function typeText(view: EditorView, text: string): void {
  const typing = { userEvent: "input.type", scrollIntoView: true };
  view.dispatch(view.state.replaceSelection(text), typing);
}
