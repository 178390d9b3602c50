/* Runs each folder under programs/, students/ and third-party/ as README.md describes. Every case
 * runs once as it is, and again on other collectors, tiers and JDKs, and recorded and replayed: on
 * a sample, or on all of them. */
#include "app/program/folder.h"
#include "tests/support/collectors.h"
#include "tests/support/debuggee.h"

#include <glib/gstdio.h>

typedef struct {
    const char *name;
    const char *option;
} Choice;

/* A heap of 31 GB is too large for compressed references without a base. */
static const Choice encodings[] = {
    {"compressed", "-XX:+UseCompressedOops"},
    {"wide", "-XX:-UseCompressedOops"},
    {"heap-based", "-Xmx31g"},
};

static const Choice tiers[] = {
    {"interpreted", "-Xint"},
    {"mixed", "-Xmixed"},
    {"compiled", "-Xcomp"},
    {"eager", "-XX:CompileThreshold=20"},
};

typedef struct {
    char *folder;
    const Jdk *jdk;
    GStrv options;
    bool is_recorded;
} Trial;

/* With --part=2/6, only the second of every six cases runs, so that processes can share the work.
 */
static struct {
    guint number, count;
} part = {1, 1};

static void read_part(char **arguments)
{
    for (char **word = arguments; *word; word++)
        if (g_str_has_prefix(*word, "--part=")) {
            char *slash = NULL;
            part.number = strtoul(strchr(*word, '=') + 1, &slash, 10);
            part.count = *slash == '/' ? strtoul(slash + 1, NULL, 10) : 0;
        }
    g_assert_true(part.number >= 1 && part.number <= part.count);
}

static bool is_in_part(guint case_number)
{
    return case_number % part.count == part.number - 1;
}

static void trial_free(gpointer data)
{
    Trial *trial = data;
    g_free(trial->folder);
    g_strfreev(trial->options);
    g_free(trial);
}

static void add_words_of_file(GStrvBuilder *words, const char *folder, const char *name)
{
    g_autofree char *line = test_read(folder, name);
    g_auto(GStrv) parsed = NULL;
    if (line && g_shell_parse_argv(line, NULL, &parsed, NULL))
        g_strv_builder_addv(words, (const char **)parsed);
}

/* The words that follow `java`. */
static GStrv command_of(const Trial *trial)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *arguments = test_read(trial->folder, "args");
    if (arguments) {
        add_words_of_file(words, trial->folder, "args");
    } else {
        g_autofree char *classes =
            test_compile(trial->jdk, trial->folder, WORDS("-g:source,lines"));
        add_words_of_file(words, trial->folder, "flags");
        g_strv_builder_add_many(words, "-cp", classes, "Main", NULL);
    }
    return g_strv_builder_end(words);
}

static void run_script(const char *script, const char *argument, const char *folder)
{
    g_autoptr(CommandResult) run =
        test_run(WORDS("sh", "-ec", script, argument), &(TestSetting){.folder = folder});
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpint(run->status, ==, 0);
}

/* What a case needs is the same for every collector, tier and encoding, so it is made only once for
 * each JDK. */
static const char *once(GHashTable **known, const Trial *trial, char *(*make)(const Trial *))
{
    if (!*known)
        *known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *key = g_strdup_printf("%d %s", trial->jdk->release, trial->folder);
    if (!g_hash_table_contains(*known, key))
        g_hash_table_insert(*known, g_strdup(key), make(trial));
    return g_hash_table_lookup(*known, key);
}

static char *copy_of(const char *folder)
{
    char *copy = test_scratch_folder();
    run_script("cp -R \"$0\"/. .", folder, copy);
    return copy;
}

static char *build_case(const Trial *trial)
{
    char *folder = copy_of(trial->folder);
    run_script("[ ! -f build ] || PATH=$0/bin:$PATH sh build", trial->jdk->home, folder);
    return folder;
}

/* A case with its own command line runs in a copy of its folder, any other in an empty one. */
static char *prepare_folder(const Trial *trial)
{
    static GHashTable *built;
    g_autofree char *arguments = test_read(trial->folder, "args");
    return arguments ? copy_of(once(&built, trial, build_case)) : test_scratch_folder();
}

/* What a run printed, how it ended, and the sums of the files that it had to produce. */
static char *outcome_of(const CommandResult *run, const Trial *trial, const char *folder)
{
    g_autofree char *produces = test_read(trial->folder, "produces");
    g_autoptr(CommandResult) sums =
        produces ? test_run(WORDS("sh", "-c", "cut -c67- produces | xargs -d '\n' sha256sum"),
                            &(TestSetting){.folder = folder})
                 : NULL;
    return g_strdup_printf("%sexit %d\n%s", run->out, run->status, sums ? sums->out : "");
}

static int oldest_release(const char *folder)
{
    g_autofree char *release = test_read(folder, "release");
    return release ? atoi(release) : 17;
}

static char *expected_outcome(const Trial *trial)
{
    g_autofree char *expected = test_read(trial->folder, "expected");
    g_autofree char *produces = test_read(trial->folder, "produces");
    if (expected && trial->jdk->release == oldest_release(trial->folder))
        return g_strconcat(expected, produces, NULL);
    g_autofree char *input = test_read(trial->folder, "stdin");
    g_auto(GStrv) command = command_of(trial);
    g_autofree char *folder = prepare_folder(trial);
    g_autoptr(CommandResult) java =
        test_run_java(trial->jdk, (const char *const *)command, &(TestSetting){input, folder});
    return outcome_of(java, trial, folder);
}

/* As the window runs a program. The whole run is then replayed, which compares a digest with each
 * checkpoint on the way, and fails if it asks the input log for anything else. */
static CommandResult *record_and_replay(const Jdk *jdk, const char *const *words,
                                        const TestSetting *setting)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "--jdk", jdk->home, NULL);
    g_strv_builder_addv(builder, (const char **)words);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_assert_cmpint(g_chdir(setting->folder), ==, 0);
    g_autoptr(Debuggee) debuggee = debuggee_start(NULL, (const char *const *)command);
    if (setting->input)
        session_send_input(debuggee->session, setting->input);
    session_send_input(debuggee->session, NULL);
    int status = (int)debuggee_int(debuggee_go(debuggee, "end"), "exit_status");

    debuggee_refuse(debuggee, request_go("Nowhere.java:1"), SESSION_ERROR_NOT_REACHED);
    CommandResult run = {debuggee_console(debuggee, "out"), debuggee_console(debuggee, "err"),
                         status};
    return g_memdup2(&run, sizeof run);
}

static void test_case(gconstpointer data)
{
    static GHashTable *outcomes;
    const Trial *trial = data;
    g_autofree char *input = test_read(trial->folder, "stdin");
    g_auto(GStrv) command = command_of(trial);
    const char *expected = once(&outcomes, trial, expected_outcome);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (!trial->is_recorded)
        g_strv_builder_add(builder, "run");
    g_strv_builder_addv(builder, (const char **)trial->options);
    g_strv_builder_addv(builder, (const char **)command);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *folder = prepare_folder(trial);
    g_autoptr(CommandResult) ours = (trial->is_recorded ? record_and_replay : test_run_jvmscope)(
        trial->jdk, (const char *const *)words, &(TestSetting){input, folder});
    g_autofree char *actual = outcome_of(ours, trial, folder);
    if (!g_str_equal(actual, expected)) {
        g_autofree char *difference = test_first_difference(actual, expected);
        g_printerr("%s\nstandard error:\n%.2000s\n", difference, ours->err);
        g_test_fail();
    }
}

static void add_trial(const char *group, const char *folder, const Jdk *jdk, const char *variant,
                      const char *const *options)
{
    if (jdk->release < oldest_release(folder))
        return;
    Trial *trial = g_new(Trial, 1);
    *trial =
        (Trial){g_strdup(folder), jdk, g_strdupv((char **)options), g_str_equal(group, "recorded")};
    g_autofree char *name = g_path_get_basename(folder);
    g_autofree char *path = g_strdup_printf("/%s/%s/jdk%d%s", group, name, jdk->release, variant);
    g_test_add_data_func_full(path, trial, test_case, trial_free);
}

static void add_plain_trial(const char *group, const char *folder)
{
    const Jdk *const *jdk = test_jdks();
    while (jdk[1] && (*jdk)->release < oldest_release(folder))
        jdk++;
    add_trial(group, folder, *jdk, "", (const char *[]){NULL});
}

static void add_variant_trial(const char *folder, const Jdk *jdk, const char *collector,
                              Choice tier, Choice encoding)
{
    g_autofree char *variant = g_strdup_printf("-%s-%s-%s", collector, tier.name, encoding.name);
    add_trial("variants", folder, jdk, variant,
              WORDS("--gc", collector, tier.option, encoding.option));
}

/* In a sample, the choices rotate from one case to the next. */
static void add_variant_trials(const char *folder, guint sample)
{
    guint jdk_count = g_strv_length((char **)test_jdks());
    if (!test_is_full()) {
        guint round = sample / G_N_ELEMENTS(test_collectors);
        add_variant_trial(folder, test_jdks()[(sample + 1) % jdk_count],
                          test_collectors[sample % G_N_ELEMENTS(test_collectors)],
                          tiers[(sample + round) % G_N_ELEMENTS(tiers)],
                          encodings[(sample + sample / jdk_count) % G_N_ELEMENTS(encodings)]);
        return;
    }
    for (guint j = 0; j < jdk_count; j++)
        for (guint c = 0; c < G_N_ELEMENTS(test_collectors); c++)
            for (guint t = 0; t < G_N_ELEMENTS(tiers); t++)
                for (guint e = 0; e < (j == 0 ? G_N_ELEMENTS(encodings) : 1); e++)
                    add_variant_trial(folder, test_jdks()[j], test_collectors[c], tiers[t],
                                      encodings[e]);
}

/* A sample has every sixth case, and those whose mapped files a replay must do without. */
static void add_recorded_trials(const char *folder, guint number)
{
    bool is_sampled = number % 6 == 0 || g_str_has_suffix(folder, "truncated-mapping") ||
                      g_str_has_suffix(folder, "shared-arena-close");
    if (test_is_full()) {
        for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++)
            add_trial("recorded", folder, *jdk, "", (const char *[]){NULL});
    } else if (is_sampled && !strstr(folder, "/third-party/")) {
        add_plain_trial("recorded", folder);
    }
}

/* The collector runs, and the heap is verified, at every allocation; in a sample, less often. */
static void add_stress_trials(void)
{
    static const char *const language_cases[] = {
        "int-long-overflow-and-shifts",     "float-conversions-nan-frem",
        "switch-wide-locals-dup-forms",     "finally-suppressed-line-numbers",
        "class-init-order-and-failure",     "interface-defaults-and-package-overrides",
        "records-enums-sealed-text-blocks", "lambdas-method-refs-collectors",
        "string-pool-unicode-format-regex", "scanner-tokens-on-stdin",
    };
    g_autofree char *programs = test_source_path("tests/cases/programs");
    for (gsize i = 0; i < G_N_ELEMENTS(language_cases); i++) {
        if (!is_in_part(i))
            continue;
        g_autofree char *folder = g_build_filename(programs, language_cases[i], NULL);
        for (gsize c = 0; c < G_N_ELEMENTS(test_collectors); c++) {
            g_autofree char *variant = g_strconcat("-", test_collectors[c], NULL);
            if (test_is_full() || c == i % G_N_ELEMENTS(test_collectors))
                add_trial(
                    "stress", folder, test_jdk(), variant,
                    WORDS("--gc", test_collectors[c], "-XX:+StressGC", encodings[i % 2].option,
                          test_is_full() ? "-XX:StressGCInterval=1" : "-XX:StressGCInterval=97"));
        }
    }
}

static void name_missing_jdks(void)
{
    for (int release = 17; release <= 25; release += 4) {
        bool found = false;
        for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++)
            found = found || (*jdk)->release == release;
        if (!found)
            g_printerr("JDK %d is not installed, so its trials are skipped\n", release);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    read_part(argv);
    name_missing_jdks();
    for (const char *const *group = WORDS("programs", "students", "third-party"); *group; group++) {
        g_autofree char *cases = test_source_path("tests/cases");
        g_autofree char *parent = g_build_filename(cases, *group, NULL);
        g_autoptr(GPtrArray) folders = folder_list(parent, "");
        for (guint i = 0; i < folders->len; i++) {
            if (!is_in_part(i))
                continue;
            add_plain_trial(*group, folders->pdata[i]);
            add_recorded_trials(folders->pdata[i], i);
            if (test_is_full() || g_str_equal(*group, "programs"))
                add_variant_trials(folders->pdata[i], i);
        }
    }
    add_stress_trials();
    return g_test_run();
}
