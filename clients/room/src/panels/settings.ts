/** The everyday settings. They go to config.toml, but the page's look stays with the browser. */

import { element } from "../../../shared/elements";
import { preference, setPreference } from "../controls/preferences";
import { attempt, choices } from "../controls/widgets";
import { phrase } from "../language";
import type { Settings } from "../server/messages";
import type { Workspace } from "../workspace";
import { note, type Panel } from "./panel";

type NamesOf<Kind> = {
  [Name in keyof Settings]: Settings[Name] extends Kind ? Name : never;
}[keyof Settings];

export function settingsPanel(workspace: Workspace): Panel {
  const { connection, view } = workspace;
  const drawers: ((settings: Settings) => void)[] = [];
  const draw = () => drawers.forEach((each) => each(workspace.state.settings));
  const change = (name: keyof Settings, value: Settings[keyof Settings]) =>
    connection.request("room/changeSetting", { name, value }).finally(draw);

  function chosen<Name extends keyof Settings>(
    name: Name,
    label: string,
    options: [Settings[Name], string][],
  ) {
    const group = choices(label, options, (value) => change(name, value));
    drawers.push((settings) => group.show(settings[name]));
    return element("div", "setting", element("span", "", label), group.element);
  }

  function switched(name: NamesOf<boolean>, label: string): HTMLElement {
    return chosen(name, label, [
      [true, phrase("On", "开")],
      [false, phrase("Off", "关")],
    ]);
  }

  function figure(name: NamesOf<number>, label: string, unit: "seconds" | "percent"): HTMLElement {
    const scale = unit === "percent" ? 100 : 1;
    const limits = unit === "percent" ? { min: "0", max: "100" } : { min: "1", max: "86400" };
    const field = Object.assign(
      element("input", ""),
      { type: "number", step: "any", required: true },
      limits,
    );
    field.addEventListener("change", () => {
      if (field.reportValidity()) attempt(() => change(name, field.valueAsNumber / scale));
    });
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      view.focus();
    });
    drawers.push((settings) => {
      if (document.activeElement !== field)
        field.value = String(+(settings[name] * scale).toFixed(6));
    });
    const sign = unit === "percent" ? "%" : phrase("s", "秒");
    return element(
      "label",
      "setting",
      element("span", "", label),
      field,
      element("span", "unit quiet", sign),
    );
  }

  const root = element(
    "div",
    "",
    element("h3", "", phrase("Page", "页面")),
    preferred("theme", phrase("Theme", "主题"), [
      ["auto", phrase("Auto", "自动")],
      ["light", phrase("Light", "浅色")],
      ["dark", phrase("Dark", "深色")],
    ]),
    preferred("size", phrase("Text size", "字号"), [
      ["small", phrase("Small", "小")],
      ["medium", phrase("Medium", "中")],
      ["large", phrase("Large", "大")],
    ]),
    chosen("language", phrase("Language", "语言"), [
      ["auto", phrase("Auto", "自动")],
      ["en", "English"],
      ["zh", "中文"],
    ]),
    switched("sound", phrase("Sound", "音效")),
    element("h3", "", "Muse"),
    figure("muse.stuckSeconds", phrase("Provokes after a pause of", "停笔多久后出手"), "seconds"),
    figure("dareChance", phrase("Provocations with a dare", "附带挑战的比例"), "percent"),
    switched("dismissAnswered", phrase("Answered locks can be dismissed", "已回应的锁可以移除")),
    element("h3", "", "Loki"),
    figure("loki.minSeconds", phrase("Shortest wait", "最短间隔"), "seconds"),
    figure("loki.maxSeconds", phrase("Longest wait", "最长间隔"), "seconds"),
    figure("loki.deleteChance", phrase("Strikes that delete", "删除的比例"), "percent"),
    note(
      phrase(
        "A model, and the other settings, are set in config.toml. “impetus doctor” shows where that is.",
        "模型和其他设置请在 config.toml 中修改，“impetus doctor”会显示它的位置。",
      ),
    ),
  );
  workspace.stateChanged.on(draw);
  draw();
  return {
    title: phrase("Settings", "设置"),
    element: root,
    refresh: () => workspace.refreshState(),
  };
}

function preferred(
  name: "theme" | "size",
  label: string,
  options: [string, string][],
): HTMLElement {
  const group = choices(label, options, (value) => {
    setPreference(name, value);
    group.show(value);
  });
  group.show(preference(name));
  return element("div", "setting", element("span", "", label), group.element);
}
