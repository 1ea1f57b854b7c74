/** The mode with its countdown, the "I'm stuck!" button, today's count, and the offline notice. */

import * as vscode from "vscode";
import { causeOf, phrase } from "../language";
import { isManuscript, type Manuscripts } from "../manuscripts";
import type { Status } from "../../../shared/protocol";
import type { Server } from "../server/server";
import { setWhenClause } from "../whenClauses";
import { MODE_ICONS, modeName, shownMode } from "./modes";

type ItemContent = Pick<vscode.StatusBarItem, "text"> & { tooltip: string; command?: string };

const TICK_MS = 1000;

export function showStatus(
  context: vscode.ExtensionContext,
  server: Server,
  manuscripts: Manuscripts,
): void {
  const [mode, stuck, today, offline] = [
    createItem("mode", 3),
    createItem("stuck", 2),
    createItem("today", 1.75),
    createItem("offline", 1),
  ];
  offline.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");

  function draw(): void {
    const document = vscode.window.activeTextEditor?.document;
    const status = manuscripts.get(document)?.status;
    const isShown = document !== undefined && isManuscript(document);
    setWhenClause("manuscript", isShown);
    updateItem(mode, isShown && (status ? modeContent(status) : serverContent(server)));
    stuck.color = status?.mode === "loki" ? new vscode.ThemeColor("disabledForeground") : undefined;
    updateItem(stuck, status !== undefined && stuckContent(status));
    updateItem(today, status !== undefined && todayContent(status));
    updateItem(offline, status?.paused === "offline" && offlineContent());
  }

  /** The server announces neither each second nor each key. */
  function tick(): void {
    const document = vscode.window.activeTextEditor?.document;
    const status = manuscripts.get(document)?.status;
    if (
      !document ||
      !status ||
      (status.stuckInSeconds === null && status.version === document.version)
    )
      return;
    server.command("impetus.status", document, {}).then(
      (latest) => manuscripts.update(document, latest),
      (error: unknown) => server.log.debug(causeOf(error)),
    );
  }

  server.on("impetus/today", (document, { today, daily, todayLabel }) => {
    const status = manuscripts.get(document)?.status;
    if (status) Object.assign(status, { today, daily, todayLabel });
    draw();
  });
  const timer = setInterval(tick, TICK_MS);
  context.subscriptions.push(
    mode,
    stuck,
    today,
    offline,
    { dispose: () => clearInterval(timer) },
    vscode.window.onDidChangeActiveTextEditor(draw),
    vscode.workspace.onDidOpenTextDocument(draw),
    vscode.workspace.onDidChangeConfiguration(draw),
    manuscripts.onDidChange(draw),
    server.onDidChangeState(draw),
  );
}

/** On the left, because a narrow window drops items from the right-hand group. */
export function createItem(id: string, priority: number): vscode.StatusBarItem {
  const created = vscode.window.createStatusBarItem(id, vscode.StatusBarAlignment.Left, priority);
  created.name = "Impetus Lock";
  return created;
}

export function updateItem(target: vscode.StatusBarItem, content: ItemContent | false): void {
  if (!content) return target.hide();
  Object.assign(target, { command: undefined }, content).show();
}

function serverContent({ state }: Server): ItemContent {
  if (state !== "stopped") {
    const tooltip = phrase("Starting…", "正在启动……");
    return { text: "$(loading~spin) Impetus Lock", tooltip, command: "impetusLock.showLog" };
  }
  const tooltip = phrase("Not running. Click to start.", "没有运行，点击启动。");
  return { text: "$(warning) Impetus Lock", tooltip, command: "impetusLock.restart" };
}

function modeContent(status: Status): ItemContent {
  const { words, locks, thinking } = status;
  const mode = shownMode(status);
  const parts =
    mode === "off" ? ["Impetus", modeName(mode)] : [modeName(mode), ...writingStateParts(status)];
  return {
    text: `${thinking ? "$(loading~spin)" : MODE_ICONS[mode]} ${parts.join(" · ")}`,
    tooltip: phrase(
      `Words: ${words}. Locks: ${locks.length}. Click to choose a mode.`,
      `${words} 字，${locks.length} 处锁定。点击选择模式。`,
    ),
    command: "impetusLock.chooseMode",
  };
}

function writingStateParts(status: Status): string[] {
  const { startsAtKey, paused, writingState, stuckInSeconds } = status;
  if (startsAtKey) return [phrase("Starts when you type", "动笔后开始")];
  if (paused) return [phrase("Paused", "已暂停")];
  const state = {
    WRITING: phrase("Writing", "写作中"),
    IDLE: phrase("Idle", "停笔"),
    STUCK: phrase("Stuck", "卡住了"),
  }[writingState];
  if (stuckInSeconds === null || writingState !== "IDLE") return [state];
  const seconds = Math.ceil(stuckInSeconds);
  return [state, phrase(`${seconds} s`, `${seconds} 秒`)];
}

function stuckContent({ mode }: Status): ItemContent {
  const label = phrase("I'm stuck!", "我卡住了！");
  if (mode === "loki") {
    const tooltip = phrase(
      "Loki cannot be summoned. Switch to Muse to use this.",
      "Loki 模式不支持手动触发。切换到 Muse 模式后才能使用。",
    );
    return { text: `$(circle-slash) ${label}`, tooltip };
  }
  const tooltip = phrase(
    "Get a provocation now. It cannot be deleted.",
    "立即获得一条注入，它无法删除。",
  );
  return { text: `$(zap) ${label}`, tooltip, command: "impetusLock.stuck" };
}

function todayContent({ todayLabel }: Status): ItemContent | false {
  const tooltip = phrase(
    "Written in this book today. Click to see its progress.",
    "今天在这本书里写的字数。点击查看进度。",
  );
  return todayLabel !== "" && { text: todayLabel, tooltip, command: "impetusLock.progress" };
}

function offlineContent(): ItemContent {
  return {
    text: `$(debug-disconnect) ${phrase("Offline: Retry", "已离线：重试连接")}`,
    tooltip: phrase(
      "The provider keeps failing, so Muse and Loki have paused. Locks still hold.",
      "AI Agent 暂时离线，已切换为普通编辑模式。锁定仍然有效。",
    ),
    command: "impetusLock.retry",
  };
}
