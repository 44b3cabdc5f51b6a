// Playwright keeps all its pages visible, so this drives a Chromium of its own, through the DevTools protocol.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { address, executablePath, flags, scratch, until } from "./browser.js";

/** @param {import("node:test").TestContext} t */
function ownChromium(t) {
  const own = ["--headless", "--no-first-run", "--disable-background-networking", "--disable-component-update"];
  own.push("--disable-sync", "--window-size=500,400", "--remote-debugging-pipe", `--user-data-dir=${scratch}/profile`);
  if (process.getuid?.() === 0) own.push("--no-sandbox");
  const child = spawn(executablePath, [...flags, ...own, "about:blank"], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const [requests, answers] = /** @type {import("node:stream").Duplex[]} */ (child.stdio.slice(3));
  /** @type {((result: any) => void)[]} */
  const waiting = [];
  let rest = "";
  answers.on("data", (bytes) => {
    const messages = (rest + bytes).split("\0");
    rest = messages.pop() ?? "";
    for (const { id, result } of messages.map((text) => JSON.parse(text))) waiting[id]?.(result);
  });
  /** @type {(method: string, params?: object, sessionId?: string) => Promise<any>} */
  const send = (method, params = {}, sessionId) =>
    new Promise((resolve) =>
      requests.write(`${JSON.stringify({ id: waiting.push(resolve) - 1, method, params, sessionId })}\0`),
    );
  t.after(() => {
    void send("Browser.close");
    return once(child, "close");
  });
  return send;
}

test("a hidden tab pauses, and stays paused when it is back", async (t) => {
  const send = ownChromium(t);
  const { targetId } = await send("Target.createTarget", { url: address("showcase", "index.html?play=shooter") });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const ask = async (/** @type {string} */ expression) =>
    (await send("Runtime.evaluate", { expression, awaitPromise: true }, sessionId))?.result.value;
  const playing = () => ask("document.getElementById('tools').hidden");
  const frames = () => ask("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  const press = async (/** @type {string} */ code) => {
    for (const type of ["keyDown", "keyUp"]) await send("Input.dispatchKeyEvent", { type, code, key: code }, sessionId);
    await frames();
  };

  await until("the title", () => ask("document.getElementById('cover')?.hidden"));
  // Without this, losing the focus would already pause it.
  await ask("addEventListener('blur', (event) => event.stopImmediatePropagation(), { capture: true })");
  await until("play", () => press("Enter").then(playing));
  await send("Target.createTarget", { url: "about:blank" });
  await until("the tab to be hidden", () => ask("document.hidden"));
  assert.equal(await playing(), false);
  await send("Target.activateTarget", { targetId });
  await frames();
  assert.equal(await playing(), false);
  await press("KeyP");
  assert.equal(await playing(), true);
});
