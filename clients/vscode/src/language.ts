import * as vscode from "vscode";

/** The words for the writer's language. `vscode.l10n` would ignore `impetus.language`. */
export function phrase(english: string, chinese: string): string {
  const chosen = vscode.workspace.getConfiguration("impetus").get<string>("language", "auto");
  return (chosen === "auto" ? vscode.env.language : chosen).startsWith("zh") ? chinese : english;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
