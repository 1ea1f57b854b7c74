import * as vscode from "vscode";

interface Manifest {
  contributes: { configuration: { properties: Record<string, { scope?: string }> } };
}

const PREFIX = "impetus.";

/** Only what the writer has set, so that `config.toml` still decides the rest. */
export function chosenSettings(extension: vscode.Extension<unknown>): Record<string, unknown> {
  const { properties } = (extension.packageJSON as Manifest).contributes.configuration;
  const chosen: Record<string, unknown> = {};
  for (const [name, { scope }] of Object.entries(properties)) {
    const values = vscode.workspace.getConfiguration().inspect(name);
    const workspaceMaySet = scope !== "machine" && vscode.workspace.isTrusted;
    const value = (workspaceMaySet ? values?.workspaceValue : undefined) ?? values?.globalValue;
    if (value !== undefined && value !== "" && name !== "impetus.serverPath") {
      chosen[name.slice(PREFIX.length)] = value;
    }
  }
  return chosen;
}

export function configuredServerPath(): string {
  const values = vscode.workspace.getConfiguration("impetus").inspect<string | null>("serverPath");
  return values?.globalValue?.trim() ?? "";
}
