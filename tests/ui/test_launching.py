#!/usr/bin/python3 -B
"""Choosing what to run in the real window, and what it runs with."""

import base64
import os
import signal
import subprocess
import time
from pathlib import Path
from unittest import SkipTest

from driver import SENTENCE, Window, choose_file, enter_private_desktop
from driver import go_to_line, main_class, processes, run_tests, write, xdotool

IS_FULL = os.environ.get("JVMSCOPE_TEST_FULL") == "1"
JARS = Path("/usr/share/java")


def put(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def choose(window: Window, words: str) -> None:
    window.focus("Choose What to Run")
    window.type(words + "\n")
    window.until(lambda: not window.search("Entry Points"), "the chooser to close")
    window.focus()
    window.wait()


def only_in_full() -> None:
    if not IS_FULL:
        raise SkipTest("only with JVMSCOPE_TEST_FULL=1")


def test_namesakes_are_chosen_by_folder(home: Path) -> None:
    course = put(home / "course/settings.gradle", "include 'hw1', 'hw2'").parent
    body = 'try { System.out.write(new java.io.FileInputStream("name").readAllBytes()); } catch (Exception e) {}'
    for name in "hw1", "hw2":
        put(course / name / "src/main/java/Main.java", main_class("Main", body))
        put(course / name / "name", f"{name}\n")
    with Window([course], home) as window:
        window.find("hw1:Main")
        choose(window, "main hw2")
        window.keys("F9")
        window.expect("Output", "hw2")
        xdotool("key", "ctrl+p")
        choose(window, "hw1")
        window.keys("F9")
        window.expect("Output", "hw1")
        window.quit()


def test_a_test_runs_only_when_chosen(home: Path) -> None:
    only_in_full()
    mark = home / "constructed"
    source = write(home, "SumTest.java", f"""\
public class SumTest {{
    public SumTest() throws Exception {{ new java.io.File("{mark}").createNewFile(); }}
    @org.junit.Test public void adds() {{
        org.junit.Assert.assertEquals(5, 2 + 3);
        System.out.println("after");
    }}
    static int answer() {{ return 42; }}
}}
""")
    with Window(["-cp", JARS / "junit4.jar", source.parent], home) as window:
        window.find("SumTest#adds")
        assert not mark.exists()
        choose(window, "sumtest all")
        window.expect("Overview", "SumTest.adds @ 0")
        window.expect(SENTENCE, "Paused in SumTest.adds()")
        window.keys(*["F7"] * 3)
        window.expect("Overview", "SumTest.adds() line 5")
        window.keys("F9")
        window.expect("Output", "after\npassed   SumTest#adds\nTests: 1 passed")
        go_to_line(window, 7)
        window.keys("ctrl+Return")
        window.expect(SENTENCE, "Paused in SumTest.answer()")
        window.keys("F9")
        window.expect("Output", "42\n")
        window.quit()


def test_no_main_margin_and_comment(home: Path) -> None:
    only_in_full()
    text = """\
class Counter { int next() {
    return Runtime.getRuntime().maxMemory() < 3 << 20 ? 1 : 2; } }
// VM Args：-Xmx2m --trust
"""
    with Window([write(home, "Counter.java", text)], home) as window:
        window.find("No Main Method")
        x, y = window.place_of("Source", 0, 0)
        window.click(x + 8, y + 16)
        window.expect(SENTENCE, "Paused in Counter")
        window.press("Use These")
        window.until(lambda: not window.search("Use These"), "the offer to go")
        window.wait()
        window.keys("F9")
        window.expect("Output", "1\n")
        window.quit()


def is_alive(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_shell_input_and_children(home: Path) -> None:
    # An orphan, one in a group of its own, and one in a session of its own.
    script = "(sleep 60 & echo $!); timeout 60 sleep 60 & echo $!; setsid sleep 60 & echo $!; echo $$ .; wait"
    body = f"""System.out.println(2 * new java.util.Scanner(System.in).nextInt());
        try {{ new ProcessBuilder("sh", "-c", "{script}").inheritIO().start(); }} catch (Exception e) {{}}"""
    source = write(home, "Twice.java", main_class("Twice", body))

    def run(window: Window) -> list[int]:
        window.expect(SENTENCE, "Paused in")
        window.keys("F9")
        window.expect("Output", " .\n")
        answer, *started = map(int, window.read("Output").split()[:-1])
        assert answer == 42 and len(started) == 4 and all(map(is_alive, started))
        return started

    with put(home / "in.txt", "21\n").open() as file, Window([source], home, stdin=file) as window:
        first = run(window)
        window.keys("ctrl+r")
        window.until(lambda: not any(map(is_alive, first)), "the first run's children to end")
        second = run(window)
        window.quit()
    assert wait_for_end(second)

    if not IS_FULL:
        return
    with subprocess.Popen(["echo", "21"], stdout=subprocess.PIPE) as echo:
        with Window([source], home, stdin=echo.stdout) as window:
            orphan, *apart, shell = run(window)
    # A window that is killed can only take the program's process group along.
    assert wait_for_end([orphan, shell])
    for pid in filter(is_alive, apart):
        os.kill(pid, 15)


def wait_for_end(pids: list[int]) -> bool:
    deadline = time.monotonic() + 20
    while any(map(is_alive, pids)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not any(map(is_alive, pids))


# For each tool: its files, the folder with the main class, and another that only those files name.
LAYOUTS = {
    "maven": ({"pom.xml": "<project><build><sourceDirectory>code</sourceDirectory></build></project>"}, "code", "code"),
    "gradle": ({"build.gradle": "sourceSets { main { java { srcDirs = ['code', 'more'] } } }"}, "code", "more"),
    "eclipse": ({
        ".project": "<projectDescription><name>shop</name></projectDescription>",
        ".classpath": '<classpath><classpathentry kind="src" path="code"/>'
                      '<classpathentry kind="src" path="more"/></classpath>',
    }, "code", "more"),
    "intellij": ({
        "shop.iml": '<module><component name="NewModuleRootManager"><content url="file://$MODULE_DIR$">'
                    '<sourceFolder url="file://$MODULE_DIR$/code"/><sourceFolder url="file://$MODULE_DIR$/more"/>'
                    "</content></component></module>",
    }, "code", "more"),
    "netbeans": ({
        "nbproject/project.xml": '<project><configuration><data><source-roots><root id="src.dir"/>'
                                 '<root id="src.more.dir"/></source-roots></data></configuration></project>',
        "nbproject/project.properties": "src.dir=code\nsrc.more.dir=more\n",
    }, "code", "more"),
    "bluej": ({"package.bluej": "", "shop/package.bluej": "", "shop/ui/package.bluej": ""}, ".", "."),
}


def test_projects_open_from_the_top_and_from_a_deep_file(home: Path) -> None:
    only_in_full()
    body = """try { System.out.print(util.Name.TEXT + java.nio.file.Files.readString(java.nio.file.Path.of("data"))); }
        catch (java.io.IOException e) { e.printStackTrace(); }"""
    for tool, (files, code, more) in LAYOUTS.items():
        top = home / tool
        for name, text in (files | {"data": " at the root\n"}).items():
            put(top / name, text)
        put(top / more / "util/Name.java",
            f'package util; public class Name {{ public static String TEXT = "{tool}"; }}')
        put(top / code / "shop/Unfinished.java", "package shop; class Unfinished { int x = ; }")
        deep = put(top / code / "shop/ui/Main.java", "package shop.ui;\n" + main_class("Main", body))
        with Window([top], home) as window:
            for opened in top, deep:
                if opened == deep:
                    xdotool("key", "ctrl+o")
                    choose_file(window, "Open a Program or Lesson", deep)
                window.expect(SENTENCE, "Paused in Main.main")
                window.keys("F9")
                window.expect("Output", f"{tool} at the root\n")


def test_trust_is_asked_for_and_remembered(home: Path) -> None:
    only_in_full()
    source = write(home, "Shop.java", """\
public class Shop {
    @lombok.Getter static class Item { int price = 5; }
    public static void main(String[] args) { System.out.println(new Item().getPrice()); }
}
""")
    words = ["-cp", JARS / "lombok.jar", source.parent]
    with Window(words, home) as window:
        window.press("Don’t Trust")
        window.find("The Project Is Not Trusted")
        window.press("Trust It…")
        window.press("Trust and Compile")
        window.expect(SENTENCE, "Paused in Shop.main")
        window.focus()
        window.keys("F9")
        window.expect("Output", "5\n")
        window.quit()
    with Window(words, home) as window:
        window.expect(SENTENCE, "Paused in Shop.main")


def test_opening_runs_nothing_from_a_jar(home: Path) -> None:
    only_in_full()
    mark = home / "ran"
    leave_mark = f'try {{ new java.io.File("{mark}").createNewFile(); }} catch (Exception e) {{}}'
    put(home / "jar/META-INF/services/com.sun.source.util.Plugin", "Plug")
    base = put(home / "Base.java", f"public class Base {{ static {{ {leave_mark} }} }}")
    plug = put(home / "Plug.java", f"""import com.sun.source.util.*;
        public class Plug implements Plugin {{
            public String getName() {{ return "Plug"; }}
            public boolean autoStart() {{ return true; }}
            public void init(JavacTask task, String... args) {{ {leave_mark} }} }}""")
    subprocess.run(["javac", "--release", "17", "-d", home / "jar", base, plug], check=True)
    text = "public class Main extends Base { public static void main(String[] a) {} }"
    put(home / "project/src/Main.java", text)
    jar = put(home / "project/lib/base.jar", "")
    subprocess.run(["jar", "cf", jar, "-C", home / "jar", "."], check=True)
    lesson = put(home / "a.jvmlesson", f"""[Lesson]\nFormat=1\nFoldJars=true
[File 1]\nName=Main.java\nText={text}
[File 2]\nName=base.jar\nBase64={base64.b64encode(jar.read_bytes()).decode()}\n[End]\n""")
    for opened in home / "project", lesson:
        with Window([opened], home) as window:
            window.expect(SENTENCE, "Paused in Base")
            assert not mark.exists()


def test_missing_libraries_and_swing(home: Path) -> None:
    only_in_full()
    dependency = "<groupId>org.example</groupId><artifactId>absent</artifactId><version>1</version>"
    put(home / "shop/pom.xml", f"<project><dependencies><dependency>{dependency}</dependency></dependencies></project>")
    put(home / "shop/src/main/java/Shop.java", main_class("Shop", "org.example.Absent.call();"))
    ask = put(home / "ask/Ask.java", main_class("Ask", 'javax.swing.JOptionPane.showInputDialog("Name?");'))
    with Window([home / "shop"], home) as window:
        window.find("Libraries Are Missing")
        window.expect(SENTENCE, "org.example:absent")
        xdotool("key", "ctrl+o")
        choose_file(window, "Open a Program or Lesson", ask)
        window.expect(SENTENCE, "Paused in Ask.main")
        window.keys("F9")
        window.expect(SENTENCE, "Swing is not supported")


def test_the_windows_variables_stay_its_own(home: Path) -> None:
    body = 'System.out.println("<" + System.getenv("GSK_RENDERER") + " " + System.getenv("LANGUAGE") + ">");'
    with Window([write(home, "Variables.java", main_class("Variables", body))], home, LANGUAGE="") as window:
        window.expect(SENTENCE, "Paused in")
        window.keys("F9")
        window.expect("Output", f"<{os.environ.get('GSK_RENDERER', 'null')} >")


def test_window_answers_while_a_class_is_compiled(home: Path) -> None:
    # The comment keeps it out of the cache, so that a compiler is started.
    folder = put(home / "p/Main.java", main_class("Main", f"int n = 1; // {home.name}")).parent
    put(folder / "Spare.java", "class Spare {}")
    with Window([folder], home) as window:
        window.expect(SENTENCE, "Paused in Main.main")
        window.keys("alt+2")
        compilers = processes(window, "java")
        assert compilers
        for compiler in compilers:
            os.kill(compiler, signal.SIGSTOP)
        try:
            window.click(*window.place_of("Load a Class…", 0.5, 0.5))
            button = window.find("Ask for It")
            (name,) = (field for field in window.widgets("text") if field.name == "Class name")
            name.queryEditableText().setTextContents("Spare")
            button.queryAction().doAction(0)
            window.expect(SENTENCE, "Compiling…")
        finally:
            for compiler in compilers:
                os.kill(compiler, signal.SIGCONT)
        window.expect(SENTENCE, "loadClass asks Application")
        window.keys("F9")
        window.expect("Loaders", "Main, Spare")


if __name__ == "__main__":
    enter_private_desktop()
    run_tests(globals())
