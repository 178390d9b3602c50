/* A saved lesson plays the run that it was made in, with nothing of the author's left on disk. */
#include "app/builder/build.h"
#include "app/builder/pack.h"
#include "app/lesson/subject.h"
#include "app/program/archive.h"
#include "app/program/cache.h"
#include "app/program/options.h"
#include "app/program/paths.h"
#include "app/program/source.h"
#include "engine/session/session.h"
#include "tests/support/named.h"
#include "tests/support/support.h"

static const char relay[] =
    "import java.io.*;\n"
    "public class Relay {\n"
    "    static int order;\n"
    "    static class Runner extends Thread {\n"
    "        final int digit;\n"
    "        Runner(int digit) { super(\"runner\"); this.digit = digit; }\n"
    "        public void run() {\n"
    "            for (int i = 0; i < 3; i++)\n"
    "                order = order * 10 + digit;\n"
    "        }\n"
    "    }\n"
    "    static class Late { static { System.out.println(\"late\"); } }\n"
    "    public static void main(String[] args) throws Exception {\n"
    "        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));\n"
    "        System.out.println(in.readLine());\n"
    "        Thread one = new Runner(1), two = new Runner(2);\n"
    "        one.start();\n"
    "        two.start();\n"
    "        one.join();\n"
    "        two.join();\n"
    "        System.out.println(order);\n"
    "        System.out.println(in.readLine() + in.readLine());\n"
    "    }\n"
    "}\n";

typedef struct {
    Program *program;
    Build *build;
    Session *session;
} Show;

static void show_clear(Show *show)
{
    g_object_unref(show->session);
    build_free(show->build);
    program_free(show->program);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Show, show_clear)

static Show start(const Jdk *jdk, const char *const *words)
{
    Show show = {.program = options_parse(words, NULL, NULL)};
    show.program->launch->jdk = g_strdup(jdk->home);
    show.build = program_build(show.program, NULL);
    g_assert_no_error(show.build->error);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    show.session = session_new(engine, show.build->launch, SESSION_CONSOLE, NULL);
    return show;
}

static GVariant *ask(const Show *show, Request *request)
{
    g_autoptr(GError) error = NULL;
    GVariant *reply = named_call(show->session, request, &error);
    g_assert_no_error(error);
    return reply;
}

static void tell(const Show *show, Request *request)
{
    g_variant_unref(ask(show, request));
}

static char *output_at_end(const Show *show)
{
    tell(show, request_go("end"));
    g_autoptr(GVariant) console = named_take(session_get_console(show->session, 0));
    g_autoptr(GVariant) chunks = record_get(console, "chunks");
    GString *output = g_string_new(NULL);
    for (gsize i = 0; i < record_list_length(chunks); i++) {
        g_autoptr(GVariant) chunk = record_list_item(chunks, i);
        if (!g_str_equal(record_string(chunk, "stream", ""), "in"))
            g_string_append(output, record_string(chunk, "text", ""));
    }
    return g_string_free(output, FALSE);
}

/* Gives the lesson's text. */
static char *save(const Show *show, const char *path, const char *omission)
{
    g_autoptr(Lesson) empty = lesson_new();
    Lesson *draft = show->build->lesson ?: empty;
    g_autoptr(UserScript) script = session_call(show->session, request_script(), NULL);
    g_assert_nonnull(script);
    lesson_set_script(draft, script);
    g_autoptr(GString) folders = g_string_new(NULL), omissions = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Lesson) lesson =
        lesson_pack(draft, show->program, show->build, (PackNotes){folders, omissions}, &error);
    g_assert_true(lesson && lesson_save(lesson, path, &error));
    g_assert_true(omission ? strstr(omissions->str, omission) != NULL : omissions->len == 0);
    return lesson_to_text(lesson);
}

static gint64 id_of(GVariant *overview, const char *key, const char *name, int skipped)
{
    g_autoptr(GVariant) list = record_get(overview, key);
    for (gsize i = 0; i < record_list_length(list); i++) {
        g_autoptr(GVariant) item = record_list_item(list, i);
        if (g_str_equal(record_string(item, "name", ""), name) && skipped-- == 0)
            return record_int(item, "id", 0);
    }
    g_assert_not_reached();
}

/* The machine refuses some, such as a step of a thread that has ended, as it would a user's. */
static void choose_threads(const Show *show, guint32 seed)
{
    g_autoptr(GVariant) overview = ask(show, request_go("Relay.java:19"));
    const gint64 ids[] = {id_of(overview, "threads", "runner", 0),
                          id_of(overview, "threads", "runner", 1)};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int turn = 0; turn < 8; turn++) {
        gint64 thread = ids[g_rand_boolean(random)];
        bool holds = g_rand_int_range(random, 0, 3) == 0;
        const char *const actions[] = {"hold-thread", "run-thread", "hold-thread"};
        for (int i = !holds; i < 2 + holds; i++) {
            GVariant *params = g_variant_new_parsed(
                "{'thread': <%x>, 'held': <%b>}", i == 1 ? thread : ids[thread == ids[0]], i == 0);
            GVariant *reply = named_call(show->session, named_action(actions[i], params), NULL);
            g_clear_pointer(&reply, g_variant_unref);
            for (int steps = g_rand_int_range(random, 0, 4); i == 1 && steps > 0; steps--)
                tell(show, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD));
        }
    }
}

static char *perform(const Show *show, guint32 seed)
{
    g_autoptr(GVariant) overview = ask(show, request_begin());
    session_send_input(show->session, " 你好 \\n\n");
    tell(show, request_go("Relay.java:16"));
    tell(show, named_action("load-class",
                            g_variant_new_parsed(
                                "{'name': <'Relay$Late'>, 'loader': <%x>, 'initialise': <true>}",
                                id_of(overview, "loaders", "app", 0))));
    choose_threads(show, seed);
    session_send_input(show->session, "last\n");
    session_send_input(show->session, NULL);
    return output_at_end(show);
}

static void test_input_and_actions(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *source = test_write(folder, "Relay.java", relay);
    g_autofree char *path = g_build_filename(folder, "relay.jvmlesson", NULL);
    g_autoptr(GHashTable) outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint32 seed = 1; seed <= (test_is_full() ? 10 : 2); seed++) {
        g_auto(Show) author = start(test_jdk(), WORDS(source));
        char *output = perform(&author, seed);
        test_assert_contains(output, " 你好 \\n\nlate\n");
        g_autofree char *text = save(&author, path, NULL);
        test_assert_contains(text, "Format=3");
        test_assert_contains(text, "Thread=runner#2");
        for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
            if (!test_is_full() && (seed == 1) != (jdk == test_jdks()))
                continue;
            g_auto(Show) student = start(*jdk, WORDS(path));
            g_autofree char *replayed = output_at_end(&student);
            test_assert_same_text(replayed, output);
        }
        g_hash_table_add(outputs, output);
    }
    g_assert_cmpuint(g_hash_table_size(outputs), >, 1);
}

#define ASKING                                                                                     \
    "[Lesson]\nFormat=2\n[Action 1]\nDo=type\nText=one\\n\n[Action 2]\nDo=type\n"                  \
    "Text=two\\n\n[File 1]\nName=A.java\nText=class A { public static void main(String"            \
    "[] a) throws Exception {\\n System.out.write(System.in.readNBytes(8));\\n System.exit(3); } " \
    "}\n"

static void test_input_when_asked_for(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(folder, "a.jvmlesson", ASKING "[End]\n");
    g_autoptr(CommandResult) run = test_run_jvmscope(test_jdk(), WORDS("run", path), NULL);
    g_assert_cmpstr(run->out, ==, "one\ntwo\n");
    g_assert_cmpint(run->status, ==, 3);

    /* Saving again keeps it, whether or not the run has come that far. */
    g_auto(Show) show = start(test_jdk(), WORDS(path));
    tell(&show, request_begin());
    g_autofree char *early = save(&show, path, NULL);
    test_assert_contains(early, "[Action 2]\nDo=type\nText=two\\n\n");
    tell(&show, request_go("end"));
    g_autofree char *late = save(&show, path, NULL);
    test_assert_same_text(late, early);
}

static void test_trace_from_the_start(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path =
        test_write(folder, "a.jvmlesson",
                   ASKING "[Action 3]\nMoment=A.java:2\nDo=load\nClass=Absent\n[End]\n");
    g_autoptr(CommandResult) run = test_run_jvmscope(test_jdk(), WORDS("trace", path), NULL);
    test_assert_contains(run->out, "\"kind\":\"loader.ask\",\"class\":\"A\"");
    test_assert_contains(run->out, "\"kind\":\"loader.ask\",\"class\":\"Absent\"");
    g_assert_cmpint(run->status, ==, 3);
}

static void test_action_out_of_reach(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(
        folder, "a.jvmlesson", ASKING "[Action 3]\nMoment=A.java:2\nDo=step\nThread=gone\n[End]\n");
    g_auto(Show) show = start(test_jdk(), WORDS(path));
    g_autoptr(GError) error = NULL;
    g_assert_null(named_call(show.session, request_begin(), &error));
    test_assert_contains(error->message, "action 3 cannot be repeated");
    tell(&show, request_begin());
}

/* Puts a class in a jar, or else in a folder. */
static char *provide(const char *folder, const char *place, const char *class)
{
    g_autofree char *text = g_strdup_printf("public class %s {}", class);
    g_autofree char *source = g_strconcat(class, ".java", NULL);
    g_autofree char *name = g_strconcat(class, ".class", NULL);
    g_autofree char *classes = test_compile_text(test_jdk(), source, text);
    g_autofree char *compiled = g_build_filename(classes, name, NULL);
    g_autoptr(GTree) files = cache_files_new();
    g_tree_insert(files, g_strdup(name), source_read_bytes(compiled, G_MAXINT, NULL));
    bool is_jar = g_str_has_suffix(place, ".jar");
    g_autoptr(GBytes) bytes =
        is_jar ? archive_pack(files, NULL) : g_bytes_ref(g_tree_lookup(files, name));
    g_autofree char *relative = g_build_filename(place, is_jar ? NULL : name, NULL);
    g_autofree char *path = test_write(folder, relative, "");
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                      (gssize)g_bytes_get_size(bytes), NULL));
    return g_build_filename(folder, place, NULL);
}

static void test_paths(void)
{
    g_autofree char *folder = test_scratch_folder(), *away = test_scratch_folder();
    g_autofree char *loose = provide(folder, "我的 classes", "Loose");
    g_autofree char *jar = provide(folder, "a b.jar", "Jarred");
    g_autofree char *extension = provide(folder, "ext/e.jar", "Extension");
    g_autofree char *boot = provide(folder, "boot.jar", "Boot");
    g_autofree char *huge = test_write(folder, "huge.jar", "");
    g_assert_cmpint(truncate(huge, SOURCE_MAX_BYTES), ==, 0);
    g_free(test_write(loose, "Stray.java", "not Java"));
    g_autofree char *source = test_write(
        folder, "src/Main.java",
        "class Main { public static void main(String[] a) throws Exception {\n"
        "  new Loose(); new Other();\n"
        "  for (String name : a) { ClassLoader l = Class.forName(name).getClassLoader();\n"
        "    System.out.println(l == null ? null : l.getName()); } } }\n");
    g_free(test_write(folder, "src/Other.java",
                      "class Other { public static void main(String[] a) {} }"));
    g_autofree char *class_path = g_strjoin(":", loose, jar, NULL);
    g_autofree char *ext_dir = g_path_get_dirname(extension);
    g_autofree char *boot_option = g_strconcat("-Xbootclasspath/a:", boot, NULL);
    g_autofree char *library_option = g_strconcat("-Djava.library.path=", huge, NULL);
    g_autofree char *path = g_build_filename(away, "a.jvmlesson", NULL);
    g_auto(Show) author =
        start(test_jdk(), WORDS("-cp", class_path, "--ext-dir", ext_dir, boot_option,
                                library_option, source, "Loose", "Jarred", "Extension", "Boot"));
    g_autofree char *text = save(&author, path, "huge.jar");
    g_assert_null(strstr(text, folder));
    test_assert_contains(text, "Format=3");
    cache_remove(folder);

    g_auto(Show) student = start(test_jdk(), WORDS(path));
    g_autofree char *output = output_at_end(&student), *again = save(&student, path, NULL);
    test_assert_same_text(output, "app\napp\nplatform\nnull\n");
    test_assert_same_text(again, text);
}

/* The window of the first release saved this file. */
static void test_format_1(void)
{
    g_autofree char *released = test_source_path("tests/app/released/format-1.jvmlesson");
    g_auto(Show) show = start(test_jdk(), WORDS(released));
    const Lesson *lesson = show.build->lesson;
    g_assert_cmpuint(lesson->stops->len, ==, 2);
    tell(&show, request_go(((LessonStop *)lesson->stops->pdata[0])->moment));
    g_autofree char *output = output_at_end(&show);
    test_assert_same_text(output, "总 计 55 yuan\n");

    /* Nothing is lost by saving it again, and it keeps its 8-byte references. */
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = g_build_filename(folder, "a.jvmlesson", NULL);
    g_autofree char *before = test_read(released, NULL), *after = save(&show, path, NULL);
    g_auto(GStrv) lines = g_strsplit(before, "\n", -1);
    for (char **line = lines; *line; line++)
        if (!g_str_has_prefix(*line, "Format=") && !g_str_has_prefix(*line, "Options="))
            test_assert_contains(after, *line);
    test_assert_contains(after, "Format=3\n");
    test_assert_contains(after, "=-XX:-UseCompressedOops -XX:CompileThreshold=10000 "
                                "-XX:CounterHalfLifeSteps=100000000 -Xmx1m "
                                "-Dunit=yuan --gc=copying --seed=5");
}

/* The first release saved this too. There its action printed "late at 3410", and its first stop
 * came after 5,373 objects; with 4-byte references both would come a third later. The few that it
 * may be off by make room for the library's objects, whose fields now fill more gaps. */
static void test_format_2(void)
{
    g_autofree char *released = test_source_path("tests/app/released/format-2.jvmlesson");
    g_auto(Show) show = start(test_jdk(), WORDS(released));
    const Lesson *lesson = show.build->lesson;
    const LessonStop *const *stops = (const LessonStop *const *)lesson->stops->pdata;
    g_assert_cmpuint(lesson->stops->len, ==, 3);
    g_assert_cmpstr(stops[0]->text.chinese, ==, "第三次收集。");
    tell(&show, request_go(stops[0]->moment));
    g_autoptr(Reading) made = subject_read(show.session, "static.Queue.made", NULL);
    g_assert_cmpint(ABS(atoi(made->text) - 5373), <, 50);

    g_autoptr(GError) error = NULL;
    g_assert_null(session_call(show.session, request_go(stops[1]->moment), &error));
    test_assert_contains(error->message, "never reaches the moment “gc.start#100”");
    g_autofree char *output = output_at_end(&show);
    g_assert_true(g_regex_match_simple("^late at 34\\d\\d\nmade 20000\n$", output, 0, 0));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/replay/input-and-actions", test_input_and_actions);
    g_test_add_func("/replay/input-when-asked-for", test_input_when_asked_for);
    g_test_add_func("/replay/trace-from-the-start", test_trace_from_the_start);
    g_test_add_func("/replay/action-out-of-reach", test_action_out_of_reach);
    g_test_add_func("/replay/paths", test_paths);
    g_test_add_func("/replay/format-1", test_format_1);
    g_test_add_func("/replay/format-2", test_format_2);
    return g_test_run();
}
