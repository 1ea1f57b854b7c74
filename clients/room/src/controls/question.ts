/** Asking for one line, without losing the keys of a writer who answers and goes straight on. */

import type { EditorView } from "@codemirror/view";
import { element } from "../../../shared/elements";
import { typeText } from "../editor/typing";
import { phrase } from "../language";
import { attempt, button } from "./widgets";

export interface Question {
  form: HTMLFormElement;
  /** Takes out what has been typed since Enter, once an input method has finished its word. */
  typedAhead: () => Promise<string>;
}

/** It stays, with what was typed, until `onAnswer` has gone well. */
export function question(
  field: HTMLInputElement,
  confirm: string,
  onAnswer: (answer: string) => Promise<unknown>,
  onClose?: (typedAhead: string) => void,
): Question {
  const close = async () => onClose?.(await typedAhead());
  const cancel = onClose && button(phrase("Cancel", "取消"), close);
  const form = element("form", "question", field, element("button", "primary", confirm), cancel);
  let isAnswered = false;
  let composition: Promise<unknown> | undefined;

  async function typedAhead(): Promise<string> {
    if (!isAnswered) return "";
    await composition;
    const typed = field.value;
    field.value = "";
    return typed;
  }

  async function submit(): Promise<void> {
    const { value: answer, placeholder } = field;
    isAnswered = true;
    Object.assign(field, { value: "", placeholder: answer, required: false });
    try {
      await onAnswer(answer.trim());
    } catch (error) {
      Object.assign(field, { value: answer + (await typedAhead()), placeholder, required: true });
      isAnswered = false;
      throw error;
    }
    await close();
  }

  field.required = true;
  field.addEventListener("compositionstart", () => {
    composition = new Promise((end) =>
      field.addEventListener("compositionend", end, { once: true }),
    );
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!isAnswered) attempt(submit);
  });
  form.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) attempt(close);
  });
  return { form, typedAhead };
}

export function returnToText(view: EditorView, typedAhead = ""): void {
  view.focus();
  if (typedAhead) typeText(view, typedAhead);
}
