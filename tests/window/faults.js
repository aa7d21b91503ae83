// Nothing may spill, and axe-core may find nothing serious.

import axe from "axe-core";

/** What is wrong with the screen, in either theme. */
export async function faults(app, name) {
  await app.screenshot(name);
  if (!(await app.run(() => "axe" in window))) await app.run(`function () { ${axe.source} }`);
  const found = await app.run(async () => {
    const found = document.documentElement.scrollWidth > innerWidth ? ["the page spills sideways"] : [];
    for (const theme of ["dark", "light"]) {
      document.documentElement.dataset.theme = theme;
      for (const { id, impact, nodes } of (await window.axe.run({ resultTypes: ["violations"] })).violations) {
        if (impact === "serious" || impact === "critical")
          found.push(`${theme}, ${id}: ${nodes[0].html.slice(0, 140)}`);
      }
    }
    return found;
  });
  return found.map((fault) => `${name}: ${fault}`);
}
