import { announcePresence, withdrawPresence } from "../../../protocol/config/presence.ts";
import type { ClientFlags } from "../../../protocol/greeting.ts";
import { failure, isRecord, notification, RpcError, type RpcMessage } from "../../../protocol/json-rpc.ts";
import { RESTORE_METHOD } from "../../../protocol/lsp-sync.ts";
import { LspFrameReader, lspFrame } from "./lsp-framing.ts";
import { Mirror } from "./mirror.ts";
import { type Dialect, Relay } from "./relay.ts";

const MAX_MESSAGE_BYTES: number = 128 * 2 ** 20;
const WARNING: number = 2;
/** These editors show a lone CR within its line, where LSP would count a line break. */
const EDITORS_WITHOUT_CR_BREAKS: RegExp = /^(neovim|helix)/i;

export function relayLsp(flags: ClientFlags): Promise<void> {
  const dialect = new LspDialect(flags);
  const frames = new LspFrameReader(
    MAX_MESSAGE_BYTES,
    (body) => dialect.relay.fromClient(body),
    (fault) => dialect.write(failure(null, RpcError.parse, fault)),
  );
  process.on("exit", () => withdrawPresence(process.pid));
  return dialect.relay.start(frames);
}

class LspDialect implements Dialect {
  readonly role = "lsp";
  readonly relay: Relay;
  private readonly mirror: Mirror;
  private readonly progressUnderWay: Set<unknown> = new Set();
  private stage: "new" | "starting" | "initialized" | "shut down" = "new";
  private showsLoneCr: boolean = false;

  constructor(flags: ClientFlags) {
    this.relay = new Relay(this, flags);
    this.mirror = new Mirror(this.relay.kept);
  }

  write(message: RpcMessage): void {
    process.stdout.write(lspFrame(message));
  }

  observe({ id, method = "", params }: RpcMessage): boolean {
    if (method === "exit") {
      this.relay.finish(this.stage === "shut down" ? 0 : 1);
      return false;
    }
    const refusal = this.refusalOf(method);
    if (refusal) {
      if (id != null) this.write(failure(id, ...refusal));
      return false;
    }
    if (method === "initialize") this.initialize(params);
    if (method === "initialized") this.stage = "initialized";
    if (method === "shutdown") {
      this.stage = "shut down";
      withdrawPresence(process.pid);
      // No daemon is started just to hear a goodbye.
      if (!this.relay.isConnected) this.write({ jsonrpc: "2.0", id: id ?? null, result: null });
      return this.relay.isConnected;
    }
    if (this.showsLoneCr) keepLoneCrInItsLine(params);
    this.mirror.observe(method, params);
    if (method === "textDocument/didChange" && !this.relay.isConnected && this.stage === "initialized") {
      this.relay.failPending(RpcError.contentModified, "The document changed while the WaveScope daemon restarted.");
    }
    return true;
  }

  observeDaemon({ method, params }: RpcMessage): void {
    if (method !== "$/progress" || !isRecord(params) || !isRecord(params.value)) return;
    if (params.value.kind === "end") this.progressUnderWay.delete(params.token);
    else if (params.value.kind === "begin") this.progressUnderWay.add(params.token);
  }

  restoration(): RpcMessage[] {
    if (this.stage === "shut down") return [];
    // The state directory may have been emptied along with the daemon.
    announcePresence();
    const restore = notification(RESTORE_METHOD, this.mirror.restore());
    return this.stage === "initialized" ? [restore, notification("initialized", {})] : [restore];
  }

  mayRepeat({ method }: RpcMessage): boolean {
    return method !== "workspace/executeCommand";
  }

  abandoned(): void {
    for (const token of this.progressUnderWay)
      this.write(notification("$/progress", { token, value: { kind: "end" } }));
    this.progressUnderWay.clear();
  }

  tellUser(text: string): void {
    this.write(notification("window/showMessage", { type: WARNING, message: `WaveScope: ${text}` }));
  }

  /** LSP allows nothing but `exit` before `initialize` and after `shutdown`. */
  private refusalOf(method: string): [code: number, message: string] | undefined {
    if (this.stage === "shut down") return [RpcError.invalidRequest, `${method} came after shutdown.`];
    if (this.stage !== "new" || method === "initialize") return undefined;
    return [RpcError.notInitialized, `${method} came before initialize.`];
  }

  private initialize(params: unknown): void {
    if (this.stage === "new") this.stage = "starting";
    const name = isRecord(params) && isRecord(params.clientInfo) ? params.clientInfo.name : undefined;
    this.showsLoneCr = EDITORS_WITHOUT_CR_BREAKS.test(String(name));
    announcePresence();
  }
}

/** Puts a visible stand-in for each lone CR, so that the editor's line numbers hold for every later edit. */
function keepLoneCrInItsLine(params: unknown): void {
  if (!isRecord(params)) return;
  for (const holder of [params.textDocument, ...(Array.isArray(params.contentChanges) ? params.contentChanges : [])]) {
    if (isRecord(holder) && typeof holder.text === "string") holder.text = holder.text.replace(/\r(?!\n)/g, "␍");
  }
}
