/**
 * Manuscripts look like prose through the `configurationDefaults` in package.json. Those know only
 * a file's language, and VS Code ranks them above the writer's general settings. This mends both.
 */

import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { causeOf } from "./language";
import { isManuscript } from "./manuscripts";

interface Manifest {
  contributes: { configurationDefaults: Record<string, Record<string, unknown>> };
}

/** In the extension's state: the values that it has copied, by language and setting. */
const COPIES = "copiedSettings";

const LINE_NUMBERS: Record<string, vscode.TextEditorLineNumbersStyle | undefined> = {
  off: vscode.TextEditorLineNumbersStyle.Off,
  on: vscode.TextEditorLineNumbersStyle.On,
  relative: vscode.TextEditorLineNumbersStyle.Relative,
  interval: vscode.TextEditorLineNumbersStyle.Interval,
};

export function limitProseLook(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): void {
  let copying = Promise.resolve();

  function update(): void {
    vscode.window.visibleTextEditors.forEach(numberLines);
    copying = copying
      .then(() => letOwnSettingsWin(context))
      .catch((error: unknown) => log.warn(causeOf(error)));
  }

  context.globalState.setKeysForSync([COPIES]);
  context.subscriptions.push(
    vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach(numberLines)),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (["editor", "impetus.exclude"].some((name) => event.affectsConfiguration(name))) update();
    }),
  );
  update();
}

/**
 * Repeats under the language each user setting that a default of ours would hide, which is the
 * only place that outranks it. A copy follows its original until the writer changes or removes it.
 */
async function letOwnSettingsWin({ extension, globalState }: vscode.ExtensionContext) {
  const { configurationDefaults } = (extension.packageJSON as Manifest).contributes;
  for (const [selector, defaults] of Object.entries(configurationDefaults)) {
    const languageId = selector.slice(1, -1);
    for (const [name, ours] of Object.entries(defaults)) {
      const settings = vscode.workspace.getConfiguration(undefined, { languageId });
      const { globalValue, globalLanguageValue } = settings.inspect(name) ?? {};
      const [copies, key] = [globalState.get<Record<string, unknown>>(COPIES), selector + name];
      const wanted = isDeepStrictEqual(globalValue, ours) ? undefined : globalValue;
      const isWriters =
        globalLanguageValue !== undefined && !isDeepStrictEqual(globalLanguageValue, copies?.[key]);
      if (isWriters || isDeepStrictEqual(wanted, copies?.[key])) continue;
      await settings.update(name, wanted, vscode.ConfigurationTarget.Global, true);
      await globalState.update(COPIES, { ...copies, [key]: wanted });
    }
  }
}

/** A README keeps its line numbers. An editor passes them on to its next file, so all are set. */
function numberLines(editor: vscode.TextEditor): void {
  const { document } = editor;
  if (!isManuscript(document)) return;
  const setting = (scope: vscode.ConfigurationScope) =>
    vscode.workspace.getConfiguration("editor", scope);
  const own = setting(document).inspect("lineNumbers");
  const isChosen = (own?.workspaceLanguageValue ?? own?.globalLanguageValue) !== undefined;
  const scope = isChosen || !isExcluded(document) ? document : document.uri;
  const lineNumbers = LINE_NUMBERS[setting(scope).get("lineNumbers", "on")];
  if (lineNumbers !== editor.options.lineNumbers) editor.options = { lineNumbers };
}

function isExcluded(document: vscode.TextDocument): boolean {
  const globs = vscode.workspace.getConfiguration("impetus").get<unknown>("exclude");
  const filters = Array.isArray(globs) ? globs.map((glob) => ({ pattern: `**/${glob}` })) : [];
  return vscode.languages.match(filters, document) > 0;
}
