/** The Loop view's page. */

import type { FromView, ToView } from "../../shared/loop/messages";
import { showLoopView } from "../../shared/loop/view";

declare function acquireVsCodeApi(): { postMessage(message: FromView): void };

const extension = acquireVsCodeApi();
const root = document.body.appendChild(document.createElement("main"));
const draw = showLoopView(root, (message) => extension.postMessage(message));

window.addEventListener("message", ({ data }: MessageEvent<ToView>) => draw(data));
extension.postMessage({ kind: "ready" });
