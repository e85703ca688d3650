import { expect, test } from "./site.js";

const ROWS = "1,Red wine,from the south,2001,A,x\n2,Blue sky,over the sea,2002,B,x\n3,White wine,from the hills,,A,y\n4,Grey sky,at dawn,2003,,z\n";

test("a dropped file is previewed, and the guess can be changed", async ({ site, page }) => {
  await site.drop("bills.csv", `id,title,notes,year,topic,shelf\n${ROWS}`);
  await expect(site.headline).toHaveText("4 documents in 2 classes, from 2001 to 2003.");
  await expect(page.locator(".mapping thead")).toContainText("title → text");

  await page.getByLabel("notes", { exact: true }).check();
  await expect(page.locator("main .documents li").first()).toContainText("Red wine from the south");
  await page.getByLabel("Label column").selectOption("shelf");
  await expect(site.headline).toContainText("3 classes");
  await expect(page.getByLabel("Label column").locator(":checked")).toHaveText("shelf");

  await page.getByTitle("Show: Undated documents").click();
  await expect(site.drawer.locator("li")).toHaveText([/White wine/]);
});

test("an order of dates that cannot be told is asked for", async ({ site }) => {
  await site.drop("vague.csv", "date,label,text\n01/02/2020,A,one\n03/04/2020,B,two\n");
  await expect(site.alert).toContainText("could be 1 February 2020 or 2 January 2020");
  await site.go("Drift");
  await expect(site.alert).toContainText("cannot be told");
  await site.go("Collection");
  await site.button("Month first").click();
  await expect(site.headline).toContainText("from 2 January 2020 to 4 March 2020");
});

test("a bad file is named, and the open collection stays", async ({ site }) => {
  await site.open(site.town(100));
  await site.drop("empty.csv", "");
  await expect(site.alert).toHaveText("empty.csv: the file is empty.");
  await site.drop("photo.csv", "\0\u0001\u0002".repeat(100));
  await expect(site.alert).toContainText("photo.csv: this is a binary file");
  await site.go("Evaluate");
  expect((await site.evaluation()).splits).toHaveLength(10);
});

test("one class, one moment and a tiny class each get a result or their cause", async ({ site, page }) => {
  await site.open(site.file("one-class.csv", "date,label,text\n2001,A,red wine\n2002,A,blue sky\n2002,,sea\n"));
  for (const screen of ["Drift", "Evaluate"]) {
    await site.go(screen);
    await expect(site.alert).toContainText("only one class");
  }
  await site.open(site.file("one-moment.csv", "date,label,text\n2001,A,red wine\n2001,A,white wine\n2001,B,blue sky\n"));
  await site.go("Drift");
  await expect(site.headline).toContainText("one year");
  await site.go("Evaluate");
  await expect(page.locator(".notes")).toContainText("fewer documents than folds");
  await expect(page.locator(".matrix")).toBeVisible();
  await expect(page.locator("main")).not.toContainText("NaN");
  await site.button("Forward in time").click();
  await expect(site.alert).toContainText("at least two dates");
  await expect(page.locator(".overview")).toHaveCount(0);
});

test("markup in a file stays text in the page and in charts", async ({ site, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await site.drop(`${markup}.csv`, `date,label,text\n2001,${markup},${markup}\n2002,=1+1,sky\n`);
  await expect(page.locator("main .documents")).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
  const chart = page.locator("#documents-over-time");
  expect(await site.downloadText(site.button("Download as SVG", chart))).toContain("&lt;img src=x");
  expect(await site.downloadText(site.button("Download as CSV", chart))).toContain("'=1+1");
});

test("thousands of classes are drawn a page at a time, and each can be reached", async ({ site, page }) => {
  const rows = Array.from({ length: 4000 }, (_, row) => `${2001 + (row % 5)},c${1000 + (row % 2000)},word${row}`);
  await site.open(site.file("many.csv", ["date,label,text", ...rows].join("\n")));
  const classes = page.locator("section", { has: page.getByRole("region", { name: "Classes" }) });
  await expect(classes.locator("tbody tr")).toHaveCount(25);
  await site.button("Next", classes).click();
  await expect(classes).toContainText(/26 to 50 of 2,000 classes.*c1025/);

  await site.unfold("Exclude documents");
  const menu = page.getByLabel("One class", { exact: true });
  await expect(menu.locator("option")).toHaveCount(61);
  await page.getByLabel("Narrow the list: One class").fill("2500");
  await menu.selectOption("c2500");
  await site.button("Exclude the class").click();
  await expect(page.locator(".amendments")).toContainText("“c2500”");
});
