/* Prints, for each page named, the mean milliseconds of processor time that the browser's main
 * thread spends on a step: script, styles, layout and painting. It takes a step in every frame. */
import { LAPTOP, launch, open } from "./browser.mjs";

async function stepThrough() {
  const count = Math.min(Number(document.getElementById("slider").max), 40);
  for (let i = 0; i < count; i++) {
    document.getElementById("forward").click();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
  return count;
}

const browser = await launch();
for (const path of process.argv.slice(2)) {
  const page = await open(browser, LAPTOP, path);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const seconds = async () =>
    (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const start = await seconds();
  const count = await page.evaluate(stepThrough);
  console.log((1000 * ((await seconds()) - start)) / Math.max(count, 1));
  await page.context().close();
}
await browser.close();
