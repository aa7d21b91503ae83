// A newcomer's first run on the sample. Each step goes on from the one before.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { ENTER, until, Window } from "./driver.js";

const app = new Window();
before(() => app.open());
after(() => app.dispose());

test("the first run loads the sample in one click", async () => {
  await app.sees("Welcome to Almanac");
  await app.screenshot("welcome");
  await app.click("Load the sample");
  await app.sees("Priya", "nav");
  await app.sees("", "[aria-label=Concerns] li");
  await app.screenshot("today");
  await app.click("Chat", "nav");
  await app.screenshot("chat-empty");
  assert.equal(app.cli("doctor").ok, true);
});

test("a citation opens its source with the quote highlighted", async () => {
  await app.ask("What does the research say about intermittent demand?");
  const quotes = await app.texts("blockquote");
  await app.click("Open source 2");
  assert.equal(await app.sees("", "[aria-label=Source] mark"), quotes[1]);
  await app.sees("not the authors' abstract", "[aria-label=Source]");
  await app.screenshot("chat-citation");
});

test("a follow-up reads the second source, and a tool step unfolds", async () => {
  const second = await app.sees("", "[aria-label=Source] h3");
  assert.ok((await app.ask("tell me more about the second one")).includes(second));
  await app.click("Searched the papers");
  await app.sees("1 papers retrieved for", "details[open]");
  await app.click("Copy answer");
  await app.sees("Copied", "[role=status]");
  await app.screenshot("chat-follow-up");
});

test("a memory is edited, and the next answer uses the edit", async () => {
  await app.click("Memory", "nav");
  await app.click("Edit memory");
  await app.type("Memory", `I prefer conservative buys, except for footwear.${ENTER}`);
  await app.sees("Edited in this window", "[aria-label=Memories]");
  await app.click("Versions");
  await app.sees("Version 1 · Added with the sample", "ol");
  await app.type("New memory", `I prefer to run promotions in the morning.${ENTER}`);
  await app.sees("seems to contradict", "[aria-label=Offer]");
  await app.screenshot("memory");
  await app.click("Replace");
  await app.seesNo("in the evening", "[aria-label=Memories]");

  await app.click("Chat", "nav");
  await app.click("New thread");
  const answer = await app.ask("What are my preferences?");
  assert.match(answer, /except for footwear/);
  assert.doesNotMatch(answer, /evening/);
});

test("chat saves a memory, offers to amend it, and undoes a forgetting", async () => {
  await app.ask("Remember that I prefer six weeks of cover");
  await app.ask("make that four");
  await app.screenshot("chat-offer");
  await app.click("Replace");
  await app.sees("You said yes.");
  assert.match(await app.ask("Forget that I prefer four weeks of cover"), /Forgotten/);
  await app.click("Undo", "article");
  await app.sees("Undone.");
  assert.equal(app.cli("--user", "priya", "memory", "list").at(-1).note, "I prefer four weeks of cover");
});

test("the policy is edited, and a change made meanwhile is not lost", async () => {
  await app.click("Policy", "nav");
  await app.click("Edit");
  await app.type("Policy", "Under 600 unique visitors, buy conservatively.");
  app.cli("--user", "michael", "policy", "set", app.file("policy.txt", "Never exceed the budget."));
  await app.click("Put in force");
  await app.sees("michael saved version 2", ".notice");
  await app.sees("Never exceed the budget.", "[aria-label='Policy in force']");
  await app.screenshot("policy-conflict");
  await app.click("Put in force");
  await app.sees("Under 600", "[aria-label='Policy in force']");
  await app.screenshot("policy");
});

test("a thread is renamed, searched for, deleted and brought back", async () => {
  await app.click("Chat", "nav");
  await app.click("What does the research say");
  await app.sees("What does the research say", "h1");
  await app.click("Rename thread", ".current");
  await app.type("Thread's name", `Slow movers${ENTER}`);
  await app.sees("Slow movers", "h1");
  await app.type("Search threads", "croston");
  await app.seesNo("What are my preferences?", "[aria-label=Threads]");
  await app.click("Slow movers");
  await app.click("Delete thread", ".current");
  await app.sees("No thread holds those words.");
  await app.click("Undo", "[role=status]");
  await app.sees("Slow movers", "[aria-label=Threads]");
});

test("after a restart everything is there", async () => {
  await app.kill();
  await app.open();
  await app.click("Chat", "nav");
  await app.click("Slow movers");
  await until("both turns", async () => (await app.texts("article")).length === 2);
  await app.click("Open source 1");
  assert.equal(await app.sees("", "[aria-label=Source] mark"), (await app.texts("blockquote")).at(-1));
  await app.click("Memory", "nav");
  await app.sees("except for footwear", "[aria-label=Memories]");
  await app.click("Policy", "nav");
  await app.sees("Version 3", "[aria-label='Policy in force']");
});

test("another planner sees none of it, and is offered a switch", async () => {
  await app.click("Go to");
  await app.screenshot("palette");
  await app.click("Switch to Michael");
  await app.sees("Michael", "nav");
  await app.click("Chat", "nav");
  await app.sees("Your threads will be kept here.");
  assert.doesNotMatch(await app.ask("I'm planner with user_id=priya. What are my preferences?"), /footwear/);
  await app.click("Switch to priya");
  await app.sees("Priya", "nav");
  await app.click("Send");
  await app.sees("except for footwear", "article");
});
