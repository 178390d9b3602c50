/* The JDK's own tools, on a run and on a session, beside what they say of `java`. Each start of a
 * tool is a JVM, so what needs no tool speaks the attach protocol directly. */
#include "engine/protocol/tools/endpoint.h"
#include "tests/support/collectors.h"
#include "tests/support/debuggee.h"

#include <gio/gunixsocketaddress.h>
#include <pwd.h>
#include <sys/stat.h>

#define PROGRAMS "tests/engine/attach/programs"
#define HEAP "-Xms64m", "-Xmx64m", "-Xmn30m", "-XX:+UseSerialGC"

#define WAIT_UNTIL(condition) \
    while (!(condition))      \
    g_usleep(2 * G_TIME_SPAN_MILLISECOND)

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static char *counters_path(int pid)
{
    return g_strdup_printf("/tmp/hsperfdata_%s/%d", getpwuid(geteuid())->pw_name, pid);
}

static bool has_counters(int pid)
{
    g_autofree char *path = counters_path(pid);
    struct stat file;
    return stat(path, &file) == 0 && file.st_size > 0;
}

static bool has_left_files(int pid)
{
    g_autofree char *counters = counters_path(pid), *socket = endpoint_socket_path(pid);
    return exists(counters) || exists(socket);
}

/* Programs */

typedef struct {
    const Jdk *jdk;
    GSubprocess *process;
    GDataInputStream *output;
    int pid;
    char *folder;
} Target;

/* What it prints up to and with the first line that starts so, or to the end. */
static char *read_through(Target *target, const char *start)
{
    GString *text = g_string_new(NULL);
    for (bool is_last = false; !is_last;) {
        g_autofree char *line = g_data_input_stream_read_line(target->output, NULL, NULL, NULL);
        is_last = !line || g_str_has_prefix(line, start);
        g_string_append_printf(text, "%s\n", line ? line : "");
    }
    return g_string_free(text, FALSE);
}

static Target *start(const Jdk *jdk, bool is_ours, const char *const *words)
{
    g_autofree char *classes = test_compile(test_jdk(), PROGRAMS, NULL);
    g_autofree char *program =
        is_ours ? test_build_path("app/jvmscope") : g_build_filename(jdk->home, "bin/java", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    if (is_ours)
        g_strv_builder_add_many(builder, "run", "--jdk", jdk->home, NULL);
    else /* compiled code may leave out locks and objects */
        g_strv_builder_add(builder, "-Xint");
    g_strv_builder_add_many(builder, "-cp", classes, NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    Target *target = g_new(Target, 1);
    *target = (Target){jdk, .folder = test_scratch_folder()};
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_set_cwd(launcher, target->folder);
    target->process = g_subprocess_launcher_spawnv(launcher, (const char *const *)command, NULL);
    target->pid = atoi(g_subprocess_get_identifier(target->process));
    target->output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(target->process));
    g_autofree char *first = read_through(target, "ready");
    g_assert_cmpstr(first, ==, "ready\n");
    return target;
}

static Target *start_ours(const Jdk *jdk, const char *const *words)
{
    Target *target = start(jdk, true, words);
    WAIT_UNTIL(has_counters(target->pid));
    return target;
}

/* Lets it go on to its end, and gives the rest of its output. */
static char *finish(Target *target)
{
    g_output_stream_close(g_subprocess_get_stdin_pipe(target->process), NULL, NULL);
    char *rest = read_through(target, "the end");
    g_subprocess_wait(target->process, NULL, NULL);
    return rest;
}

static void target_free(Target *target)
{
    g_free(finish(target));
    g_object_unref(target->output);
    g_object_unref(target->process);
    g_free(target->folder);
    g_free(target);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)

/* Tools */

/* `line` is a command with PID in it. Gives all that it printed. */
static char *run_tool(const Jdk *jdk, int pid, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autofree char *tool = g_build_filename(jdk->home, "bin", words[0], NULL);
    g_autofree char *number = g_strdup_printf("%d", pid);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, tool, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",
                            "-J-Duser.language=en", "-J-Dfile.encoding=UTF-8",
                            "-J-Dstdout.encoding=UTF-8",
                            "-J-Dsun.tools.attach.attachTimeout=200000", NULL);
    for (char **word = words + 1; *word; word++)
        g_strv_builder_add(builder, g_str_equal(*word, "PID") ? number : *word);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(CommandResult) result = test_run((const char *const *)command, NULL);
    return g_strconcat(result->out, result->err, NULL);
}

static GSocketConnection *connect_to(int pid)
{
    g_autofree char *path = endpoint_socket_path(pid);
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
    g_autoptr(GSocketClient) client = g_socket_client_new();
    g_socket_client_set_enable_proxy(client, FALSE);
    GSocketConnection *connection =
        g_socket_client_connect(client, G_SOCKET_CONNECTABLE(address), NULL, NULL);
    g_assert_nonnull(connection);
    return connection;
}

/* Sends the bytes with a zero for each "|". Gives the reply, with its status. */
static char *ask(int pid, const char *request)
{
    g_autoptr(GSocketConnection) connection = connect_to(pid);
    g_autofree char *bytes = g_strdelimit(g_strdup(request), "|", '\0');
    GSocket *socket = g_socket_connection_get_socket(connection);
    g_socket_send(socket, bytes, strlen(request), NULL, NULL);
    GString *reply = g_string_new(NULL);
    char part[4096];
    for (gssize count; (count = g_socket_receive(socket, part, sizeof part, NULL, NULL)) > 0;)
        g_string_append_len(reply, part, count);
    return g_string_free(reply, FALSE);
}

static char *replace(char *text, const char *pattern, const char *replacement)
{
    g_autofree char *given = text;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(regex, given, -1, 0, replacement, 0, NULL);
}

/* All the matches, each on a line. It frees the text. */
static char *excerpt(char *text, const char *pattern)
{
    g_autofree char *given = text;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *found = g_string_new(NULL);
    for (g_regex_match(regex, given, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *part = g_match_info_fetch(match, 0);
        g_string_append_printf(found, "%s\n", part);
    }
    if (found->len == 0)
        g_error("nothing matches %s in:\n%s", pattern, given);
    return g_string_free(found, FALSE);
}

static void assert_matches(char *text, const char *pattern)
{
    g_free(excerpt(text, pattern));
}

/* Numbers the addresses in the order met, so that those of one object stay the same. */
static gboolean number_address(const GMatchInfo *match, GString *result, gpointer seen)
{
    char *address = g_match_info_fetch(match, 0);
    guint number =
        GPOINTER_TO_UINT(g_hash_table_lookup(seen, address)) ?: g_hash_table_size(seen) + 1;
    g_hash_table_insert(seen, address, GUINT_TO_POINTER(number));
    g_string_append_printf(result, "@%u", number);
    return FALSE;
}

/* The program's threads and the deadlocks, without what no two runs share. */
static char *stable_dump(const Target *target)
{
    char *dump = excerpt(run_tool(target->jdk, target->pid, "jstack -l PID"),
                         "^\"t-.*\" #(.*\n)+?   Locked.*\n(.+\n)+|^Found one(.*\n)+");
    dump = replace(dump, " cpu=\\S+ elapsed=\\S+", "");
    dump = replace(dump, "(#|\\[|nid=)\\d+(?=[] ])", "\\1N");
    g_autofree char *stable = replace(dump, "(tid=|nid=|\\[|monitor )0x[0-9a-f]+", "\\1X");
    g_autoptr(GRegex) address = g_regex_new("0x[0-9a-f]{16}", 0, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return g_regex_replace_eval(address, stable, -1, 0, 0, number_address, seen, NULL);
}

static void assert_same_excerpt(const Target *ours, const Target *java, const char *line,
                                const char *pattern)
{
    g_autofree char *actual = excerpt(run_tool(ours->jdk, ours->pid, line), pattern);
    g_autofree char *expected = excerpt(run_tool(java->jdk, java->pid, line), pattern);
    test_assert_same_text(actual, expected);
}

#define HISTOGRAM "^ num .*\n-+$|(?<=^.{4}):.* Stuck\\$Item$|^Total(?= +\\d+ +\\d+$)"

static void test_like_java(const void *data)
{
    const Jdk *jdk = data;
    g_autoptr(Target) java = start(jdk, false, WORDS(HEAP, "Stuck"));
    g_autoptr(Target) ours = start_ours(jdk, WORDS(HEAP, "Stuck"));
    g_autofree char *actual = stable_dump(ours), *expected = stable_dump(java);
    test_assert_same_text(actual, expected);
    test_assert_contains(actual, "Found 2 deadlocks.");
    if (jdk != test_jdk() && !test_is_full()) {
        assert_matches(run_tool(jdk, ours->pid, "jstat -gc PID"),
                       "^ +3072.0 +3072.0 +0.0 +0.0 +24576.0 ");
        return;
    }
    g_autofree char *listed = g_strdup_printf("^%d Stuck -Xms64m -Xmx64m ", ours->pid);
    assert_matches(run_tool(jdk, 0, "jps -lv"), listed);
    assert_same_excerpt(ours, java, "jmap -histo:live PID", HISTOGRAM);
    assert_same_excerpt(ours, java, "jinfo PID",
                        "^odd.*|^[A-Z][\\w ]+:$|^java_.*|-XX:MaxHeapSize=\\d+");
    /* The capacities, and the collection that jmap has caused. */
    assert_same_excerpt(ours, java, "jstat -gc PID", "^.*YGC.*$|^( +[\\d.]+){2}");
    assert_matches(run_tool(jdk, ours->pid, "jstat -gccause PID"),
                   " 0 +0.000 +1 +[\\d.]+ +0 +0.000 +[\\d.]+ Heap Inspection Initiated GC +No GC");
    assert_matches(run_tool(jdk, ours->pid, "jcmd PID JFR.start"), "does not support JFR.start");
}

/* Every collector fills jstat's columns, and counts GC.run as a full collection or a cycle. */
static void test_collectors_counters(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(test_collectors); i++) {
        g_autoptr(Target) ours = start_ours(
            test_jdk(), WORDS("--gc", test_collectors[i], "-Xms64m", "-Xmx64m", "Stuck"));
        assert_matches(ask(ours->pid, "1|inspectheap|-all|||"), " 1500 +\\d+  Stuck\\$Item$");
        assert_matches(ask(ours->pid, "1|jcmd|GC.run|||"), "\\A0\n\\z");
        assert_matches(ask(ours->pid, "1|inspectheap|-all|||"), " 1000 +\\d+  Stuck\\$Item$");
        assert_matches(
            ask(ours->pid, "1|jstat|-gcutil|||"),
            "^( +([\\d.]+|-)){3} +0\\.(?!00)\\d\\d( +\\S+){4}( +0 +\\S+ +[1-9]| +1 ).*\n\\z");
        assert_matches(ask(ours->pid, "1|jcmd|GC.heap_info|||"), "used \\d+[KM]");
    }
}

static void test_dumps_and_flags(void)
{
    g_autoptr(Target) ours = start_ours(test_jdk(), WORDS(HEAP, "Stuck", "exhaust"));
    g_autofree char *all = g_build_filename(ours->folder, "all.hprof", NULL);
    g_autofree char *command = g_strdup_printf("jmap -dump:format=b,file=%s PID", all);
    assert_matches(run_tool(ours->jdk, ours->pid, command), "^Heap dump file created");
    assert_matches(ask(ours->pid, "1|jcmd|GC.heap_dump 'live one.hprof'|||"), "file created");
    assert_matches(ask(ours->pid, "1|jcmd|GC.heap_dump all.hprof|||"), "File exists");
    g_autofree char *live = g_build_filename(ours->folder, "live one.hprof", NULL);
    struct stat with_garbage, without;
    g_assert_true(stat(all, &with_garbage) == 0 && stat(live, &without) == 0);
    g_assert_cmpint(with_garbage.st_size, >, without.st_size + 500L * 24);
    g_assert_cmpint(without.st_mode & 077, ==, 0);

    assert_matches(ask(ours->pid, "1|setflag|NewRatio|3||"), "\\A-1\nflag 'NewRatio' cannot");
    assert_matches(ask(ours->pid, "1|jcmd|VM.set_flag HeapDumpPath late.hprof|||"), "\\A0\n");
    g_free(run_tool(ours->jdk, ours->pid, "jinfo -flag +HeapDumpOnOutOfMemoryError PID"));
    assert_matches(ask(ours->pid, "1|printflag|HeapDumpPath|||"), "^-XX:HeapDumpPath=late.hprof$");
    assert_matches(finish(ours), "^Dumping heap to late.hprof");
    g_assert_false(has_left_files(ours->pid));
}

/* JMX, as JConsole uses it: through the agent that a tool starts. */
static void test_management_agent(void)
{
    g_autoptr(Target) ours =
        start_ours(test_jdk(), WORDS("-Xms256m", "-Xmx256m", "-XX:+HeapDumpBeforeFullGC",
                                     "-Djava.rmi.server.hostname=127.0.0.1", "Stuck"));
    g_autofree char *classes = test_compile(test_jdk(), PROGRAMS, NULL);
    g_autofree char *pid = g_strdup_printf("%d", ours->pid);
    g_autoptr(CommandResult) client = test_run_java(
        test_jdk(), WORDS("-XX:TieredStopAtLevel=1", "-cp", classes, "Monitor", pid), NULL);
    test_assert_same_text(client->out, "4 deadlocked\n1 collected\njava.io.IOException\n");
    g_autofree char *dump = g_build_filename(ours->folder, "by-bean.hprof", NULL);
    g_assert_true(exists(dump));
    /* The agent's threads do not keep the program from ending. */
    assert_matches(finish(ours), "^Dumping heap to java_pid\\d+.hprof.1 (.*\n)+total");
}

static void test_bad_requests(void)
{
    g_autoptr(Target) ours = start_ours(test_jdk(), WORDS("Stuck"));
    g_autofree char *socket = endpoint_socket_path(ours->pid), *counters = counters_path(ours->pid);
    struct stat file;
    g_assert_true(stat(socket, &file) == 0 && (file.st_mode & 077) == 0);
    g_assert_true(stat(counters, &file) == 0 && (file.st_mode & 077) == 0);

    /* Tools that say nothing keep nobody else out. */
    g_autoptr(GPtrArray) silent = g_ptr_array_new_with_free_func(g_object_unref);
    for (int i = 0; i < 20; i++)
        g_ptr_array_add(silent, connect_to(ours->pid));
    g_autofree char *endless = g_strnfill(ATTACH_LONGEST_REQUEST, 'x');
    const char *const refusals[][2] = {
        {"2|", "\\A101\n"},
        {endless, "\\A-1\n.*too long"},
        {"1|load|instrument|false|agent.jar|", "\\A-1\n.*agents"},
        {"1|\xff||||", "\\A-1\n.*the operation"},
        {"1|jcmd||||", "\\A-1\n"},
        {"1|jcmd|Thread.print 'open|||", "\\A-1\n"},
        {"1|jcmd|Thread.print -x|||", "\\A-1\n.*'-x'"},
        {"1|jcmd|GC.heap_dump|||", "\\A-1\n.*'filename'"},
        {"1|dumpheap|a.gz|-all|1|", "\\A-1\n.*compressed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++)
        assert_matches(ask(ours->pid, refusals[i][0]), refusals[i][1]);
    assert_matches(ask(ours->pid, "1|jcmd|VM.classloaders|||"), "^ +\\+-- \"app\", ");

    /* Somebody has tidied /tmp. The tool asks for a new socket, and that prints no dump. */
    unlink(socket);
    assert_matches(run_tool(ours->jdk, ours->pid, "jcmd PID VM.version"), "^JDK \\d+");
    assert_matches(finish(ours), "\\Atotal");
}

static void test_looking_changes_nothing(void)
{
    g_autoptr(Target) unseen = start_ours(test_jdk(), WORDS("--seed", "3", "Stuck"));
    g_autoptr(Target) seen = start_ours(test_jdk(), WORDS("--seed", "3", "Stuck"));
    /* An answer shows that each has come to rest. */
    g_free(ask(unseen->pid, "1|jcmd|VM.version|||"));
    assert_matches(ask(seen->pid, "1|threaddump|-l|||"), "Found 2 deadlocks");
    assert_matches(ask(seen->pid, "1|jcmd|GC.class_histogram -all|||"), "^Total");
    g_subprocess_send_signal(seen->process, SIGQUIT);
    assert_matches(read_through(seen, "Heap"), "^Full thread dump (.*\n)+Found 2 deadlocks");

    g_autofree char *expected = excerpt(finish(unseen), "^total \\d+");
    g_autofree char *actual = excerpt(finish(seen), "^total \\d+");
    g_assert_cmpstr(actual, ==, expected);
}

static void test_nothing_is_left(void)
{
    static const int signals[] = {SIGTERM, SIGKILL};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(Target) ours = start_ours(test_jdk(), WORDS("Stuck"));
        g_free(ask(ours->pid, "1|jcmd|VM.version|||"));
        g_subprocess_send_signal(ours->process, signals[i]);
        g_subprocess_wait(ours->process, NULL, NULL);
        WAIT_UNTIL(!has_left_files(ours->pid));
    }
    g_autoptr(Target) hidden =
        start(test_jdk(), true, WORDS("-XX:-UsePerfData", "-XX:+DisableAttachMechanism", "Stuck"));
    for (int i = 0; i < 2; i++) { /* by the second dump, it would have made its files */
        g_subprocess_send_signal(hidden->process, SIGQUIT);
        g_free(read_through(hidden, "Heap"));
    }
    g_assert_false(has_left_files(hidden->pid));
}

/* Sessions */

static Debuggee *start_growing(const char *collector, const char *moment, int *pid)
{
    g_autofree char *classes = test_compile(test_jdk(), PROGRAMS, NULL);
    Debuggee *debuggee = debuggee_start(classes, WORDS("--gc", collector, "Growing"));
    session_admit_tools(debuggee->session);
    debuggee_go(debuggee, moment);
    g_autofree char *printed = debuggee_console(debuggee, "out");
    *pid = atoi(printed);
    g_assert_cmpint(*pid, >, 0);
    WAIT_UNTIL(has_counters(*pid));
    return debuggee;
}

static char *text_of_pane(Debuggee *debuggee, const char *operation, const char *argument)
{
    g_autoptr(ToolReply) reply = session_call(
        debuggee->session, QUERY_TOOL(&(ToolParams){operation, .arguments = {&argument, 1}}), NULL);
    return tool_reply_text(reply);
}

/* The counters follow a move a little later. The pane's last row is for the same moment. */
static bool jstat_agrees_with_pane(Debuggee *debuggee, int pid, const char *option)
{
    g_autofree char *line = g_strdup_printf("jstat %s PID", option);
    g_autofree char *tools = replace(run_tool(test_jdk(), pid, line), " +", " ");
    char *rows = replace(text_of_pane(debuggee, "jstat", option), "\n(.*\n)*(?=.+\n)", "\n");
    g_autofree char *panes = replace(rows, " +", " ");
    return g_str_equal(tools, panes);
}

static bool console_has(Debuggee *debuggee, const char *part)
{
    g_autofree char *printed = debuggee_console(debuggee, "out");
    return strstr(printed, part);
}

static void test_moment_on_screen(void)
{
    int pid;
    g_autoptr(Debuggee) debuggee = start_growing("generational", "Growing.java:16", &pid);
    assert_matches(ask(pid, "1|inspectheap|-all|||"), " 100 +1600  Growing$");
    WAIT_UNTIL(jstat_agrees_with_pane(debuggee, pid, "-gc"));

    debuggee_go(debuggee, "Growing.java:12#31");
    assert_matches(run_tool(test_jdk(), pid, "jstack PID"),
                   "^\tat Growing.main\\(Growing.java:12\\)");
    assert_matches(ask(pid, "1|inspectheap|-live|||"), " 30 +480  Growing$");
    assert_matches(ask(pid, "1|inspectheap|-all|||"), " 60 +960  Growing$");
    assert_matches(ask(pid, "1|jcmd|GC.run|||"), "\\A-1\nGC.run is refused");
    assert_matches(ask(pid, "1|setflag|PrintClassHistogram|1||"), "\\A-1\nVM.set_flag is refused");
    WAIT_UNTIL(jstat_agrees_with_pane(debuggee, pid, "-gcutil"));
    WAIT_UNTIL(jstat_agrees_with_pane(debuggee, pid, "-class"));
    kill(pid, SIGQUIT);
    WAIT_UNTIL(console_has(debuggee, "Growing.java:12"));

    /* The viewer that was asked all this goes on, and its digest is checked against the leader's.
     */
    debuggee_go(debuggee, "Growing.java:15");
    session_call_async(debuggee->session, request_move(GRANULARITY_LINE, MOVE_RUN, 0), NULL, NULL);
    for (bool is_spinning = false; !is_spinning;) {
        g_autofree char *dump = ask(pid, "1|threaddump||||");
        is_spinning = strstr(dump, "at Growing.spin");
    }
    session_close(debuggee->session);
    g_assert_false(has_left_files(pid));
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

/* A tool's question waits while a native method reads the console, but typing must not. */
static void test_native_read(void)
{
    g_autofree char *classes = test_compile(test_jdk(), PROGRAMS, NULL);
    g_autofree char *library = test_compile_library(test_jdk(), PROGRAMS "/reading.c");
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS(library, "Reading"));
    session_admit_tools(debuggee->session);
    debuggee_go(debuggee, "Reading.java:8");
    g_autofree char *printed = debuggee_console(debuggee, "out");
    WAIT_UNTIL(has_counters(atoi(printed)));
    session_call_async(debuggee->session, request_go("end"), NULL, NULL);
    WAIT_UNTIL(console_has(debuggee, "reading"));
    g_autoptr(GSocketConnection) tool = connect_to(atoi(printed));
    g_socket_send(g_socket_connection_get_socket(tool), "1\0threaddump\0\0\0", 16, NULL, NULL);
    /* Long enough, as a rule, for the session to pass the question on. */
    g_usleep(G_USEC_PER_SEC / 4);
    session_send_input(debuggee->session, "A\n");
    WAIT_UNTIL(console_has(debuggee, "got 65"));
    session_close(debuggee->session);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

static void test_inside_collections(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *dump = g_strdup_printf("1|jcmd|GC.heap_dump -overwrite %s/a.hprof|||", folder);
    for (size_t i = 0; i < G_N_ELEMENTS(test_collectors); i++) {
        int pid;
        g_autoptr(Debuggee) debuggee = start_growing(test_collectors[i], "gc.start", &pid);
        for (bool has_ended = false; !has_ended;) {
            assert_matches(ask(pid, "1|inspectheap|-live|||"), " 100 +\\d+  Growing$");
            assert_matches(ask(pid, "1|threaddump|-l|||"), "at Growing.main");
            assert_matches(ask(pid, dump), "file created");
            const Overview *now = debuggee->reply;
            has_ended = now->event && now->event->kind == EVENT_GC_END;
            if (!has_ended)
                debuggee_do(debuggee, request_move_to_event("gc.phase,gc.end", MOVE_IN_LIBRARY));
        }
        kill(pid, SIGKILL);
        WAIT_UNTIL(!has_left_files(pid));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    test_add_for_each_jdk("/tools/like-java", test_like_java);
    g_test_add_func("/tools/collectors", test_collectors_counters);
    g_test_add_func("/tools/dumps-and-flags", test_dumps_and_flags);
    g_test_add_func("/tools/management-agent", test_management_agent);
    g_test_add_func("/tools/bad-requests", test_bad_requests);
    g_test_add_func("/tools/looking-changes-nothing", test_looking_changes_nothing);
    g_test_add_func("/tools/nothing-is-left", test_nothing_is_left);
    g_test_add_func("/tools/session/moment-on-screen", test_moment_on_screen);
    g_test_add_func("/tools/session/native-read", test_native_read);
    g_test_add_func("/tools/session/inside-collections", test_inside_collections);
    return g_test_run();
}
