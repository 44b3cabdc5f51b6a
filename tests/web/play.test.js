// Each game is played with real events. Its downloaded replay shows what arrived, and verifies on the desktop.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { desktop, downloadReplay, frames, open, playing, until, withPage } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Waits until the replay holds all these actions. The game must not be in play.
 * @param {Page} page
 * @param {string[]} actions
 * @param {string} [program]
 */
async function expectReplay(page, actions, program = "bin/salvo") {
  await playing(page, false);
  const file = await until(`${actions} in the replay`, async () => {
    const file = await downloadReplay(page);
    const text = readFileSync(file, "utf8");
    return actions.every((action) => new RegExp(`\\["${action}", [1-9]`).test(text)) && file;
  });
  assert.match(desktop(program, ["replay", String(file), "--verify"]).stdout, /: [1-9]\d* ticks verified/);
  return readFileSync(String(file), "utf8");
}

/** @param {Page} page */
async function someTicks(page) {
  await sleep(50);
  await frames(page, 2);
}

/**
 * Clicks or taps down the middle of the title until that starts the game: Play is its first button.
 * @param {Page} page
 * @param {(x: number, y: number) => Promise<void>} click
 */
async function choosePlay(page, click) {
  for (let y = 60; y < 300 && (await page.isVisible("#tools")); y += 8) {
    await click(200, y);
    await someTicks(page);
  }
  await playing(page, true);
}

/**
 * Holds a finger on each of these parts at once, pushed by so many pixels from its middle.
 * @param {Page} page
 * @param {[string, number, number][]} fingers
 */
async function touch(page, fingers) {
  const session = await page.context().newCDPSession(page);
  const points = [];
  for (const [id, [selector]] of fingers.entries()) {
    const box = await page.locator(selector).boundingBox();
    assert.ok(box, selector);
    points.push({ id, x: box.x + box.width / 2, y: box.y + box.height / 2 });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: points });
  const moved = points.map(({ id, x, y }) => ({ id, x: x + fingers[id][1], y: y + fingers[id][2] }));
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: moved });
  await someTicks(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** @param {Page} page */
async function pause(page) {
  if (await page.isHidden("#tools")) await page.keyboard.press("p");
}

/** @type {Record<string, Record<string, string>>} */
const keys = {
  shooter: { ArrowLeft: "left", KeyW: "up", ShiftLeft: "focus", KeyX: "bomb" },
  horde: { KeyD: "right", ArrowDown: "down" },
  flappy: { Space: "flap" },
  snake: { ArrowUp: "up" },
};
for (const [game, actions] of Object.entries(keys)) {
  test(`${game} is played with the mouse and keys`, () =>
    withPage({}, async (page) => {
      await open(page, "showcase", `play=${game}`);
      await choosePlay(page, (x, y) => page.mouse.click(x, y));
      assert.ok(await page.isHidden("#touch"));
      await page.mouse.move(210, 140);
      for (const key of Object.keys(actions)) await page.keyboard.down(key);
      await someTicks(page);
      await pause(page);
      assert.match(await expectReplay(page, Object.values(actions)), /"pointer"/);
    }));

  test(`${game} is played by touch`, () =>
    withPage({ hasTouch: true, isMobile: true }, async (page) => {
      await open(page, "showcase", `play=${game}`);
      await choosePlay(page, (x, y) => page.touchscreen.tap(x, y));
      const parts = await page.locator("#touch .stick, #touch .button").count();
      if (game === "flappy") {
        assert.equal(parts, 1); // only the pause button
        await page.touchscreen.tap(200, 150);
      } else {
        await touch(page, [[".stick", 0, -40]]);
        if (game === "shooter")
          await touch(page, [
            [".stick", 40, 0],
            ["[data-action=bomb]", 0, 0],
          ]);
        if (game !== "snake") await touch(page, [[".pause", 0, 0]]); // the others soon end by themselves
      }
      await expectReplay(page, { flappy: ["flap"], shooter: ["up", "right", "bomb", "pause"] }[game] ?? ["up"]);
    }));
}

test("any game gets two sticks and buttons from its actions, and a stick pushed part of the way", () =>
  withPage({ hasTouch: true, isMobile: true }, async (page) => {
    await open(page, "sampler");
    await choosePlay(page, (x, y) => page.touchscreen.tap(x, y));
    await touch(page, [
      [".stick:not(.aim)", -18, 0],
      [".aim", 0, 40],
      ["[data-action=fire]", 0, 0],
    ]);
    await touch(page, [[".pause", 0, 0]]);
    const replay = await expectReplay(page, ["left", "aim_down", "fire"], "tests/web/project/sampler");
    const level = (/** @type {string} */ action) => Number(replay.match(`\\["${action}", (\\d+)`)?.[1]);
    assert.ok(level("left") < 0.7 * level("aim_down"));
  }));

test("a gamepad plays, and pulling it out pauses", () =>
  withPage({}, async (page) => {
    await page.addInitScript(() => {
      navigator.getGamepads = () => JSON.parse(sessionStorage.pads ?? "[null]");
    });
    /**
     * @param {number} button
     * @param {number} x
     */
    const hold = async (button, x) => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === button }));
      const pad = { index: 0, id: "Pad (STANDARD GAMEPAD)", mapping: "standard", buttons, axes: [x, 0, 0, 0] };
      await page.evaluate((pads) => (sessionStorage.pads = pads), JSON.stringify([pad]));
      await someTicks(page);
    };
    await open(page, "showcase", "play=shooter");
    await hold(-1, 0);
    await until("the game to start", async () => {
      await hold(0, 0);
      await hold(-1, 0);
      return page.isHidden("#tools");
    });
    await hold(1, -1);
    await page.evaluate(() => sessionStorage.clear());
    await expectReplay(page, ["left", "bomb"]);
  }));
