// Lets a test look into VS Code: it runs one function body for each connection.
const net = require("node:net");
const { rmSync } = require("node:fs");
const vscode = require("vscode");

const AsyncFunction = (async () => {}).constructor;

exports.activate = ({ subscriptions }) => {
  const server = net.createServer({ allowHalfOpen: true }, (connection) => {
    let request = "";
    connection.setEncoding("utf8");
    connection.on("error", () => {});
    connection.on("data", (data) => (request += data));
    connection.on("end", async () => {
      const { body, values } = JSON.parse(request);
      const scope = { vscode, editor: vscode.window.activeTextEditor, ...values };
      const reply = await new AsyncFunction(...Object.keys(scope), body)(...Object.values(scope)).then(
        (result) => ({ result }),
        (error) => ({ error: String(error) }),
      );
      connection.end(JSON.stringify(reply));
    });
  });
  rmSync(process.env.PROBE_SOCKET, { force: true });
  server.listen(process.env.PROBE_SOCKET);
  subscriptions.push({ dispose: () => server.close() });
};
