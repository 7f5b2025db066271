// The error banner.
import { createSignal } from "./signals.js";

/** @typedef {ReturnType<typeof createErrorsSlice>} ErrorsSlice */

export function createErrorsSlice() {
  const [message, show] = createSignal("");
  const [startupMessage, showStartupError] = createSignal("");
  return {
    /** Describes a failure that left the view unchanged, or is "". Any change of the state clears it. */
    message,
    /** Separate from `message`, which the start-up steps that are still running would clear. */
    startupMessage,
    show,
    showStartupError,
    clear: () => show(""),
    /** Appends `text` to the message, unless the message already contains it. @param {string} text */
    append(text) {
      if (!message.peek().includes(text)) show(`${message.peek()} ${text}`.trim());
    },
  };
}
