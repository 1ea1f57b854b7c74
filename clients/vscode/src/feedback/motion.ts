/**
 * The animations, as CSS that a decoration carries in `textDecoration`. That use is unofficial,
 * and `@keyframes` does not pass through it, so each is one transition away from a
 * `@starting-style`, with an easing curve that swings.
 */

import * as vscode from "vscode";
import type { Effect } from "../../../shared/protocol";

const MOTIONS: Record<Effect, { from: string; to: string; easing: string }> = {
  glitch: {
    from: "transform: translateX(7px) skewX(-20deg); text-shadow: -3px 0 #0ff, 3px 0 #f0f; opacity: 0.5",
    to: "transform: translateX(0) skewX(0); text-shadow: 0 0 #0ff0, 0 0 #f0f0; opacity: 1",
    easing: "linear(0, 1.7, 0.2, 1, 0, 1.5, 0.4, 1.2, 0.7, 1)",
  },
  shake: {
    from: "transform: translateX(6px)",
    to: "transform: translateX(0)",
    easing: "linear(1, 0, 1, 2, 1, 0, 1, 2, 1, 0, 1, 2, 1)",
  },
  fade: {
    from: "transform: translateX(0); opacity: 1",
    to: "transform: translateX(1.5em); opacity: 0",
    easing: "ease-in",
  },
};

export function motionStyle(effect: Effect, durationMs: number): string | undefined {
  const reduceMotion = vscode.workspace.getConfiguration("workbench").get<string>("reduceMotion");
  if (reduceMotion === "on") return undefined;
  const { from, to, easing } = MOTIONS[effect];
  const wanted = reduceMotion === "off" ? "all" : "(prefers-reduced-motion: no-preference)";
  const transition = `transition: all ${durationMs}ms ${easing}`;
  return `none; @media ${wanted} { display: inline-block; ${to}; ${transition}; @starting-style { ${from} } }`;
}
