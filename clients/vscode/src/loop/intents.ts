/** A palette command for each of Loop's intents, the prompt for a goal, and the weekly report. */

import * as vscode from "vscode";
import { command, reportFailure } from "../controls/commands";
import { phrase } from "../language";
import type { ReadOnlyPages } from "../readOnlyPages";
import { orderFor } from "../../../shared/loop/messages";
import { INTENTS, type Order, type PromptGoalParams } from "../../../shared/protocol";
import type { Server } from "../server/server";
import { runIntent } from "./runIntent";
import type { LoopView } from "./view";

export function registerIntents(
  context: vscode.ExtensionContext,
  server: Server,
  view: LoopView,
  pages: ReadOnlyPages,
): void {
  const run = async (order: Order) => view.explain(await runIntent(server, order));

  async function askForGoal(asked: PromptGoalParams): Promise<void> {
    const { prompt, example: placeHolder, title: value } = asked;
    const title = await vscode.window.showInputBox({
      prompt,
      placeHolder,
      value,
      ignoreFocusOut: true,
    });
    if (title?.trim()) await run(orderFor(asked, title));
  }

  server.onLoop("impetus/promptGoal", (asked) => {
    askForGoal(asked).catch(reportFailure);
  });

  server.onLoop("impetus/showReport", ({ markdown }) => {
    // At the address of an earlier report, the preview can miss the change and show that one.
    const report = pages.put(`${Date.now()}/${phrase("Weekly report.md", "周报.md")}`, markdown);
    vscode.commands.executeCommand("markdown.showPreview", report).then(undefined, reportFailure);
  });

  context.subscriptions.push(
    ...INTENTS.map((intent) => command(`loop.${intent}`, () => run({ intent }))),
  );
}
