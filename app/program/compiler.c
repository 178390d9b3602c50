#include "app/program/compiler.h"

#include "app/program/cache.h"
#include "app/program/compile_cache.h"
#include "app/program/error.h"
#include "app/program/folder.h"

#include <glib/gi18n.h>

static GMutex helper_lock;
static Helper *helper;

void diagnostic_free(Diagnostic *diagnostic)
{
    g_free(diagnostic->path);
    g_free(diagnostic->message);
    g_free(diagnostic);
}

void compilation_add_diagnostic(Compilation *result, bool is_error, const char *path, int line,
                                int column, const char *message)
{
    Diagnostic *diagnostic = g_new(Diagnostic, 1);
    *diagnostic =
        (Diagnostic){is_error, *path ? g_strdup(path) : NULL, line, column, g_strdup(message)};
    g_ptr_array_add(result->diagnostics, diagnostic);
}

void compilation_clear(Compilation *compilation)
{
    g_clear_pointer(&compilation->classes, g_free);
    g_clear_pointer(&compilation->sources, g_hash_table_unref);
    g_clear_pointer(&compilation->read, g_ptr_array_unref);
    g_clear_pointer(&compilation->internal_packages, g_ptr_array_unref);
    g_clear_pointer(&compilation->diagnostics, g_ptr_array_unref);
}

static const char *message_language(void)
{
    return g_str_has_prefix(g_get_language_names()[0], "zh") ? "zh-CN" : "en";
}

static GStrv javac_options(const CompileRequest *request)
{
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    g_strv_builder_add_many(options, "-g", "-Xlint:-options", "-Xprefer:source", NULL);
    if (request->processor_path)
        g_strv_builder_add_many(options, "-processorpath", request->processor_path, NULL);
    else
        g_strv_builder_add(options, "-proc:none");
    /* So that one round finds all the files that are to be left out. */
    if (request->is_optional)
        g_strv_builder_add_many(options, "-Xmaxerrs", "1000000", "-nowarn",
                                "--should-stop=ifError=FLOW", NULL);
    if (request->class_path)
        g_strv_builder_add_many(options, "-cp", request->class_path, NULL);
    if (request->options)
        g_strv_builder_addv(options, (const char **)request->options);
    return g_strv_builder_end(options);
}

char *class_file_name(const char *class_name)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(class_name), ".", '/');
    return g_strconcat(slashed, ".class", NULL);
}

static guint count_errors(const Compilation *result)
{
    guint errors = 0;
    for (guint i = 0; i < result->diagnostics->len; i++)
        errors += ((const Diagnostic *)result->diagnostics->pdata[i])->is_error;
    return errors;
}

static void describe_errors(const Compilation *result, GError **error)
{
    guint errors = count_errors(result);
    g_set_error(
        error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILE,
        ngettext("the program has %u compile error", "the program has %u compile errors", errors),
        errors);
}

Helper *compiler_lock_helper(const Jdk *jdk, const char *job, GError **error)
{
    g_mutex_lock(&helper_lock);
    if (helper && !helper_serves(helper, jdk))
        g_clear_pointer(&helper, helper_stop);
    if (!helper)
        helper = helper_start(jdk, error);
    if (helper) {
        helper_send(helper, job);
        helper_send(helper, message_language());
    }
    return helper;
}

void compiler_unlock_helper(void)
{
    g_mutex_unlock(&helper_lock);
}

static bool run_job(CompileTask *task, const char *const *options, Compilation *result,
                    const Cancellation *cancellation, GError **error)
{
    helper_send_list(helper, options);
    g_autofree char *outcome = compile_task_run_round(task, helper, result, cancellation);

    if (!g_str_equal(outcome, "done") && !g_str_equal(outcome, "failed")) {
        g_autofree char *reason =
            g_str_equal(outcome, "crashed") ? helper_receive(helper, cancellation) : NULL;
        g_clear_pointer(&helper, helper_stop);
        if (!cancellation_is_requested(cancellation, error))
            g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILER, _("the compiler failed: %s"),
                        reason ? reason : _("its process ended"));
        return false;
    }
    if (task->error) {
        /* javac saw an empty file, so its complaints would mislead. */
        g_ptr_array_set_size(result->diagnostics, 0);
        g_propagate_error(error, g_steal_pointer(&task->error));
        return false;
    }
    if (g_str_equal(outcome, "failed"))
        describe_errors(result, error);
    return g_str_equal(outcome, "done");
}

static bool run_javac(CompileTask *task, const char *const *options, Compilation *result,
                      const Cancellation *cancellation, GError **error)
{
    bool succeeded = compiler_lock_helper(task->request->jdk, "compile", error) &&
                     run_job(task, options, result, cancellation, error);
    compiler_unlock_helper();
    return succeeded;
}

static void compilation_init(Compilation *result)
{
    *result = (Compilation){
        .sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .read = g_ptr_array_new_with_free_func(g_free),
        .internal_packages = g_ptr_array_new_with_free_func(g_free),
        .diagnostics = g_ptr_array_new_with_free_func((GDestroyNotify)diagnostic_free),
    };
}

/* Processors see only the files that are named, not those that javac finds by itself. */
static bool name_files_read(CompileTask *task, const Compilation *round)
{
    guint named = task->files->len;
    for (guint i = 0; task->request->processor_path && i < round->read->len; i++)
        strings_add(task->files, round->read->pdata[i]);
    return task->files->len > named;
}

static bool drop_files_with_errors(CompileTask *task, const Compilation *round)
{
    bool has_dropped = false;
    for (guint i = 0; i < round->diagnostics->len; i++) {
        const Diagnostic *diagnostic = round->diagnostics->pdata[i];
        if (diagnostic->is_error && diagnostic->path)
            has_dropped |= g_hash_table_add(task->dropped, g_strdup(diagnostic->path));
    }
    for (guint i = task->files->len; i-- > 0;)
        if (g_hash_table_contains(task->dropped, task->files->pdata[i]))
            g_ptr_array_remove_index(task->files, i);
    return has_dropped;
}

static bool start_looking_far(CompileTask *task)
{
    SourceIndex *source_index = task->request->source_index;
    if (!source_index || task->looks_far)
        return false;
    for (guint i = 0; i < task->packages->len && !task->looks_far; i++) {
        g_auto(GStrv) near = source_index_in_package(source_index, task->packages->pdata[i], false);
        g_auto(GStrv) all = source_index_in_package(source_index, task->packages->pdata[i], true);
        task->looks_far = g_strv_length(all) > g_strv_length(near);
    }
    return task->looks_far;
}

/* Runs javac until it succeeds or nothing more can be tried. Far sources may add errors of their
 * own, so theirs are reported only if they are fewer. */
static bool run_rounds(CompileTask *task, const char *const *options, Compilation *result,
                       const Cancellation *cancellation, GError **error)
{
    g_auto(Compilation) near = {0};
    for (;; compilation_clear(result), compilation_init(result)) {
        g_autoptr(GError) failure = NULL;
        if (task->files->len == 0 && task->request->is_optional) {
            g_tree_remove_all(task->classes);
            return true;
        }
        if (!run_javac(task, options, result, cancellation, &failure) &&
            !g_error_matches(failure, PROGRAM_ERROR, PROGRAM_ERROR_COMPILE)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        if (name_files_read(task, result))
            continue;
        if (!failure)
            return true;
        if (task->request->is_optional) {
            if (!drop_files_with_errors(task, result))
                break;
        } else if (start_looking_far(task)) {
            near = *result;
            *result = (Compilation){0};
        } else {
            break;
        }
    }
    if (near.diagnostics && count_errors(&near) <= count_errors(result)) {
        compilation_clear(result);
        *result = near;
        near = (Compilation){0};
    }
    describe_errors(result, error);
    return false;
}

bool compiler_compile(const CompileRequest *request, Compilation *result,
                      const Cancellation *cancellation, GError **error)
{
    compilation_init(result);
    g_auto(GStrv) options = javac_options(request);
    g_autofree char *entry =
        compile_cache_path(request, (const char *const *)options, message_language());
    if (entry && compile_cache_reuse(entry, request, result))
        return true;

    g_auto(CompileTask) task;
    compile_task_begin(&task, request);
    if (!run_rounds(&task, (const char *const *)options, result, cancellation, error))
        return false;
    result->classes = cache_store("classes", task.classes, error);
    if (result->classes && entry)
        compile_cache_write(entry, &task, result);
    return result->classes != NULL;
}

static gpointer exercise_helper(gpointer data)
{
    g_autoptr(Jdk) jdk = data;
    g_autoptr(GHashTable) edits = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(edits, "/Warm.java",
                        "import java.util.*; class Warm { static void run(List<String> all) {"
                        "  for (String one : all) System.out.println(one + all.size());"
                        "  all.forEach(one -> new Scanner(one).nextInt()); } }");
    CompileRequest request = {
        .jdk = jdk, .files = (const char *[]){"/Warm.java", NULL}, .edits = edits};
    g_auto(GStrv) options = javac_options(&request);
    g_auto(Compilation) result;
    compilation_init(&result);
    g_auto(CompileTask) task;
    compile_task_begin(&task, &request);
    run_javac(&task, (const char *const *)options, &result, NULL, NULL);
    return NULL;
}

void compiler_warm_up(const Jdk *jdk)
{
    g_thread_unref(g_thread_new("javac", exercise_helper, jdk_copy(jdk)));
}

void compiler_stop(void)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&helper_lock);
    g_clear_pointer(&helper, helper_stop);
}
