// Today, events and the replay, on a small business with one item in each kind of trouble. Each step goes on from the
// one before.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { ENTER, until, Window } from "./driver.js";
import { faults } from "./faults.js";

const STOCK = `Item,Description,Category,Supplier,On hand,Lead time,Unit cost (€)
MUG,Enamel mug,Kitchen,Tin Works,0,14,2.50
JUG,Enamel jug,Kitchen,Tin Works,100,14,7.25
PAN,Enamel pan,Kitchen,Tin Works,900,14,9.00
FAN,Paper fan,Summer,Paper Mill,0,14,0.40
HAT,Paper hat,Summer,Paper Mill,3000,14,0.50
`;
const ROW = "[aria-label=Concerns] li";
const KINDS = "[aria-label='Kinds of trouble']";
const EVENT = "[aria-label='Event list'] [role=option]";
const RESULTS = "[aria-label='Replay results']";

const app = new Window();
before(async () => {
  app.cli("--user", "ana", "planners");
  await app.open();
  await app.click("ana");
  await app.resize(1024, 700);
});
after(() => app.dispose());

const monday = (week) => new Date(Date.UTC(2026, 0, 5 + 7 * week)).toISOString().slice(0, 10);
const invoke = (command) => app.run((command) => window.__TAURI_INTERNALS__.invoke(command), command);
const focusIsOn = (name) =>
  until(`the focus on "${name}"`, async () =>
    (await app.run(() => document.activeElement.ariaLabel ?? document.activeElement.innerText)).startsWith(name),
  );
const ordered = (item) => app.cli("buy", item).lines[0].quantity;

/** The fan and the hat sell every week for half a year, and are then silent for over a quarter. */
function sales() {
  const rows = ["Item,Date,Quantity,Unit price"];
  for (let week = 0; week < 40; week++) {
    const sold = { MUG: [25 + ((week * 7) % 31), 6], JUG: [10 + (week % 3), 15], PAN: [5 + (week % 2), 20] };
    if (week < 26) Object.assign(sold, { FAN: [week % 2 ? 20 : 300, 1], HAT: [30, 1] });
    for (const [item, figures] of Object.entries(sold)) rows.push([item, monday(week), ...figures].join());
  }
  return rows.join("\n");
}

async function importFile(name, text) {
  app.cli("import", app.file(name, text));
  await app.run(() => dispatchEvent(new Event("focus")));
}

test("the window opens on Today, which asks for sales and then for a count", async () => {
  await app.sees("Today", "nav [aria-current=page]");
  await app.sees("Start with your sales");
  await importFile("sales.csv", sales());
  await app.sees("No stock count is imported", ".notice");
});

test("the concerns are ranked by money, each with one action", async () => {
  await importFile("stock.csv", STOCK);
  await importFile("orders.csv", `PO No,Item,Qty ordered,Due date\nPO7,JUG,12,${monday(30)}\n`);
  await app.sees("Overdue orders", KINDS);
  assert.match(await app.sees("Enamel pan", ROW), /Excess stock.*Sell down$/s);
  assert.match(await app.sees("Paper hat", ROW), /Dead stock.*€1,500\s+Discontinue$/s);
  assert.match(await app.sees("Enamel mug", ROW), /Out of stock.*Order \d+$/s);
  assert.match(await app.sees("Enamel jug", ROW), /PO7.*€87\s+Chase$/s);
  assert.match(await app.sees("Paper fan", ROW), /Held lines.*Accept \d+$/s);
  const amounts = (await app.texts(`${ROW} .cell`)).map((text) => Number(text.replace(/\D/g, "")));
  assert.deepEqual(
    amounts,
    amounts.toSorted((left, right) => right - left),
  );
  assert.deepEqual(await faults(app, "small-today"), []);
});

test("the keys filter, go down the list and open a line", async () => {
  app.press("Right");
  await app.seesNo("Enamel pan", ROW);
  app.press("Down");
  await focusIsOn("Order ");
  app.press("Return");
  await app.sees("Enamel mug", "[aria-label='Order line']");
  app.press("ctrl+0", "Left");
  await app.sees("Enamel pan", ROW);
  app.press("Down", "Down");
  await focusIsOn("Discontinue");
});

test("dead stock is discontinued, the focus stays in the list, and undo takes it back", async () => {
  app.press("Return");
  await app.sees("Paper hat is discontinued.", "[role=status]");
  await app.seesNo("Discontinue", ROW);
  await focusIsOn("Sell down");
  await app.click("Undo", "[role=status]");
  await app.sees("Discontinue", ROW);
});

test("a held quantity is accepted into the draft that Orders shows, and undo holds it again", async () => {
  await app.click("Held lines", KINDS);
  await app.seesNo("Enamel pan", ROW);
  const units = Number((await app.sees("Accept", `${ROW} .button`)).match(/\d+/));
  await app.click("Accept", ROW);
  await app.seesNo("Held lines", KINDS);
  await app.sees("Everything", `${KINDS} [aria-pressed=true]`);
  assert.deepEqual((await invoke("working_draft")).changes, { FAN: { units, reason: "Accepted" } });
  await app.click("Undo", "[role=status]");
  await app.sees("Held lines", KINDS);
  assert.deepEqual((await invoke("working_draft")).changes, {});

  await app.click("Paper fan", ROW);
  await app.sees("Paper fan", "[aria-label='Order line']");
  await app.click("Today", "nav");
  await app.click("Accept", ROW);
  await app.seesNo("Held lines", KINDS);
  await app.click("Open the draft");
  await app.sees("Accepted", "[aria-label='Order line']");
});

test("chat answers what needs attention with a table", async () => {
  await app.click("Chat", "nav");
  await app.click("What needs my attention?");
  await app.sees("Enamel pan", "[aria-label='Table card'] tbody tr:first-child");
  assert.deepEqual(await faults(app, "small-attention-card"), []);
});

test("an item's chart never has a negative width, shown or hidden", async () => {
  await app.run(() => {
    window.negatives = 0;
    const setAttribute = Element.prototype.setAttribute;
    Element.prototype.setAttribute = function (name, value) {
      if ((name === "width" || name === "height") && Number(value) < 0) window.negatives += 1;
      setAttribute.call(this, name, value);
    };
  });
  await app.click("Demand", "nav");
  await app.click("Enamel mug");
  await app.sees("Units a week", "figure");
  await app.click("Policy", "nav");
  await app.run(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.equal(await app.run(() => window.negatives), 0);
});

test("an uplift is refused until it makes sense, and then raises the order", async () => {
  const before = ordered("MUG");
  await app.click("Demand", "nav");
  await app.click("Events", "header");
  await app.click("Add an event");
  await app.type("Event's name", "Autumn fair");
  await app.pick("Scope", "a category");
  await app.type("Name", "Garden");
  await app.type("First day", "2026-02-30");
  await app.type("Last day", monday(50));
  await app.type("Uplift in per cent", `57${ENTER}`);
  await app.sees("Write the first day as YYYY-MM-DD", "[role=alert]");
  await app.type("First day", monday(40) + ENTER);
  await app.sees("No item falls under this event", "[role=alert]");
  await app.type("Name", "Kitchen");
  await app.click("Save event");
  assert.match(await app.sees("Autumn fair", EVENT), /57% more demand.*3$/s);
  assert.ok(ordered("MUG") > before);
});

test("an event is changed and removed, each with undo", async () => {
  await app.click("Autumn fair");
  await until("the uplift as it was typed", async () => (await app.value("Uplift in per cent")) === "57");
  assert.deepEqual(await faults(app, "small-event"), []);
  await app.click("Closure", "aside");
  await app.click("Save event");
  await app.sees("the supplier is closed", EVENT);
  await app.click("Undo", "[role=status]");
  await app.sees("57% more demand", EVENT);

  await app.click("Autumn fair");
  await app.click("Season's end", "aside");
  await app.click("Save event");
  await app.sees(`the season ends on ${monday(50)}`, EVENT);
  await app.click("Autumn fair");
  await app.click("Remove event");
  await app.sees("No events yet");
  await app.click("Undo", "[role=status]");
  await app.sees("the season ends", EVENT);
});

test("Events leads to where an item is given the one that it replaces", async () => {
  await app.click("under Items");
  await app.click("Enamel pan");
  await app.type("Replaces item", `JUG${ENTER}`);
  await app.sees("Replaces item set for PAN", "[role=status]");
  assert.deepEqual(app.cli("buy", "JUG").lines[0].working.basis, { replaced: "PAN" });
});

test("a replay stands beside weeks of cover, and a service level is picked by mouse and by keyboard", async () => {
  await app.click("Orders", "nav");
  await app.click("Replay", "header");
  await app.type("Weeks to replay", `100${ENTER}`);
  await app.sees("The sales are too short", "[role=alert]");
  await app.type("Weeks to replay", `8${ENTER}`);
  assert.match(await app.sees("These rules", RESULTS), /These rules\s+[\d.]+%.*Weeks of cover\s+[\d.]+%/s);
  await app.sees("Each draft saw only the sales before it");
  assert.deepEqual(await faults(app, "small-replay"), []);

  await app.click("98% service");
  await app.sees("Draft", "header [aria-pressed=true]");
  assert.equal((await invoke("working_draft")).service_level, 0.98);
  await app.click("Replay", "header");
  await app.sees("98% service, picked", RESULTS);
  await app.sees("Run it again");

  await app.type("Weeks to replay", "8");
  app.press("Tab", "Tab", "Right");
  await focusIsOn("70% service");
  app.press("Return");
  await app.sees("Draft", "header [aria-pressed=true]");
  assert.equal((await invoke("working_draft")).service_level, 0.7);
});
