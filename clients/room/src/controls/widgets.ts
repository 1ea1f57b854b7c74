/** The page's few kinds of control. What one does may fail, and the writer is then told why. */

import { element, type Child } from "../../../shared/elements";
import { reportFailure } from "./notices";

export type Action = () => unknown;

export function attempt(action: Action): void {
  (async () => await action())().catch(reportFailure);
}

export function button(label: Child, action: Action, className = ""): HTMLButtonElement {
  const created = Object.assign(element("button", className, label), { type: "button" });
  // Another button may take this one's place, and a double click must not press that.
  created.addEventListener("click", ({ detail: clicks }) => {
    if (clicks <= 1 || !created.classList.contains("once")) attempt(action);
  });
  return created;
}

/** For a button whose text says little, such as an arrow. */
export function labelled<Control extends HTMLElement>(control: Control, label: string): Control {
  return Object.assign(control, { ariaLabel: label, title: label });
}

export function toggle(label: string, isOn: boolean, onChange: (isOn: boolean) => void) {
  const created = button(label, () => {
    created.ariaPressed = String((isOn = !isOn));
    onChange(isOn);
  });
  created.ariaPressed = String(isOn);
  return created;
}

/** Buttons of which one is pressed. `show` says which. */
export function choices<Value>(
  label: string,
  options: [Value, string][],
  onChoice: (value: Value) => unknown,
): { element: HTMLElement; show: (value: Value) => void } {
  const buttons = options.map(([value, name]) => button(name, () => onChoice(value)));
  const group = element("div", "choices", ...buttons);
  return {
    element: Object.assign(group, { role: "group", ariaLabel: label }),
    show: (value) =>
      buttons.forEach((each, index) => (each.ariaPressed = String(options[index]?.[0] === value))),
  };
}

export function textField(label: string, value = ""): HTMLInputElement {
  const attributes = { type: "text", ariaLabel: label, placeholder: label, autocomplete: "off" };
  return Object.assign(element("input", ""), attributes, { value });
}

/** Replaces the children. If the keyboard was on one, it goes to the new one of the same name. */
export function refill(parent: HTMLElement, ...children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const nameOf = (control: Element) => control.ariaLabel ?? control.textContent;
  parent.replaceChildren(...children.flatMap((child) => child || []));
  if (!focused) return;
  const buttons = [...parent.querySelectorAll("button")];
  (buttons.find((each) => nameOf(each) === nameOf(focused)) ?? buttons[0])?.focus();
}
