/** The Loop view that VS Code has too, with the goal's prompt and the weekly report around it. */

import { element } from "../../../shared/elements";
import { asksForTitle, orderFor, type FromView } from "../../../shared/loop/messages";
import { showLoopView } from "../../../shared/loop/view";
import type { LoopState, Order } from "../../../shared/protocol";
import { notify } from "../controls/notices";
import { question, returnToText } from "../controls/question";
import { attempt, button, textField } from "../controls/widgets";
import { phrase } from "../language";
import { ignoreDisconnection } from "../server/connection";
import type { Workspace } from "../workspace";
import { note, type Panel } from "./panel";

export function loopPanel(workspace: Workspace): Panel {
  const { connection, view } = workspace;
  const [extra, loop] = [element("div", ""), element("div", "")];
  const panel: Panel = { title: "Loop", element: element("div", "", extra, loop), refresh };
  const draw = showLoopView(loop, receive);
  let state: LoopState | undefined;
  let isAskedByButton = false;

  function run(order: Order): Promise<unknown> {
    return connection.request("impetus/run", { ...order, uri: workspace.chapter?.uri });
  }

  function receive(message: FromView): void {
    isAskedByButton = message.kind === "run" && asksForTitle(message.order.intent);
    if (message.kind === "run") attempt(() => run(message.order));
    if (message.kind === "button")
      connection.notify("impetus/button", { pressed: message.pressed, atMs: message.atMs });
  }

  function refresh(): void {
    if (panel.element.hidden || !state) return;
    connection
      .request("impetus/loopHistory", {})
      .then((history) => draw({ kind: "history", history }), ignoreDisconnection);
  }

  function closeExtra(typedAhead?: string): void {
    extra.replaceChildren();
    returnToText(view, typedAhead);
  }

  function showExtra(...parts: HTMLElement[]): void {
    extra.replaceChildren(...parts);
    if (panel.element.hidden) panel.reveal?.();
    extra.scrollIntoView({ block: "start" });
  }

  connection.on("impetus/loopState", (latest) => {
    const isNews = latest.revision !== state?.revision;
    state = latest;
    draw({ kind: "state", state, language: document.documentElement.lang });
    if (isNews) refresh();
  });
  connection.on("impetus/loopCommand", (command) => {
    draw({ kind: "command", command });
    if (panel.element.hidden && !command.intervention) notify(command.message);
  });
  connection.on("impetus/promptGoal", (asked) => {
    const { prompt, example, title: present } = asked;
    const field = Object.assign(textField(prompt, present), { placeholder: example });
    const setGoal = (title: string) => run(orderFor(asked, title));
    const { form } = question(field, phrase("Set the goal", "确定"), setGoal, closeExtra);
    showExtra(note(prompt), form);
    // After a gesture the writer may be typing already, and those keys are the text's.
    if (isAskedByButton) field.focus();
    isAskedByButton = false;
  });
  connection.on("impetus/showReport", ({ markdown }) =>
    showExtra(report(markdown), button(phrase("Close", "关闭"), closeExtra)),
  );
  draw({ kind: "stopped", notice: phrase("Starting…", "正在启动……") });
  return panel;
}

/** The server's Markdown has only headings, sentences, a fenced chart and a list. */
function report(markdown: string): HTMLElement {
  function drawn(block: string): HTMLElement {
    const lines = block.split("\n");
    if (block.startsWith("#")) return element("h3", "", block.replace(/^#+ /, ""));
    if (block.startsWith("```")) return element("pre", "", lines.slice(1, -1).join("\n"));
    if (!block.startsWith("- ")) return element("p", "", block);
    return element("div", "", ...lines.map((line) => element("p", "", line.slice(2))));
  }

  return element("div", "report", ...markdown.trim().split("\n\n").map(drawn));
}
