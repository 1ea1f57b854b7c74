import * as vscode from "vscode";

/** They are the machine's, so a remote window lists them under its Remote tab alone. */
export function registerProviderSettings(context: vscode.ExtensionContext): void {
  const tab = vscode.env.remoteName === undefined ? "Global" : "Remote";
  context.subscriptions.push(
    vscode.commands.registerCommand("impetusLock.providerSettings", () =>
      vscode.commands.executeCommand(`workbench.action.open${tab}Settings`, {
        query: "@id:impetus.provider.*",
      }),
    ),
  );
}
