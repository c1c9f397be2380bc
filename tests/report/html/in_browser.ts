/** The report in headless Chromium: `deno task test:browser`. */
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions } from "playwright-core";
import { launchChromium } from "../../../scripts/chromium.ts";
import { HOSTILE, pageOf, sampleProject } from "./sample.ts";

/** Run in the page: the lowest WCAG contrast between any text and the colour behind it. */
const LOWEST_CONTRAST = `(() => {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/[\\d.]+/g).map((part) => part / 255)
      .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const written = [...document.querySelectorAll("body *")]
    .filter((element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim()));
  return Math.min(...written.map((element) => {
    const [ink, paper] = [luminance(getComputedStyle(element).color), luminance(behind(element))];
    return Math.max(ink / paper, paper / ink);
  }));
})()`;
const OPEN_ALL = `document.querySelectorAll("details").forEach((each) => each.open = true)`;

Deno.test({ name: "the report in a browser", sanitizeOps: false, sanitizeResources: false }, async (test) => {
  using box = sampleProject();
  const url = pathToFileURL(box.write("report.html", await pageOf(box, ["logs"]))).href;
  await using browser = await launchChromium();

  async function open(options: BrowserContextOptions = {}) {
    const page = await browser.newPage(options);
    const noise: string[] = [];
    page.on("request", (request) => request.url() === url || noise.push(request.url()));
    page.on("console", (message) => noise.push(message.text()));
    await page.goto(url);
    return { page, noise };
  }

  await test.step("it asks for nothing, and log text stays text even without its security policy", async () => {
    const { page, noise } = await open({ bypassCSP: true });
    assert.deepEqual([noise, await page.title(), await page.locator("img, script").count()], [
      [],
      "muster report",
      0,
    ]);
    assert.ok((await page.locator(".board tbody th").allTextContents()).includes(HOSTILE));
  });

  await test.step("an interval's bar starts at its score", async () => {
    const row = (await open()).page.locator(".board tbody tr").first();
    const [track, bar] = [
      await row.locator(".interval").boundingBox(),
      await row.locator(".span").boundingBox(),
    ];
    assert.ok(
      Math.abs((bar!.x - track!.x) / track!.width - Number(await row.locator(".score").textContent())) < 0.01,
    );
  });

  await test.step("light and dark differ, and all text has a contrast of 4.5 in both", async () => {
    const backgrounds = new Set();
    for (const colorScheme of ["light", "dark"] as const) {
      const { page } = await open({ colorScheme });
      backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
      const contrast = Number(await page.evaluate(LOWEST_CONTRAST));
      assert.ok(contrast >= 4.5, `${colorScheme}: ${contrast}`);
    }
    assert.equal(backgrounds.size, 2);
  });

  await test.step("a phone never scrolls sideways", async () => {
    const { page } = await open({ viewport: { width: 320, height: 640 } });
    await page.evaluate(OPEN_ALL);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
  });

  await test.step("the keyboard reaches a session and opens its evidence", async () => {
    const { page } = await open();
    const quote = page.locator(".session blockquote").first();
    assert.equal(await quote.isVisible(), false);
    for (let presses = 0; await page.locator(".session summary:focus").count() === 0; presses++) {
      assert.ok(presses < 20, "no session took the focus");
      await page.keyboard.press("Tab");
    }
    assert.notEqual(await page.evaluate("getComputedStyle(document.activeElement).outlineStyle"), "none");
    await page.keyboard.press("Enter");
    assert.equal(await quote.isVisible(), true);
  });
});
