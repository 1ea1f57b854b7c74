import * as vscode from "vscode";

export type Severity = "Information" | "Warning" | "Error";

/** A notification would turn `[words](command:…)` in a model's or a book's text into a live link. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** The status bar would turn `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

export function say(
  text: string,
  severity: Severity = "Information",
  ...buttons: string[]
): Thenable<string | undefined> {
  return vscode.window[`show${severity}Message`](withoutLinks(text), ...buttons);
}
