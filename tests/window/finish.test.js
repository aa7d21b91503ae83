// Every screen, empty and full, small and large: nothing spills, and axe-core finds nothing serious.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { until, Window, xdotool } from "./driver.js";
import { faults } from "./faults.js";

const SCREENS = ["Today", "Chat", "Library", "Demand", "Orders", "Memory", "Policy"];
const SETTINGS = ["General", "Models", "Agents", "Your data", "Team"];

const app = new Window();
before(() => app.open());
after(() => app.dispose());

async function tour(state, open = {}) {
  const found = [];
  for (const screen of SCREENS) {
    await app.click(screen, "nav");
    await open[screen]?.();
    found.push(...(await faults(app, `${state}-${screen.toLowerCase()}`)));
  }
  await app.click("Demand", "nav");
  for (const view of ["Items", "Suppliers", "Events"]) {
    await app.click(view, "header");
    await open[view]?.();
    found.push(...(await faults(app, `${state}-${view.toLowerCase()}`)));
  }
  await app.click("Sales", "header");
  await app.click("Orders", "nav");
  await app.click("Replay", "header");
  await open.Replay?.();
  found.push(...(await faults(app, `${state}-replay`)));
  await app.click("Draft", "header");
  return found;
}

test("the first run and the empty screens", async () => {
  await app.sees("Welcome to Almanac");
  await app.resize(1024, 700);
  const found = await faults(app, "small-welcome");
  app.cli("--user", "ana", "planners");
  await app.run(() => dispatchEvent(new Event("focus")));
  await app.click("ana");
  found.push(...(await tour("small-empty")));
  await app.click("Settings", "nav");
  for (const part of SETTINGS) {
    await app.click(part, "header");
    found.push(...(await faults(app, `small-settings-${part.toLowerCase().replace(" ", "-")}`)));
  }
  assert.deepEqual(found, []);
});

test("the full screens, with their side panes open", async () => {
  await app.click("General", "header");
  await app.click("Load the sample");
  await app.sees("Priya", "nav");
  app.cli("doctor");
  await app.click("Chat", "nav");
  await app.ask("What should I buy for the soccer range, and what do the papers say about safety stock?");
  const open = {
    Today: () => app.sees("", "[aria-label=Concerns] li"),
    Chat: () => app.click("Open source 3"),
    Library: async () => {
      await app.type("Search papers", "intermittent demand");
      await app.click("Compare");
      await app.sees("By words no.", "[aria-label='hybrid hits']");
      await app.click("1. ", "[aria-label='vector hits']");
    },
    Demand: () => app.click("Match soccer ball").then(() => app.sees("Backtest")),
    Orders: () => app.click("Match soccer ball").then(() => app.sees("Arithmetic")),
    Items: () => app.click("Match soccer ball").then(() => app.sees("Buying")),
    Suppliers: () => app.click("Ball Works").then(() => app.sees("Lead time, days", "aside")),
    Events: () => app.click("Add an event").then(() => app.sees("First day", "aside")),
    Replay: () => app.click("Run replay").then(() => app.sees("Fill rate against stock")),
    Memory: () => app.sees("conservative stance"),
    Policy: () => app.sees("evening promotion."),
  };
  const found = await tour("small-full", open);
  await app.resize(1920, 1080);
  assert.deepEqual([...found, ...(await tour("large-full", open))], []);
});

test("the morning by keyboard alone", async () => {
  const focused = () => app.run(() => document.activeElement.ariaLabel ?? document.activeElement.innerText.trim());
  const tabTo = (name, key = "Tab") =>
    until(name, async () => (await focused()).startsWith(name) || void app.press(key));
  const write = (text) => (xdotool("type", text), app.press("Return"));

  app.press("ctrl+n");
  await until("the message field", async () => (await focused()) === "Message");
  write("What should I buy for tents?");
  await app.sees("Two-person tent", "[aria-label='Order card']");
  await tabTo("Open source 1", "shift+Tab");
  app.press("Return");
  await app.sees("Forecast:", "[aria-label=Source] mark");

  app.press("Escape", "ctrl+k");
  await app.sees("New thread", "[role=dialog]");
  write("Memory");
  await app.sees("", "[aria-label=Memories]");
  await tabTo("New memory");
  write("Use a 99% service level for tents.");
  await app.sees("99% service.", "[aria-label=Memories]");

  app.press("ctrl+4");
  await app.sees("now applies", "[aria-label=Orders]");
  app.press("ctrl+f");
  write("two-person");
  await tabTo("Order lines");
  app.press("Down");
  await app.sees("99% of the time", "[aria-label='Order line']");
  await tabTo("CSV", "shift+Tab");
  app.press("Return");
  await app.chooseFile("Export the order", `${app.folder}/order.csv`);
  await app.sees("Exported to", "[role=status]");
});
