// A planner writes, checks, corrects and undoes memories and a policy. Each step goes on from the one before.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { ENTER, until, Window } from "./driver.js";
import { Endpoint } from "./scripted.js";

const PREVIEW = "[aria-label='What it will do']";
const MEMORIES = "[aria-label=Memories]";
const NEWEST = `${MEMORIES} > li:first-child`;
const SUGGESTED = "[aria-label='Suggested rule']";

const app = new Window();
const model = new Endpoint();
before(() => Promise.all([app.open(), model.open()]));
after(() => Promise.all([app.dispose(), model.close()]));

const cli = (...args) => app.cli("--user", "priya", ...args);
const line = (item) => cli("buy", item).lines[0];

async function add(note) {
  await app.type("New memory", note + ENTER);
  await app.sees(note, NEWEST);
}

test("the editor says what words will do while they are typed, and a saving can be undone", async () => {
  await app.click("Load the sample");
  await app.sees("Priya", "nav");
  await app.click("Memory", "nav");
  await app.sees("the buy goes from", MEMORIES);
  await app.type("New memory", "Call Ball Works on Fridays");
  await app.sees("Kept as advice, not enforced.", PREVIEW);
  await app.type("New memory", "Never order Soccer");
  assert.match(await app.sees("by more than a quarter", PREVIEW), /For the category Soccer: order nothing\.\s+7 items/);
  await app.click("Moves", PREVIEW);
  await app.sees("Match soccer ball (SKU-1041)", PREVIEW);
  await app.screenshot("memory-typing");
  assert.ok(line("SKU-1041").quantity > 0);

  await app.click("Add");
  await app.sees("Saved and enforced. Warning: this cuts the buy");
  assert.equal(line("SKU-1041").quantity, 0);
  await app.click("Undo");
  await app.seesNo("Never order Soccer", MEMORIES);
  assert.ok(line("SKU-1041").quantity > 0);
});

test("the form sets a service level in per cent, for a scope with an exception", async () => {
  await add("Balls matter most");
  await app.click("Make a rule", NEWEST);
  await app.pick("Effect", "service level");
  await app.type("Value", "97.5");
  await app.pick("Scope", "a supplier");
  await app.type("Name", "Ball Works");
  await app.click("Except…");
  await app.type("Name", "Tenis");
  await app.click("Save rules");
  await app.sees("No item falls under “Tenis”", "[aria-label=Rules]");
  await app.screenshot("memory-form");
  await app.type("Name", "Tennis");
  await app.click("Save rules");
  await app.sees("For items from Ball Works except the category Tennis: 97.5% service.", NEWEST);
  assert.deepEqual([line("SKU-1041").service, line("SKU-5051").service], [0.975, 0.8]);
});

test("every effect of the form is saved as it starts, or asks for what it lacks", async () => {
  await add("A sentence to try effects on");
  await app.click("Make a rule", NEWEST);
  const labels = await app.run(() =>
    [...document.querySelector("[aria-label=Effect]").options].map(({ text }) => text),
  );
  for (const label of labels) {
    await app.pick("Effect", label);
    await app.pick("Scope", "an item code");
    await app.type("Name", "SKU-4030");
    if (label === "replaced by") await app.type("New item", "SKU-4031");
    if (label === "order only what arrives by") await app.type("Last day to arrive", "2099-01-31");
    await app.click("Save rules");
    await app.click("Edit rule", NEWEST);
    await until(
      label,
      async () =>
        (await app.run(() => document.querySelector("[aria-label=Effect]").selectedOptions[0].text)) === label,
    );
  }
  assert.ok(labels.length > 30);
  await app.click("Cancel");
  await app.click("Delete memory", NEWEST);
  await app.seesNo("try effects on", MEMORIES);
});

test("a memory says that it covers nothing or is overruled, and the nearest rule is a click away", async () => {
  await add("Never order kayaks");
  await app.sees("covers nothing", NEWEST);
  await add("Use a 99% service level for SKU-4033");
  await app.sees("always overruled by the policy", NEWEST);
  await app.type("New memory", "Never ever splurge on more than 120 units of SKU-1042");
  await app.sees("", `${PREVIEW} ${SUGGESTED}`);
  await app.screenshot("memory-standing");
  await app.click("Save and enforce");
  await app.sees("set by hand", NEWEST);
  assert.equal(line("SKU-1042").quantity, 120);
  await app.click("Undo");
  await app.seesNo("splurge", MEMORIES);
});

test("three like changes are offered as a sentence, with their evidence", async () => {
  for (const units of [720, 720, 720]) cli("buy", "SKU-1042", "--set", `SKU-1042=${units}`, "--save");
  await app.click("Policy", "nav");
  await app.click("Memory", "nav");
  await app.sees("in PO-0003", "[aria-label=Evidence]");
  await app.screenshot("memory-habit");
  await app.click("No thanks");
  await app.seesNo("PO-0003", "[aria-label=Offer]");
});

test("a memory that was undone in chat is shown so when its thread is opened again", async () => {
  await app.click("Chat", "nav");
  assert.match(await app.ask("Remember: never order SKU-1042 again"), /Enforced on 1 item\.\s+Moves 1 line/);
  await app.click("Undo", "article");
  await app.sees("Undone.", "article");
  await app.ask("Change my preference to aggressive");
  await app.click("New thread");
  await app.click("Remember: never order");
  assert.doesNotMatch(await app.sees("is no longer saved", "article"), /^Undo$/m);
  await app.screenshot("memory-chat");
});

test("a policy from a document shows its readings before it is in force", async () => {
  await app.click("Policy", "nav");
  await app.click("Import…");
  const text = "# Camping\nUse a 97% service level. We learned this the hard way.\n# Old rules\nNever order SKU-1043.";
  await app.chooseFile("Import a policy", app.file("policy.md", text));
  await app.sees("For the category Camping: 97% service.", PREVIEW);
  await app.sees("the buy goes from", PREVIEW);
  await app.screenshot("policy-import");
  await app.click("Put in force");
  await app.sees("Not enforced until you say yes.", "[aria-label='Rules of the policy']");
  assert.ok(line("SKU-1043").quantity > 0);
  await app.screenshot("policy-waiting");
  await app.click("Enforce");
  await until("the rule to hold", () => line("SKU-1043").quantity === 0);
});

test("a language model's rule waits for a yes", async () => {
  cli("model", "set", model.url, "small");
  await app.click("Memory", "nav");
  await add("Socks give me the shivers");
  await app.sees("The language model is reading it", NEWEST);
  (await model.next()).call("propose_rule", '{"effect":"service_level_percent","value":60,"items":["socks"]}').end();
  await app.sees("The language model proposes", NEWEST);
  await app.screenshot("memory-model");
  assert.notEqual(line("SKU-3022").service, 0.6);
  await app.click("Enforce", NEWEST);
  await until("the rule to hold", () => line("SKU-3022").service === 0.6);
});

test("a sentence that an earlier release read otherwise is listed until it is looked at", async () => {
  cli("model", "off");
  cli("memory", "add", "I used to buy aggressively.");
  // As if the earlier release had saved it, and nothing else.
  const older = "UPDATE memory_versions SET changed_at = '2020-01-01T00:00:00.000000Z' WHERE note LIKE 'I used to%'";
  const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync("python3", ["-c", script, join(app.environment.ALMANAC_HOME, "almanac.db"), older]);
  await app.click("Policy", "nav");
  await app.click("Memory", "nav");
  const listed = await app.sees("reads 1 sentence differently", "[aria-label='Changed readings']");
  assert.match(listed, /Before\s+For all items: aggressive stance.*Now\s+Kept as advice/s);
  await app.screenshot("memory-upgrade");
  await app.click("Keep the new reading");
  await app.seesNo("differently", "[aria-label='Changed readings']");
});
