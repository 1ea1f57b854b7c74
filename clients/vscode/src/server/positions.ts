/** Between the protocol's positions and VS Code's. */

import * as vscode from "vscode";
import type { Position, Range } from "../../../shared/protocol";

export function toPosition({ line, character }: Position): vscode.Position {
  return new vscode.Position(line, character);
}

export function toRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(toPosition(start), toPosition(end));
}

export function fromPosition({ line, character }: vscode.Position): Position {
  return { line, character };
}
