import * as vscode from "vscode";
import { phrase } from "./language";

export type Severity = "Information" | "Warning" | "Error";

/** What a notification's one line holds, with a Chinese character as two. */
const LINE_WIDTH = 55;

/** A notification would turn `[words](command:…)` in a model's or a book's text into a live link. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** The status bar would turn `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

/** A message that names one of the provider's settings gets a button that leads there. */
export async function say(
  text: string,
  severity: Severity = "Information",
  ...buttons: string[]
): Promise<string | undefined> {
  const settings = phrase("Open the provider's settings", "打开模型服务设置");
  const offered = /\bprovider\.[a-z]/.test(text) ? [...buttons, settings] : buttons;
  // Only a notification with a button is shown whole.
  const close = phrase("Close", "关闭");
  const shown = offered.length || fitsOneLine(text) ? offered : [close];
  const choice = await vscode.window[`show${severity}Message`](withoutLinks(text), ...shown);
  if (choice === close) return undefined;
  if (choice !== settings) return choice;
  await vscode.commands.executeCommand("impetusLock.providerSettings");
  return undefined;
}

function fitsOneLine(text: string): boolean {
  return text.replace(/[\u2e80-\uffff]/g, "..").length <= LINE_WIDTH;
}
