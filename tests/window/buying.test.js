// From a question to a placed buy on the sample, then a file of one's own. Each step goes on from the one before.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { ENTER, until, Window } from "./driver.js";
import { faults } from "./faults.js";

const app = new Window();
before(() => app.open());
after(() => app.dispose());

const ordered = async () => Number((await app.sees("Order ", "[aria-label='Order line'] .heading")).match(/\d+/));

test("with no sales, Demand and Orders say what to do", async () => {
  app.cli("--user", "ana", "planners");
  await app.kill();
  await app.open();
  await app.click("ana");
  await app.click("Orders", "nav");
  await app.sees("Nothing to order yet");
  await app.screenshot("orders-empty");
  await app.click("Settings", "nav");
  await app.click("Load the sample");
  await app.sees("Priya", "nav");
});

test("chat gives an order card whose lines open to their arithmetic", async () => {
  await app.click("Chat", "nav");
  await app.ask("What should I buy for the soccer range, and does the research support ordering this early?");
  await app.screenshot("order-card");
  await app.click("Match soccer ball", "[aria-label='Order card']");
  await app.sees("Position: on hand 210 + on order 96", "[aria-label='Order card']");
  await app.click("Open source 3");
  await app.sees("Forecast:", "[aria-label=Source] mark");
  await app.screenshot("order-card-open");
});

test("a ranking is a sentence and a table, with no list beside them, and one item is a chart", async () => {
  const ranking = await app.ask("top five last month");
  assert.equal((await app.texts("[aria-label=Figures] tbody tr")).length, 5);
  const [name] = await app.texts("[aria-label=Figures] td:nth-child(2)");
  assert.equal(ranking.split(name).length, 3);
  await app.ask("How is the match soccer ball selling?");
  await app.sees("Match soccer ball", "[aria-label='Chart card']");
  assert.deepEqual(await faults(app, "cards"), []);
});

test("an item shows its forecast, backtest and comparables", async () => {
  await app.click("Demand", "nav");
  await app.click("Match soccer ball");
  assert.match(await app.sees("Backtest", "[aria-label=Item]"), /Comparables[^]*Training soccer ball/);
  await app.screenshot("demand");
});

test("an edited preference changes the quantity, and the list says so", async () => {
  await app.click("Order line");
  const conservative = await ordered();
  assert.equal(conservative, app.cli("--user", "priya", "buy", "SKU-1041").lines[0].quantity);
  await app.screenshot("orders");
  await app.click("Memory", "nav");
  await app.sees("conservative stance (80% service)");
  await app.screenshot("memory-rules");
  const [{ id }] = app.cli("--user", "priya", "memory", "list");
  app.cli("--user", "priya", "memory", "edit", id, "I prefer aggressive buys.");
  await app.click("Orders", "nav");
  await app.sees("“I prefer aggressive buys.” now applies");
  assert.ok((await ordered()) > conservative);
});

test("another lead time shows its difference, and a quantity is changed with a reason", async () => {
  await app.type("Lead time", `60${ENTER}`);
  await app.sees("+", ".total .change");
  await app.type("Quantity", "240");
  await app.type("Reason", `Tournament${ENTER}`);
  await until("the new quantity", async () => (await ordered()) === 240);
  await app.screenshot("orders-trial");
});

test("a buy is saved and placed", async () => {
  await app.click("Save buy");
  await app.click("Mark as placed");
  await app.sees("It counts as on order");
  await app.screenshot("orders-saved");
  assert.equal(app.cli("buy", "SKU-1041").lines[0].position, 210 + 96 + 240);
});

test("a policy's rule is corrected beside its sentence", async () => {
  await app.click("Policy", "nav");
  await app.sees("if unique visitors are under 500");
  await app.click("Edit rule");
  await app.screenshot("policy-rules");
  await app.type("Value", "3");
  await app.click("Save");
  await app.sees("cite at least 3 demand reports");
});

test("an ambiguous export is previewed, settled, imported and undone", async () => {
  await app.click("Demand", "nav");
  await app.importFile(
    app.file("sales.csv", "Code;Name;Date;Qty\n007;<b>Cap</b>;03/04/2026;12,5\n007;<b>Cap</b>;05/04/2026;2\n"),
  );
  await app.sees("Day first", "[role=dialog] .notice");
  await app.screenshot("table-preview");
  await app.click("Day first", ".notice");
  await app.sees("from 2026-04-03 to 2026-04-05");
  await app.click("Import this file");
  await app.sees("<b>Cap</b>", "[aria-label=Demand]");
  assert.equal(app.cli("demand", "list")[0].total_units, 14.5);
  await app.click("Undo", "[role=status]");
  await app.sees("Match soccer ball", "[aria-label=Demand]");
});
