// A small business from its own files: imports, held lines, and edits of items and suppliers. Each step goes on from
// the one before.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { ENTER, until, Window } from "./driver.js";
import { faults } from "./faults.js";

const STOCK = `Item,Description,Category,Supplier,Warehouse,On hand,Allocated,Case pack,Unit cost (€)
MUG,Enamel mug,Kitchen,Tin Works,Leeds,30,5,12,2.50
MUG,Enamel mug,Kitchen,Tin Works,York,10,0,12,2.50
JUG,Enamel jug,Kitchen,Tin Works,Leeds,4,0,6,7.25
FAN,Paper fan,Summer,Paper Mill,Leeds,0,0,10,0.40
`;
const LINE = "[aria-label='Order line']";

const app = new Window();
before(async () => {
  app.cli("--user", "ana", "planners");
  await app.open();
  await app.click("ana");
  await app.resize(1024, 700);
});
after(() => app.dispose());

const monday = (week) => new Date(Date.UTC(2026, 0, 5 + 7 * week)).toISOString().slice(0, 10);
const working = (item) => app.cli("buy", item).lines[0].working;
const holds = (name, value) => until(`${value} in "${name}"`, async () => (await app.value(name)) === value);

/** The fan sells every week for half a year, and is then silent for over a quarter. */
function sales(from, to) {
  const rows = ["Item,Date,Quantity,Unit price"];
  for (let week = from; week < to; week++) {
    rows.push(`MUG,${monday(week)},${40 + (week % 5)},6`, `JUG,${monday(week)},${10 + (week % 3)},15`);
    if (week < 26) rows.push(`FAN,${monday(week)},${week % 2 ? 20 : 300},1`);
  }
  return rows.join("\n");
}

test("a folder's tables are previewed one after another", async () => {
  mkdirSync(join(app.folder, "exports"));
  app.file("exports/1 sales.csv", sales(0, 40));
  app.file("exports/2 stock.csv", STOCK);
  app.file(
    "exports/3 orders.csv",
    `PO No,Item,Qty ordered,Qty received,Due date\nPO7,MUG,48,12,${monday(41)}\nPO8,MUG,600,0,${monday(70)}\n`,
  );
  app.press("ctrl+k");
  await app.click("Import a folder", "[role=dialog]");
  await app.chooseFolder("Import a folder", join(app.folder, "exports"));
  await app.sees("2 more files", "[role=dialog]");
  for (const [file, kind] of [
    ["1 sales.csv", "Sales"],
    ["2 stock.csv", "Stock"],
    ["3 orders.csv", "Open orders"],
  ]) {
    await app.sees(file, "[role=dialog] h2");
    await app.sees(kind, "[role=dialog] [aria-pressed=true]");
    await app.sees("0 ignored", "[aria-label=Columns]");
    await app.click("Import this file");
  }
  await app.sees("costing €", "[aria-label=Orders]");
});

test("a line's terms have their origins, locations and dated open orders", async () => {
  await app.click("Enamel mug");
  const terms = await app.sees("On hand", "[aria-label=Terms]");
  assert.match(terms, /On hand\s+40\s+2 stock.csv\s+Leeds\s+30\s+5 committed\s+York\s+10/);
  assert.match(terms, /PO7\s+36\s+due Oct 19, 2026\s+PO8\s+600\s+due .*after the horizon/);
  assert.match(terms, /Lead time\s+14 days\s+assumed[^]*Unit cost\s+€2.50/);
  await app.click("The rows behind it");
  await app.sees("Revenue", "[aria-label='Source rows']");
  assert.deepEqual(await faults(app, "small-terms"), []);
});

test("a held line is accepted in one click", async () => {
  const { quantity } = app.cli("buy", "FAN").lines[0].held;
  await app.sees(`${quantity} held`, "[role=option]");
  await app.click("Paper fan");
  await app.sees("Accept", LINE);
  assert.deepEqual(await faults(app, "small-held"), []);
  await app.click("Accept");
  await app.sees(`Order ${quantity}`, `${LINE} .heading`);
  await app.seesNo("held", "[role=option] .tag");
});

test("an item's field is edited, marked, undone and reset", async () => {
  await app.click("Enamel mug");
  await app.sees("Enamel mug", `${LINE} h2`);
  await app.click("Terms", LINE);
  assert.match(await app.sees("Leeds", "[aria-label=Stock]"), /Leeds\s+30\s+5\s+25\s+York\s+10/);
  await app.type("Case pack", `50${ENTER}`);
  await app.sees("edited", "[role=option]");
  assert.deepEqual(working("MUG").case_pack, { value: 50, origin: "edit" });
  await app.click("Undo", "[role=status]");
  await holds("Case pack", "12");
  await app.type("Case pack", `50${ENTER}`);
  await app.click("Reset case pack");
  await holds("Case pack", "12");

  await app.type("Unit cost", `-1${ENTER}`);
  await app.sees("", "[role=alert]");
  await holds("Unit cost", "2.5");
  await app.click("Dismiss", "[role=alert]");
});

test("a price break lowers a line's cost", async () => {
  await app.click("Add a price break");
  await app.type("From quantity", "24");
  await app.type("Cost from that quantity", `2.125${ENTER}`);
  await app.sees("€2.125 from 24", "[aria-label='Item record']");
  assert.deepEqual(await faults(app, "small-item"), []);
  assert.equal(working("MUG").unit_cost.value, 2.125);
});

test("all items that match are edited together, and no others", async () => {
  await app.pick("Any category", "Kitchen");
  await app.click("Select all that match");
  await app.sees("2 items", "[aria-label='Item record'] h2");
  await app.type("Minimum order", `240${ENTER}`);
  await app.sees("Minimum order set for 2 items.", "[role=status]");
  assert.deepEqual(await faults(app, "small-items-together"), []);
  assert.deepEqual(
    ["MUG", "JUG", "FAN"].map((item) => working(item).minimum.value),
    [240, 240, 0],
  );
  await app.click("Reset minimum order");
  await holds("Minimum order", "");
  await app.pick("Any category", "Any category");
});

test("rows are ticked by the keyboard", async () => {
  await app.click("Enamel jug");
  app.press("shift+Down");
  await app.sees("2 selected");
  app.press("space");
  await app.sees("1 selected");
  app.press("ctrl+a");
  await app.sees("3 selected");
  app.press("Escape");
  await app.seesNo("selected", ".table-head");
});

test("suppliers are edited singly and together, and one is added", async () => {
  await app.click("Suppliers", "header");
  await app.click("Select all that match");
  await app.type("Lead time", `35${ENTER}`);
  await app.sees("Lead time set for 2 suppliers.", "[role=status]");
  assert.deepEqual(working("JUG").lead_time_days, { value: 35, origin: "supplier_edit" });

  await app.click("Tin Works");
  await app.type("Currency", `usd${ENTER}`);
  await app.sees("No rate for USD", "[role=option]");
  await app.type("Rate", `0.9${ENTER}`);
  await app.seesNo("No rate", "[role=option]");
  await app.click("Add closed dates");
  await app.type("First closed day", "2026-12-24");
  await app.type("Last closed day", `2027-01-03${ENTER}`);
  await app.sees("Dec 24, 2026 to Jan 3, 2027", "[aria-label='Supplier record']");
  assert.deepEqual(await faults(app, "small-supplier"), []);

  await app.type("Find or add a supplier", "Glass House");
  await app.type("Its lead time", "21");
  assert.deepEqual(await faults(app, "small-new-supplier"), []);
  await app.click("Add", "[aria-label=Suppliers]");
  await app.sees("Glass House", "[aria-label='Supplier record'] h2");
  await holds("Lead time", "21");
  await app.click("Undo", "[role=status]");
  await app.seesNo("Glass House", "[role=option]");
});

test("the workspace's currency is set, and goes back to the files'", async () => {
  await holds("Your currency", "EUR");
  await app.type("Your currency", `£${ENTER}`);
  await holds("Your currency", "GBP");
  await app.type("Your currency", ENTER);
  await holds("Your currency", "EUR");
});

test("an ignored column that looks like a quantity is a question before the import", async () => {
  await app.importFile(
    app.file("count.csv", "Item,Warehouse,On hand,Qty ZX\nJUG,Leeds,20,3\nFAN,Leeds,0,0\nMUG,Leeds,30,5\n"),
  );
  await app.sees("Qty ZX", "[role=dialog] .notice");
  await app.sees("Answer the question first.", "[role=dialog]");
  assert.ok(await app.run(() => document.querySelector(".modal-foot .primary").disabled));
  assert.deepEqual(await faults(app, "small-import-question"), []);
  await app.click("Ignore it");
  await app.seesNo("Answer the question", "[role=dialog]");
  await app.pick("Use of Qty ZX", "Committed stock");
  await app.sees("0 ignored", "[aria-label=Columns]");
  await app.click("Import this file");
  await app.sees("count.csv is imported.");
  assert.equal(working("JUG").committed.value, 3);

  await app.click("Demand", "nav");
  await app.click("Files");
  await app.click("4 columns used", "[role=dialog] .file:first-of-type");
  await app.sees("Qty ZX: committed stock", "[role=dialog]");
  assert.deepEqual(await faults(app, "small-files"), []);
  await app.click("Close", "[role=dialog]");
});

test("a watched folder takes next week's export with an undo, and leaves an unknown one for a look", async () => {
  const periods = () => app.cli("demand", "list").find(({ item }) => item === "MUG").periods;
  mkdirSync(join(app.folder, "inbox"));
  app.cli("--user", "ana", "watch", "add", join(app.folder, "inbox"));
  app.file("inbox/next.csv", sales(40, 42));
  await app.sees("next.csv imported", "[role=status]");
  assert.equal(periods(), 42);
  await app.click("Undo", "[role=status]");
  await until("the undo", () => periods() === 40);

  app.file("inbox/shop.csv", "Code;Date;Qty\nMUG;03/04/2026;12\nMUG;05/04/2026;2\n");
  await app.click("Library", "nav");
  await app.click("Watched folders");
  await app.sees("shop.csv", "[role=dialog]");
  assert.deepEqual(await faults(app, "small-waiting"), []);
  await app.click("Preview shop.csv");
  await app.sees("Day first", "[role=dialog] .notice");
});
