/* Exported pages, as a student uses them on a laptop and on a phone. `jvmscope state` is the oracle
 * for what they hold. With JVMSCOPE_TEST_FULL=1, every step of every bundled lesson is shown. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { LAPTOP, PHONE, launch, open, visit } from "./browser.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const JVMSCOPE = join(process.env.JVMSCOPE_BUILD ?? join(ROOT, "build"), "app/jvmscope");
const WORK = mkdtempSync(join(tmpdir(), "张三 (private)"));
const MARKUP = "</title></script><img src=x onerror=alert(1)>{{script}}&amp;";

const SOURCE = `public class Sum {
    public static void main(String[] args) {
        int total = 6;
        total = total * 7; // ${MARKUP}
        String text = "${MARKUP}";
        System.out.println(text);
        for (int i = 0; i < 5000; i++)
            total += i;
        System.out.println(total);
    }
}
`;

const LESSON = `[Lesson]
Format=3
Title=${MARKUP}
Title[zh_CN]=求和
Summary=${MARKUP}
Files=Sum.java

[Stop 1]
Moment=class.define[Sum]
Page=loaders
Text=Loaded ${MARKUP}
Text[zh_CN]=已加载

[Stop 2]
Moment=Sum.java:4
Page=overview
Text=Before
Predict=local.total

[Stop 3]
Moment=Sum.java:7
Page=overview
Text=After

[Stop 4]
Moment=Sum.java:9
Page=objects
Text=Last

[End]
`;

function write(name, text) {
  mkdirSync(dirname(join(WORK, name)), { recursive: true });
  writeFileSync(join(WORK, name), text);
}

function jvmscope(words, input = "") {
  const env = { ...process.env, LANGUAGE: "en", G_DEBUG: "fatal-warnings" };
  return spawnSync(JVMSCOPE, words, { cwd: WORK, env, input, encoding: "utf8" });
}

function exported(name, words, input) {
  const { status, stderr } = jvmscope(["export", "-o", name, ...words], input);
  assert.deepEqual([status, stderr], [0, ""]);
  return join(WORK, name);
}

function recordingIn(path) {
  const [, data] = readFileSync(path, "utf8").match(/octet-stream">([^<]*)</);
  return gunzipSync(Buffer.from(data, "base64")).toString();
}

let browser, lesson;

before(async () => {
  write("course/week 1/Sum.java", SOURCE);
  write("course/week 1/lesson.jvmlesson", LESSON);
  lesson = join(exported("site", ["course"]), "week 1.html");
  browser = await launch();
});

after(async () => {
  await browser?.close();
  rmSync(WORK, { recursive: true });
});

async function using(device, path, hash, use) {
  const page = await open(browser, device, path, hash);
  await use(page);
  assert.deepEqual(page.faults, []);
  await page.context().close();
}

const stepNumberOf = (position) => Number(position.split(", event")[0].replace(/\D/g, ""));
const linkOf = (page) => page.getAttribute("#position", "href");

/* Runs in the page. Shows every step forwards and backwards, and lists what is wrong. */
function checkEveryStep() {
  const slider = document.getElementById("slider");
  const faults = [];
  const show = (index) => {
    slider.value = index;
    slider.dispatchEvent(new Event("input"));
    const shapes = [...document.querySelectorAll(".scene *")];
    return shapes.map((node) => [node.parentNode.tagName, node.children.length || node.textContent,
      ...[...node.attributes].map(({ name, value }) => name + value).sort()].join()).join("\n");
  };
  const forwards = Array.from({ length: Number(slider.max) + 1 }, (_, index) => show(index));
  for (let index = forwards.length - 1; index >= 0; index--) {
    if (show(index) !== forwards[index]) faults.push(`step ${index} depends on the way to it`);
    if (!document.querySelector("#picture text")) faults.push(`step ${index} has no picture`);
    if (!document.getElementById("sentence").textContent) faults.push(`step ${index} has no sentence`);
    if (document.documentElement.scrollWidth > screen.width) faults.push(`step ${index} is too wide`);
  }
  return faults;
}

test("buttons, keys and the slider go both ways, and each step has a link", () =>
  using(LAPTOP, lesson, "#stop-2", async (page) => {
    assert.match(await page.textContent(".caption.shown"), /2 \/ 4.*Before/);
    assert.match(await page.textContent("#source .next"), /total = total \* 7/);
    await page.click("#forward");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    assert.match(await page.textContent("#sentence"), /imul.*42/);
    assert.match(await page.textContent("#picture"), /42/);
    await page.waitForFunction(() => document.getAnimations().length === 0);
    const ran = await page.locator("#listing text", { hasText: "just ran" }).boundingBox();
    const pane = await page.locator("#listing-pane").boundingBox();
    assert.ok(ran.y > pane.y && ran.y + ran.height < pane.y + pane.height);
    const link = await linkOf(page);
    await page.waitForFunction((hash) => location.hash === hash, link);
    await page.keyboard.press("PageDown");
    assert.equal(await page.textContent("#console"), `${MARKUP}\n`);
    await page.click("#previous-stop");
    assert.equal(await linkOf(page), "#stop-2");
    assert.equal(await page.textContent("#console"), "");
    await page.locator("#slider").fill(await page.getAttribute("#slider", "max"));
    assert.equal(await linkOf(page), "#stop-4");
    await visit(page, lesson, link);
    await page.reload();
    assert.match(await page.locator("#sentence:not(:empty)").textContent(), /imul.*42/);
    await page.click("#back");
    assert.match(await page.textContent("#sentence"), /bipush/);
    assert.deepEqual(await page.evaluate(checkEveryStep), []);
  }));

test("values fly, shapes have tooltips, and playing halts at a stop", () =>
  using(LAPTOP, lesson, "#stop-2", async (page) => {
    const sixes = await page.evaluate(async () => {
      const count = () => [...document.querySelectorAll("#picture text")].filter((text) => text.textContent === "6").length;
      document.getElementById("forward").click();
      const flying = count();
      await new Promise((resolve) => setTimeout(resolve, 500));
      await new Promise(requestAnimationFrame);
      return [flying, count()];
    });
    assert.equal(sixes[0], sixes[1] + 1);
    await page.locator("#listing text", { hasText: "imul" }).hover();
    assert.match(await page.textContent("#tooltip"), /imul.*\n68\n/);
    await page.click("#next-stop");
    await page.click("#back");
    await page.click("#back");
    await page.click("#play");
    await page.waitForSelector("#position[href='#stop-3']");
    assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
  }));

test("a question is checked by the machine's value", () =>
  using(LAPTOP, lesson, "#stop-2", async (page) => {
    for (const [answer, verdict] of [["41", "wrong"], [" ４２", "right"]]) {
      await page.fill(".shown input", answer);
      await page.keyboard.press("Enter");
      assert.equal(await linkOf(page), "#stop-3");
      assert.match(await page.textContent(`.shown .verdict.${verdict}`), /42/);
      await page.click("#previous-stop");
    }
  }));

test("a phone swipes, and follows its reader's language and theme", () =>
  using({ ...PHONE, locale: "zh-CN", colorScheme: "dark" }, lesson, "", async (page) => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(await page.title(), "求和");
    assert.match(await page.textContent("#picture"), /类加载器/);
    assert.equal(await background(), "rgb(30, 30, 30)");

    const finger = await page.context().newCDPSession(page);
    const { y } = await page.locator("#picture").boundingBox();
    const swipe = async (places) => {
      for (const [i, x] of places.entries())
        await finger.send("Input.dispatchTouchEvent", { type: i ? "touchMove" : "touchStart", touchPoints: [{ x, y: y + 20 }] });
      await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe([300, 200, 100]);
    await page.waitForSelector("#position[href^='#step-']");
    await swipe([100, 200, 300]);
    await page.waitForSelector("#position[href='#stop-1']");

    await page.selectOption("#language", "en");
    await page.click("#theme");
    assert.match(await page.textContent("#picture"), /Who loads Sum/);
    assert.equal(await background(), "rgb(255, 255, 255)");
    assert.deepEqual(await page.evaluate(checkEveryStep), []);
  }));

test("text keeps its width in any font", () =>
  using(LAPTOP, lesson, "#stop-3", async (page) => {
    const misfits = await page.evaluate(() => {
      document.documentElement.style.setProperty("--prose", "DejaVu Sans Mono");
      document.documentElement.style.setProperty("--code", "serif");
      return [...document.querySelectorAll(".scene text")]
        .filter((text) => Math.abs(text.getBBox().width - Number(text.getAttribute("textLength"))) > 3)
        .map((text) => text.textContent);
    });
    assert.deepEqual(misfits, []);
  }));

test("a site has an index, and its author's text stays text", () =>
  using(LAPTOP, join(WORK, "site/index.html"), "", async (page) => {
    assert.equal(await page.innerText("#lessons h3"), MARKUP);
    assert.equal(await page.locator("img").count(), 0);
    await page.click("#lessons a");
    await page.waitForSelector("#player:not([hidden])");
    assert.equal(await page.title(), MARKUP);
    assert.ok((await page.innerText(".shown")).includes(MARKUP));
    await page.keyboard.press("End");
    assert.ok((await page.innerText("#source")).includes(MARKUP));
    assert.equal(await page.locator("img").count(), 0);
    assert.match(await page.getAttribute("meta[http-equiv]", "content"), /^default-src 'none';/);
    await page.click("#index");
    await page.waitForSelector("#lessons");
  }));

function assertNamesNoFolder(path) {
  const text = readFileSync(path, "utf8") + recordingIn(path);
  for (const folder of [`${homedir()}/`, ROOT, "(private)", "/usr/lib/jvm"])
    assert.ok(!text.includes(folder), `${path} names ${folder}`);
}

test("a page names none of its author's folders", () => assertNamesNoFolder(lesson));

test("a long way keeps both of its ends, and says what it skips", () => {
  const { steps, editions } = JSON.parse(recordingIn(lesson));
  const words = editions[0].steps.slice(steps.findIndex(({ link }) => link === "stop-3"));
  const numbers = words.map(({ position }) => stepNumberOf(position));
  const { stdout } = jvmscope(["state", "--at", "Sum.java:7,Sum.java:9", "course/week 1/lesson.jvmlesson"]);
  assert.deepEqual([numbers[0], numbers.at(-1)], stdout.trim().split("\n").map((line) => JSON.parse(line).step));
  assert.equal(words.filter(({ gap }) => gap).length, 1);
  for (let i = 1; i < words.length; i++) {
    const isNext = numbers[i] === numbers[i - 1] + (words[i].position.includes("event") ? 0 : 1);
    assert.equal(words[i].gap, isNext ? undefined : `The recording skips from ${words[i - 1].position} to ${words[i].position}.`);
  }
});

test("a stretch of any program, with what was typed and how it ended", async () => {
  write("Echo.java", `public class Echo {
    public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println("\\033[31mtwice\\033[0m " + 2 * n);
        System.exit(3);
    }
}`);
  const path = exported("echo.html", ["--from", "Echo.java:4", "--page", "objects", "Echo.java"], "21\n");
  assertNamesNoFolder(path);
  await using(LAPTOP, path, "", async (page) => {
    assert.match(await page.textContent("#source .next"), /twice/);
    assert.ok(await page.isHidden("#captions"));
    await page.keyboard.press("End");
    assert.match(await page.textContent("#console"), /twice 42\n$/);
    assert.match(await page.textContent("#sentence"), /exit status 3/);
  });
});

test("a page ends at its last moment, though the program then waits for ever", () => {
  write("Stuck.java", `public class Stuck {
    public static void main(String[] args) throws InterruptedException {
        Thread.currentThread().join();
    }
}`);
  const path = exported("stuck.html", ["--from", "Stuck.java:3", "--to", "thread.idle", "Stuck.java"]);
  const { position } = JSON.parse(recordingIn(path)).editions[0].steps.at(-1);
  const { stdout } = jvmscope(["state", "--at", "thread.idle", "Stuck.java"]);
  assert.equal(stepNumberOf(position), JSON.parse(stdout).step);
});

test("an area that holds more than it shows can be scrolled", () => {
  write("Deep.java", `public class Deep {
    static int down(int n) { return n == 0
        ? 0 : down(n - 1); }
    public static void main(String[] args) { down(8); }
}`);
  const words = ["--from", "Deep.down@0#9", "--to", "Deep.down@1#9", "--page", "threads", "Deep.java"];
  return using(LAPTOP, exported("deep.html", words), "", async (page) => {
    const innermost = page.locator("#picture svg text", { hasText: "Deep.down" }).first();
    const start = await innermost.boundingBox();
    await page.mouse.move(start.x + 5, start.y + 5);
    await page.mouse.wheel(0, 50);
    await page.waitForFunction(([text, y]) => text.getBoundingClientRect().y < y - 45, [await innermost.elementHandle(), start.y]);
  });
});

test("a wrong request is refused, and leaves an old page alone", () => {
  write("old.html", "kept");
  for (const [words, status, message] of [
    [["--from", "Sum.java:9", "--to", "Sum.java:4"], 2, /comes before/],
    [["--to", "Sum.java:99"], 1, /never reaches/],
    [["--steps", "0"], 2, /--steps/],
    [["--at", "end"], 2, /--from and --to/],
  ]) {
    const result = jvmscope(["export", "-o", "old.html", ...words, "course/week 1/lesson.jvmlesson"]);
    assert.equal(result.status, status);
    assert.match(result.stderr, message);
    assert.equal(readFileSync(join(WORK, "old.html"), "utf8"), "kept");
  }
});

test("every bundled lesson", { skip: !process.env.JVMSCOPE_TEST_FULL }, async () => {
  const site = exported("bundled", [join(ROOT, "examples")]);
  for (const name of readdirSync(site).filter((name) => name !== "index.html")) {
    assertNamesNoFolder(join(site, name));
    for (const device of [LAPTOP, { ...PHONE, locale: "zh-CN" }])
      await using(device, join(site, name), "", async (page) =>
        assert.deepEqual(await page.evaluate(checkEveryStep), [], name));
  }
});
