import * as vscode from "vscode";

const values = new Map<string, boolean>();

/** Sets `impetus.<name>` for the `when` clauses in package.json. */
export function setWhenClause(name: string, value: boolean): void {
  if (values.get(name) === value) return;
  values.set(name, value);
  void vscode.commands.executeCommand("setContext", `impetus.${name}`, value);
}
