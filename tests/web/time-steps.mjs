/* Prints, for each page named, the median milliseconds that a step keeps the browser's main thread
 * busy: the script, styles, layout and painting of its first frame. */
import { LAPTOP, launch, open } from "./browser.mjs";

async function timeSteps() {
  const times = [];
  for (let left = Math.min(Number(document.getElementById("slider").max), 40); left > 0; left--) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    document.getElementById("forward").click();
    await new Promise((resolve) => setTimeout(resolve)); /* a task runs only after the frame */
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1] ?? 0;
}

const browser = await launch();
for (const path of process.argv.slice(2)) {
  const page = await open(browser, LAPTOP, path);
  console.log(await page.evaluate(timeSteps));
  await page.context().close();
}
await browser.close();
