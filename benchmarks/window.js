// Times the release build's launch beside an empty Tauri window, weighs both when idle, and scrolls two long lists.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TARGET, Window } from "../tests/window/driver.js";

const ROUNDS = 5;
const ALMANAC = "release/almanac-desktop";
const median = (numbers) => numbers.toSorted((left, right) => left - right)[numbers.length >> 1];

const app = new Window();
const cli = (...args) =>
  execFileSync(join(TARGET, "release/almanac"), ["--json", "--user", "priya", ...args], {
    env: app.environment,
    stdio: "pipe",
    maxBuffer: 1 << 30,
  });

/** The proportional set size of the window and of WebKit's processes, which are known by their environment. */
function megabytes() {
  const own = (id) => {
    try {
      const read = (file) => readFileSync(`/proc/${id}/${file}`, "utf8");
      const counts = read("environ").includes(app.folder) && !/driver/i.test(read("comm"));
      return counts ? Number(read("smaps_rollup").match(/^Pss:\s+(\d+)/m)[1]) : 0;
    } catch {
      return 0;
    }
  };
  return readdirSync("/proc").reduce((sum, id) => sum + own(id), 0) / 1024;
}

/** From asking the driver for a window until a frame is drawn with `selector` in it. */
async function launch(program, selector) {
  const start = await app.open(program);
  await app.run(
    (selector) =>
      new Promise(function look(drawn) {
        requestAnimationFrame(document.querySelector(selector) ? drawn : () => look(drawn));
      }),
    selector,
  );
  const milliseconds = performance.now() - start;
  await sleep(4000);
  const idle = megabytes();
  await app.kill();
  return { milliseconds, idle };
}

async function scroll(name, selector) {
  await app.run((selector) => void (document.querySelector(selector).scrollTop = 0), selector);
  const frames = [];
  // In parts, since the driver gives a script 30 seconds.
  while (frames.length < 300) {
    const part = await app.run(async (selector) => {
      const list = document.querySelector(selector);
      const frames = [];
      for (let last; frames.length < 50; list.scrollTop += 120) {
        const now = await new Promise(requestAnimationFrame);
        if (last) frames.push(now - last);
        last = now;
      }
      return frames;
    }, selector);
    frames.push(...part);
  }
  frames.sort((left, right) => left - right);
  console.log(`${name}: a frame takes ${frames[150].toFixed(0)} ms at the median, ${frames[285].toFixed(0)} ms at p95`);
}

try {
  cli("sample");
  await app.open(ALMANAC);
  await app.click("priya");
  await app.click("Chat", "nav");
  await app.ask("What is the policy?");
  await app.kill();
  const sides = { empty: [], Almanac: [] };
  for (let round = 0; round < ROUNDS; round++) {
    sides.empty.push(await launch("release/examples/empty_window", "body"));
    sides.Almanac.push(await launch(ALMANAC, "nav"));
  }
  for (const [side, rounds] of Object.entries(sides)) {
    const [launched, idle] = ["milliseconds", "idle"].map((figure) =>
      median(rounds.map((it) => it[figure])).toFixed(0),
    );
    console.log(`${side}: launched in ${launched} ms, ${idle} MB when idle`);
  }

  const { thread } = JSON.parse(cli("ask", "A long thread on safety stock"));
  for (let turn = 1; turn < 250; turn++) cli("ask", "--thread", thread, "Papers on the bullwhip effect");
  cli("import", "../shared/data/retail/online_retail.csv.gz");
  await app.open(ALMANAC);
  await app.click("Chat", "nav");
  await app.click("A long thread");
  await app.sees("bullwhip", "article:last-of-type");
  // The items' names are being embedded meanwhile.
  await sleep(20_000);
  await scroll("500 messages", "[aria-label=Conversation] > .scroll");
  await app.click("Orders", "nav");
  await app.sees("to order");
  await app.click("Filter");
  await app.run(() => document.querySelector("[aria-label=Orders] label > [type=checkbox]").click());
  await scroll("4,000 order lines", "[aria-label='Order lines']");
  await app.screenshot("orders-retail");
} finally {
  await app.dispose();
}
