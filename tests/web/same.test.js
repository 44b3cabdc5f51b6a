// The shipped program, run in the browser with a command line, gives what the desktop's gives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { desktop, difference, madePage, scratch, withPage } from "./browser.js";

/**
 * @param {import("playwright-core").Page} page
 * @param {string} site
 * @param {string[]} args
 * @param {string} [input] becomes the file input.jsonl
 */
async function inBrowser(page, site, args, input = "") {
  await page.goto(madePage(site, "<canvas id=screen></canvas>"));
  return page.evaluate(
    async ({ args, input }) => {
      const modules = await Promise.all(["./load.js", "./screen.js"].map((file) => import(file)));
      const [{ download, makeEngine }, { Screen }] = modules;
      const result = { status: 0, stdout: "", stderr: "" };
      /** @type {Engine} */
      const engine = await makeEngine(await download("", () => {}), {
        page: { screen: new Screen(document.getElementById("screen")) },
        thisProgram: "salvo",
        print: (/** @type {string} */ line) => (result.stdout += `${line}\n`),
        printErr: (/** @type {string} */ line) => (result.stderr += `${line}\n`),
      });
      engine.FS.writeFile("input.jsonl", new TextEncoder().encode(input));
      result.status = engine.callMain(args);
      const picture = engine.FS.readdir(".").includes("shot.png") ? [...engine.FS.readFile("shot.png")] : [];
      return { result, picture: btoa(picture.map((byte) => String.fromCharCode(byte)).join("")) };
    },
    { args, input },
  );
}

test("every committed replay has the desktop's hashes", () =>
  withPage({}, async (page) => {
    const files = execFileSync("git", ["ls-files", "tests/*replays/*.jsonl"], { encoding: "utf8" }).trim().split("\n");
    assert.ok(files.length >= 15);
    for (const file of files) {
      const text = readFileSync(file, "utf8");
      writeFileSync(path.join(scratch, "input.jsonl"), text);
      const args = ["replay", "input.jsonl", "--verify"];
      const { result } = await inBrowser(page, "showcase", args, text);
      assert.deepEqual(result, desktop("bin/salvo", args), file);
      if (file.startsWith("tests/replays/")) assert.match(result.stdout, /ticks verified/, file);
    }
  }));

test("a state with a size_t hashes as on the desktop", () =>
  withPage({}, async (page) => {
    const { stdout } = desktop("tests/web/project/sampler", ["--headless", "--seed=1", "--ticks=90", "--record=-"]);
    const { result } = await inBrowser(page, "sampler", ["replay", "input.jsonl", "--verify"], stdout);
    assert.equal(result.stdout, "input.jsonl: 90 ticks verified\n");
  }));

const scenes = {
  shooter: "play shooter --autoplay --ticks=900",
  storm: "play shooter --preset=storm --autoplay --ticks=60",
  horde: "play horde --autoplay --ticks=1200",
  flappy: "play flappy --autoplay --ticks=400",
  snake: "play snake --autoplay --ticks=600",
  "a title in Chinese": "play horde --lang=zh",
  sampler: "--ticks=1",
};
for (const [name, command] of Object.entries(scenes)) {
  test(`the picture of ${name} is the desktop's`, (t) =>
    withPage({}, async (page) => {
      const args = [...command.split(" "), "--headless", "--seed=1", "--size=640x480", "--screenshot=shot.png"];
      const { result, picture } = await inBrowser(page, name === "sampler" ? name : "showcase", args);
      assert.deepEqual(result, desktop(name === "sampler" ? "tests/web/project/sampler" : "bin/salvo", args));
      const found = await difference(
        page,
        Buffer.from(picture, "base64"),
        readFileSync(path.join(scratch, "shot.png")),
      );
      t.diagnostic(JSON.stringify(found));
      assert.ok(found.share < 0.003 && found.mean < 2, JSON.stringify(found));
    }));
}
