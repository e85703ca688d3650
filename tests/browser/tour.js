// Uses every screen in turn, and calls `visit` on each once it has its results.
import { expect } from "./site.js";

export async function tour(site, file, query, visit = () => {}) {
  const { page } = site;
  const stop = async (screen, ready) => {
    await expect(page.locator(ready).first()).toBeVisible();
    await expect(page.locator(".progress, main [inert]")).toHaveCount(0);
    await visit(screen);
  };
  await stop("Start", "mark");
  await site.open(file);
  await stop("Collection", ".documents li");
  for (const [screen, ready] of [["Dates", ".entities"], ["Drift", "#ageing"], ["Evaluate", "#accuracy-over-time"], ["Label", ".chart"], ["Events", ".member"]]) {
    await site.go(screen);
    await stop(screen, ready);
    if (screen === "Evaluate") await site.button("Pin this run").click();
  }
  await site.go("Search");
  await page.getByLabel("Words and a time").fill(query);
  await stop("Search", ".hit");
  await site.go("Project");
  await site.download(site.button("Download a report"));
  await site.download(site.button("Download the project file"));
  await stop("Project", "h1");
  await page.getByRole("contentinfo").getByRole("link", { name: "How it works" }).click();
  await stop("How it works", ".lesson:last-of-type table");
}
