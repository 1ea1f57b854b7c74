import * as vscode from "vscode";

/** Text to look at. Unlike an untitled document it is no manuscript, and never asks to be saved. */
export class ReadOnlyPages implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(
    context: vscode.ExtensionContext,
    private readonly scheme: string,
  ) {
    context.subscriptions.push(vscode.workspace.registerTextDocumentContentProvider(scheme, this));
  }

  provideTextDocumentContent({ path }: vscode.Uri): string {
    return this.texts.get(path) ?? "";
  }

  /** The name's suffix decides the language. */
  put(name: string, text: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: this.scheme, path: `/${name}` });
    this.texts.set(uri.path, text);
    this.changed.fire(uri);
    return uri;
  }

  async show(name: string, text: string): Promise<void> {
    // A preview would take the place of a manuscript that is itself one, and close it.
    await vscode.window.showTextDocument(this.put(name, text), { preview: false });
  }
}
