// The working grid, the suppliers' orders and a buy's life, on a small shop. Each step goes on from the one before.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { ENTER, until, Window, xdotool } from "./driver.js";
import { faults } from "./faults.js";

const ROWS = "[aria-label='Order lines'] [role=option]";
const PANE = "[aria-label='Order line']";
const NOTES = "[aria-label='Notes on this list']";
const BUY = "[aria-label='Saved buy']";
const DAY_MS = 86_400_000;

/** Code, name, category, supplier, units a week at each of two locations, and unit cost. */
const ITEMS = [
  ["T1", "Green tea", "Tea", "Leaf & Co", 50, 2],
  ["T2", "Black tea", "Tea", "Leaf & Co", 40, 3],
  ["T3", "Mint tea", "Tea", "Leaf & Co", 20, 4],
  ["C1", "Dark coffee", "Coffee", "Bean Bros", 30, 6],
  ["C2", "Mild coffee", "Coffee", "Bean Bros", 25, 5],
  ...Array.from({ length: 40 }, (_, n) => [`M${n + 10}`, `Mug ${n + 10}`, "Mugs", "Pottery", 10 + n, 1]),
];

const app = new Window();
const daysAgo = (days) => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);
const table = (name, header, rows) => app.file(name, [header, ...rows].join("\n"));
const amount = (text) => Number(text.match(/[\d,]+\.\d\d/)[0].replaceAll(",", ""));
const rowOf = (name) => app.sees(name, ROWS);
const total = async () => amount(await app.sees("costing", ".total[aria-busy=false]"));
const quantities = async () => (await app.texts(`${ROWS} .quantity`)).map((text) => Number(text.replace(",", "")));
const cli = (...args) => app.cli("--user", "ana", ...args);

async function exported(name) {
  const file = join(app.folder, name);
  await app.chooseFile("Export the order", file);
  return until(name, () => existsSync(file) && readFileSync(file, "utf8"));
}

function csvRows(text) {
  const [, ...rows] = text.trim().split("\n");
  return rows.map((row) => row.split(","));
}

/** With the real pointer, which unlike the driver's can click twice, or with a key held. */
async function point(selector, text, ...how) {
  const [x, y] = await until(text, () =>
    app.run(
      (selector, text) => {
        const found = [...document.querySelectorAll(selector)].findLast(
          (it) => it.getClientRects().length && it.innerText.includes(text),
        );
        const box = found?.getBoundingClientRect();
        return box && [box.x + box.width / 2, box.y + box.height / 2].map((at) => String(Math.round(at)));
      },
      selector,
      text,
    ),
  );
  xdotool("mousemove", "--window", xdotool("search", "--onlyvisible", "--name", "^Almanac$"), x, y, ...how);
}

before(async () => {
  const places = ["North", "South"];
  const sales = ITEMS.flatMap(([code, name, , , units]) =>
    places.flatMap((place) =>
      Array.from({ length: 30 }, (_, week) => [code, name, place, daysAgo(7 * week + 1), units + (week % 3)]),
    ),
  );
  const stock = ITEMS.flatMap(([code, name, category, supplier, units, cost]) =>
    places.map((place) => [code, name, place, units, category, supplier, cost, code === "T3" ? 5000 : 1]),
  );
  for (const file of [
    table("sales.csv", "Item,Name,Location,Date,Quantity", sales),
    table("stock.csv", "Item,Name,Location,On hand,Category,Supplier,Unit cost,Minimum order", stock),
    table("suppliers.csv", "Supplier,Lead Time Days,Min Order Value", ["Leaf & Co,14,0", "Bean Bros,14,2500"]),
    table("breaks.csv", "Stock Code,Break Qty,Unit Cost", ["T1,1,2", "T1,500,1.5"]),
    table("orders.csv", "PO No,Stock Code,Qty Outstanding,Due Date", [`PO77,T2,30,${daysAgo(180)}`]),
  ]) {
    cli("import", file);
  }
  await app.open();
  await app.click("ana");
  await app.click("Orders", "nav");
});
after(() => app.dispose());

test("the question on lost sales is asked once, and its answer can be changed", async () => {
  const waiting = await total();
  await app.sees("do customers wait, or go elsewhere?");
  assert.deepEqual(await faults(app, "grid"), []);
  await app.click("They go elsewhere");
  await app.seesNo("do customers wait", "[aria-label=Orders]");
  await until("a smaller order", async () => (await total()) < waiting);
  await app.click("More terms");
  await app.pick("Customers, if out of stock", "They wait");
  await until("the first order", async () => (await total()) === waiting);
});

test("costs set the service level once both are given, and stock is planned for each location", async () => {
  await app.type("Holding cost", `0.25${ENTER}`);
  await app.sees("once both are given");
  await app.type("Shortage cost", `1${ENTER}`);
  await app.sees("80% service", ROWS);
  await app.screenshot("grid-terms");
  await app.type("Holding cost", ENTER);
  await app.type("Shortage cost", ENTER);
  await app.pick("Stock", "For each location");
  await app.sees("C1 · South", ROWS);
  await app.click("Demand", "nav");
  await app.click("Green tea");
  await app.click("Order line");
  await until("its two locations", async () => (await app.texts(ROWS)).length === 3);
  await app.type("Find an item or a supplier", "");
  await app.pick("Stock", "Pooled");
  await app.seesNo("South", ROWS);
  await app.click("More terms");
});

test("lines are sorted by a column, and filtered", async () => {
  await app.click("Sort by order");
  await app.seesNo("", `${ROWS} h2`);
  const sorted = await quantities();
  assert.deepEqual(
    sorted,
    sorted.toSorted((one, other) => other - one),
  );
  await app.click("Sort by order");
  await app.click("Sort by order");
  await app.click("Filter");
  await app.pick("Category", "Coffee");
  await until("the coffees", async () => (await app.texts(ROWS)).length === 3);
  await app.click("Clear filters");
  await app.click("Filter");
});

test("a line shows its projection and what to chase, with no error at any width", async () => {
  await app.run(() => {
    window.errors = [];
    addEventListener("error", ({ message }) => window.errors.push(message));
  });
  await app.click("Black tea");
  assert.match(await app.sees("Chase the 30 on order (PO77)", PANE), /Runs out[^]*Arrives[^]*Cover\s+[\d.]+ weeks/);
  const negative = () =>
    app.run(() => document.querySelectorAll("svg[width^='-'], rect[width^='-'], rect[height^='-']").length);
  await app.resize(1024, 700);
  assert.deepEqual(await faults(app, "grid-line-small"), []);
  await app.click("Policy", "nav");
  assert.equal(await negative(), 0);
  await app.click("Orders", "nav");
  await app.resize(1320, 840);
  assert.equal(await negative(), 0);
  await app.screenshot("grid-line");
});

test("quantities are typed down the list, which keeps its focus and its place", async () => {
  const place = () => app.run(() => [document.activeElement.ariaLabel, document.activeElement.scrollTop]);
  await app.click("Sort by item");
  await app.seesNo("", `${ROWS} h2`);
  await app.run(() => document.querySelector("[aria-label='Order lines']").scrollTo(0, 880));
  await app.click("Mug 30");
  await app.sees("Mug 30", PANE);
  const before = await place();
  app.press(..."1 1 1 Return 2 2 2 Down 9 Escape Down 3 3 3 Up".split(" "));
  assert.match(await app.sees("to 333", ROWS), /^Mug 33[^]*Typed in the list/);
  assert.match(await rowOf("Mug 30"), /to 111/);
  assert.match(await rowOf("Mug 31"), /to 222/);
  assert.doesNotMatch(await rowOf("Mug 32"), /by hand/);
  assert.deepEqual(await place(), before);
  assert.equal(before[0], "Order lines");
  app.press("Return", "7");
  await until("the field", async () => (await app.value("Units to order")) === "7");
  await app.screenshot("grid-typing");
  app.press("Escape");
  assert.deepEqual(await app.run(() => window.errors), []);
});

test("a range is exported, and reset together with undo", async () => {
  await app.click("Mug 30");
  await point(`${ROWS} .name`, "Mug 33", "keydown", "shift", "click", "1", "keyup", "shift");
  await app.sees("4 selected");
  assert.deepEqual(await faults(app, "grid-selected"), []);
  await app.click("Export these");
  await app.click("As CSV");
  assert.deepEqual(
    csvRows(await exported("mugs.csv")).map((row) => row[1]),
    ["M30", "M31", "M32", "M33"],
  );
  await app.click("Reset");
  await app.seesNo("by hand", ROWS);
  await app.click("Undo", "[role=status]");
  await app.sees("to 222", ROWS);
  await app.click("Select all that match");
  await app.click("Reset");
  await app.seesNo("by hand", ROWS);
  await app.click("Clear the selection");
  await app.click("Close order line");
  await app.click("Sort by item");
  await app.click("Sort by item");
});

test("the held lines are accepted together, with undo", async () => {
  const before = await total();
  await app.pick("Exceptions", "Held (1)");
  await app.sees("5,000 held", ROWS);
  await app.click("Select all that match");
  await app.click("Accept held");
  await until("the larger order", async () => (await total()) === before + 20_000);
  await app.click("Undo", "[role=status]");
  await until("the first order", async () => (await total()) === before);
  await app.pick("Exceptions", "Exceptions");
});

test("a budget that is typed without Enter holds for the export, and a supplier's total is all their lines", async () => {
  await app.type("Budget", "3,000");
  await app.click("CSV", "header");
  const rows = csvRows(await exported("budgeted.csv"));
  const costOf = (rows) => rows.reduce((sum, row) => sum + Number(row[4]), 0);
  assert.ok(costOf(rows) <= 3000);
  assert.equal(costOf(rows), await total());
  await app.sees("by the budget", ROWS);
  for (const supplier of ["Bean Bros", "Leaf & Co", "Pottery"]) {
    assert.equal(amount(await rowOf(supplier)), costOf(rows.filter((row) => row[0] === supplier)));
  }
});

test("a budget that cannot be read stops the list from being saved", async () => {
  await app.type("Budget", "2k");
  await app.click("Save buy");
  await app.sees("Mend it or clear it first", "[role=alert]");
  assert.equal(await app.value("Budget"), "2k");
  await app.click("Dismiss");
  await app.click("Dismiss");
});

test("a double click saves one buy, under the budget that was just typed", async () => {
  await app.type("Budget", "2000");
  await point("header button", "Save buy", "click", "--repeat", "2", "--delay", "120", "1");
  await app.sees("PO-0001", BUY);
  assert.ok((await total()) <= 2000);
  await app.click("All saved buys");
  await app.sees("PO-0001", "[aria-label='Saved buys']");
  assert.equal((await app.texts("[aria-label='Saved buys'] li")).length, 1);
});

test("a buy is deleted, after a question", async () => {
  await app.click("PO-0001");
  await app.click("Delete…");
  await app.click("Delete", "[role=dialog]");
  await app.sees("No saved buys");
  await app.click("Draft", "header");
  await app.type("Budget", ENTER);
  await app.seesNo("of a budget", ".total");
});

test("a list that has changed since it was shown is not exported", async () => {
  await app.click("CSV", "header");
  await until("the file dialog", () => xdotool("search", "--onlyvisible", "--name", "^Export the order$"));
  cli("policy", "set", app.file("policy.txt", "Use a 95% service level. Never hold more than 8 weeks of cover."));
  await app.chooseFile("Export the order", join(app.folder, "stale.csv"));
  await app.sees("has changed since it was shown", "[role=alert]");
  assert.ok(!existsSync(join(app.folder, "stale.csv")));
  await app.click("Dismiss");
});

test("the list says when the policy overrules a service level, and when a quantity breaks the cap", async () => {
  await app.type("Service level", `99${ENTER}`);
  assert.match(await app.sees("You asked for", NOTES), /99%.*gives way to the policy/);
  await app.type("Service level", ENTER);
  await app.seesNo("You asked for", NOTES);
  await app.click("Dark coffee");
  app.press(..."9 0 0 0 Return".split(" "));
  await app.sees("break the cap on cover on 1 line", NOTES);
  assert.match(await rowOf("Dark coffee"), /breaks the cap/);
  await app.screenshot("grid-above-cap");
  await app.click("Dark coffee");
  await app.click("Go back to");
  await app.seesNo("break the cap", NOTES);
});

test("a supplier's order is topped up to their minimum, and raised to a price break", async () => {
  await app.click("Suppliers", "header");
  await app.sees("short of 2,500.00", "[aria-label='Bean Bros']");
  assert.match(await app.sees("Price breaks", "[aria-label='Leaf & Co']"), /→ 500.*weeks\s+250.00/);
  assert.deepEqual(await faults(app, "supplier-orders"), []);
  await app.click("Top up");
  await app.sees("2,500.00 is met", "[aria-label='Bean Bros']");
  await app.click("Raise Green tea");
  await app.sees("Green tea is raised to 500", "[role=status]");
  await app.seesNo("Price breaks", "[aria-label='Leaf & Co']");
});

test("one supplier's order has a number, and is written without the lines of zero", async () => {
  await app.click("Make the order", "[aria-label='Leaf & Co']");
  await app.sees("PO-0002 · Leaf & Co", BUY);
  await app.click("Order to send");
  await app.click("As a page to print");
  const page = await exported("order.html");
  assert.match(page, /Purchase order PO-0002[^]*Green tea/);
  assert.doesNotMatch(page, /Mint tea|coffee/);
});

test("an order is placed, received in part, cancelled and received in whole, each with undo", async () => {
  await app.click("Mark as placed");
  await app.click("Receive…");
  await app.click("Clear", "[role=dialog]");
  await app.type("Units of T1", "200");
  assert.deepEqual(await faults(app, "receive"), []);
  await app.click("Receive 200 units");
  assert.match(await app.sees("200 of", BUY), /Partly received/);
  assert.deepEqual(await faults(app, "buy-partly-received"), []);
  await app.click("Cancel the rest");
  await app.sees("Cancelled", BUY);
  await app.click("Undo", "[role=status]");
  await app.click("Receive…");
  await app.click("Receive ", "[role=dialog]");
  await app.sees("Received", BUY);
  await app.click("Undo", "[role=status]");
  await app.sees("200 of", BUY);
  await app.click("All saved buys");
  assert.match(await app.sees("PO-0002", "[aria-label='Saved buys']"), /Leaf & Co\s+Partly received/);
  assert.deepEqual(await faults(app, "saved-buys"), []);
});
