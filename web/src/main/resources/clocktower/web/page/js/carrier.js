/** Carries questions to `clocktower serve`, over HTTP. The static page has another file of this name. */

const LOST = { error: { message: "The server does not answer. Is `clocktower serve` still running?", passing: true } };

/** @type {import("./service.js").Carrier} */
export async function carry(route, question, signal, progress) {
  const response = await fetch(`private/${route}`, { method: "POST", body: question, signal }).catch(() => undefined);
  if (!response) return LOST;
  if (!response.ok || !response.body) {
    return { error: { message: await response.text(), passing: response.status >= 500 } };
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const chunk = await reader.read().catch(() => undefined);
    if (!chunk || chunk.done) return LOST;
    const lines = chunk.value.split("\n");
    lines[0] = unread + lines[0];
    unread = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (!("progress" in message)) return message;
      progress(message.progress);
    }
  }
}
