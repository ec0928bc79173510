/** What an editor can do beyond plain LSP. */
export interface Abilities {
  /** It answers `wavescope/sync`. */
  answersSync: boolean;
  /** It reloads the buffers that `wavescope/sync` names, and answers `wavescope/merge`. */
  reloads: boolean;
  /** When it sends what was typed. Only `promptly` is sure to be ahead of its answer to a round trip. */
  sends: "promptly" | "when idle" | "unknown";
}

// By the name in `clientInfo`.
const PROMPT_SENDERS: RegExp = /^(helix|visual studio code)\b/i;
const IDLE_SENDERS: RegExp = /eglot|emacs|sublime/i;

export function abilitiesOf(name: string, options?: Record<string, unknown> | null): Abilities {
  const answersSync = options?.sync === true;
  const isPrompt = answersSync || options?.promptChanges === true || PROMPT_SENDERS.test(name);
  return {
    answersSync,
    reloads: answersSync && options?.reload === true,
    sends: isPrompt ? "promptly" : IDLE_SENDERS.test(name) ? "when idle" : "unknown",
  };
}
