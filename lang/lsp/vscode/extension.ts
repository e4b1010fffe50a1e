// Starts `ledger lsp`, and starts it anew when the setting that names the command changes.
import { commands, ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(): Promise<void> {
  await deactivate();
  const command = workspace.getConfiguration("ledger").get("command", "ledger");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "ledger" }));
  client = new LanguageClient("ledger", "Ledger", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    const message = "Ledger's language server did not start. Put ledger on PATH, or set ledger.command to its path.";
    void window
      .showErrorMessage(message, "Open settings")
      .then((chosen) => chosen && commands.executeCommand("workbench.action.openSettings", "ledger.command"));
  }
}

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ledger.command") && start()),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}
