/* From a request to its text. jcmd names a command outright; the other tools' operations are older
 * ways to ask for the same, and are rewritten as commands first. */
#include "engine/inspect/tools/texts.h"
#include "engine/inspect/tools/tools.h"
#include "engine/model/flags.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define ILLEGAL "java.lang.IllegalArgumentException: "

enum {
    MAX_OPTIONS = 4,
    MAX_OPERANDS = 2,
};

typedef struct Command Command;

/* A command with its words sorted out. */
typedef struct {
    const Command *command; /* NULL if it has been refused */
    bool options[MAX_OPTIONS];
    const char *operands[MAX_OPERANDS];
    const char *output_file; /* `jmap -histo:file=` */
} Call;

struct Command {
    const char *name, *summary;
    void (*print)(Printer *out, const Call *call); /* NULL if the effect is all there is to it */
    const char *options[MAX_OPTIONS];              /* each is true or false */
    const char *operands[MAX_OPERANDS]; /* the first is required, unless it is in brackets */
    ToolEffect effect;
    bool is_unlisted; /* only other tools than jcmd can ask for it */
};

/* The first option of the commands that collect garbage first, unless it is given. */
enum {
    OPTION_ALL
};

static void help(Printer *out, const Call *call);

static void thread_print(Printer *out, const Call *call)
{
    print_thread_dump(out, call->options[0]);
}

/* What SIGQUIT prints. */
static void data_dump(Printer *out, const Call *call)
{
    print_thread_dump(out, flag_is_on(FLAG_PrintConcurrentLocks));
    if (flag_is_on(FLAG_PrintClassHistogram))
        print_histogram(out, true);
    print_heading(out, "Heap");
    print_heap_info(out);
    print_blank(out);
}

static void class_histogram(Printer *out, const Call *call)
{
    Printer histogram = {0};
    print_histogram(call->output_file ? &histogram : out, !call->options[OPTION_ALL]);
    if (!call->output_file)
        return;
    int fd = open(call->output_file, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK,
                  S_IRUSR | S_IWUSR);
    bool is_written = fd >= 0;
    FOR_EACH_ITEM(line, histogram.reply.lines)
        is_written = is_written && dprintf(fd, "%s\n", line->text) > 0;
    if (is_written)
        print_line(out, "Heap inspection file created: %s", call->output_file);
    else
        print_refusal(out, "Unable to write %s: %s", call->output_file, g_strerror(errno));
    if (fd >= 0)
        close(fd);
}

static void heap_dump(Printer *out, const Call *call)
{
    print_heap_dump(out, call->operands[0], !call->options[OPTION_ALL], call->options[1]);
}

static void class_loaders(Printer *out, const Call *call)
{
    print_loader_tree(out, call->options[0]);
}

static void vm_flags(Printer *out, const Call *call)
{
    print_flags(out, call->options[0]);
}

static void one_flag(Printer *out, const Call *call)
{
    print_flag(out, call->operands[0]);
}

static void jstat(Printer *out, const Call *call)
{
    print_jstat(out, call->operands[0]);
}

#define WITHOUT_WORDS(name)                          \
    static void name(Printer *out, const Call *call) \
    {                                                \
        print_##name(out);                           \
    }
WITHOUT_WORDS(agent_properties)
WITHOUT_WORDS(command_line)
WITHOUT_WORDS(finalizer_info)
WITHOUT_WORDS(heap_info)
WITHOUT_WORDS(loader_stats)
WITHOUT_WORDS(properties)
WITHOUT_WORDS(uptime)
WITHOUT_WORDS(version)

static const Command commands[] = {
    {"GC.class_histogram", "Counts the objects of each class; with -all, garbage too.",
     class_histogram, .options = {"-all"},
     .effect = {EFFECT_COLLECT, .cause = "Heap Inspection Initiated GC"}},
    {"GC.finalizer_info", "Counts the objects that wait for finalize().", .print = finalizer_info},
    {"GC.heap_dump", "Writes the heap to an HPROF file; with -all, garbage too.", heap_dump,
     .options = {"-all", "-overwrite"}, .operands = {"filename"},
     .effect = {EFFECT_COLLECT, .cause = "Heap Dump Initiated GC"}},
    {"GC.heap_info", "Says how full each space is.", .print = heap_info},
    {"GC.run", "Makes a full collection.",
     .effect = {EFFECT_COLLECT, .cause = "Diagnostic Command"}},
    {"GC.run_finalization", "Calls System.runFinalization().", .effect.kind = EFFECT_FINALIZE},
    {"ManagementAgent.start_local", "Starts the JMX agent that JConsole and VisualVM connect to.",
     .effect.kind = EFFECT_START_JMX},
    {"Thread.print", "Prints every thread's stack; with -l, its java.util.concurrent locks too.",
     thread_print, .options = {"-l", "-e"}},
    {"VM.classloader_stats", "Counts each loader's classes and their memory.",
     .print = loader_stats},
    {"VM.classloaders", "Draws the tree of class loaders.", class_loaders,
     .options = {"show-classes"}},
    {"VM.command_line", "Prints the options, the main class and the class path.",
     .print = command_line},
    {"VM.flags", "Prints the flags that were given or chosen; with -all, every flag.", vm_flags,
     .options = {"-all"}},
    {"VM.set_flag", "Changes a manageable flag.", .operands = {"name", "[value]"},
     .effect.kind = EFFECT_SET_FLAG},
    {"VM.system_properties", "Prints the system properties.", .print = properties},
    {"VM.uptime", "Prints how long the program has run.", .print = uptime},
    {"VM.version", "Prints the versions of the VM and the JDK.", .print = version},
    {"help", "Lists the commands, or describes one.", help, .operands = {"[command]"}},

    {"agentProperties", .print = agent_properties, .is_unlisted = true},
    {"datadump", .print = data_dump, .is_unlisted = true},
    {"jstat", .print = jstat, .operands = {"option"}, .is_unlisted = true},
    {"printflag", .print = one_flag, .operands = {"name"}, .is_unlisted = true},
};

static const Command *find_command(const char *name, bool is_unlisted)
{
    for (const Command *each = commands; each < commands + G_N_ELEMENTS(commands); each++)
        if (g_str_equal(each->name, name) && each->is_unlisted == is_unlisted)
            return each;
    return NULL;
}

static void refuse_command(Printer *out, const char *name)
{
    print_refusal(out,
                  ILLEGAL "Unknown diagnostic command: jvmscope does not support %s; "
                          "'help' lists what it does",
                  name);
}

static void help(Printer *out, const Call *call)
{
    if (!call->operands[0]) {
        print_line(out, "The following commands are available:");
        for (const Command *each = commands; !each->is_unlisted; each++)
            print_line(out, "%s", each->name);
        print_blank(out);
        print_line(out, "For more information about a specific command use 'help <command>'.");
        return;
    }
    const Command *command = find_command(call->operands[0], false);
    if (!command) {
        refuse_command(out, call->operands[0]);
        return;
    }
    g_autoptr(GString) syntax = g_string_new(command->name);
    for (int i = 0; i < MAX_OPTIONS && command->options[i]; i++)
        g_string_append_printf(syntax, " [%s]", command->options[i]);
    for (int i = 0; i < MAX_OPERANDS && command->operands[i]; i++)
        g_string_append_printf(syntax, " %s", command->operands[i]);
    print_text(out, reply_keep(g_strdup_printf("%s\n%s\n\nSyntax : %s", command->name,
                                               command->summary, syntax->str)));
}

/* Takes "-l", "-l=false", "dump.hprof" or "filename=dump.hprof". False if it is none of those. */
static bool take_word(Call *call, const char *word)
{
    const Command *command = call->command;
    const char *equals = strchrnul(word, '='), *value = *equals ? equals + 1 : "true";
    const char *key = reply_keep(g_strndup(word, equals - word));
    for (int i = 0; i < MAX_OPTIONS && command->options[i]; i++) {
        if (g_str_equal(key, command->options[i])) {
            call->options[i] = g_ascii_strcasecmp(value, "true") == 0;
            return call->options[i] || g_ascii_strcasecmp(value, "false") == 0;
        }
    }
    /* How many threads do the work makes no difference to the answer. */
    if (g_str_equal(key, "-parallel") && command->effect.kind == EFFECT_COLLECT)
        return true;
    for (int i = 0; i < MAX_OPERANDS && command->operands[i] && word[0] != '-'; i++) {
        if (!call->operands[i]) {
            bool is_named = *equals && g_str_equal(key, command->operands[i]);
            call->operands[i] = reply_keep(g_strdup(is_named ? value : word));
            return true;
        }
    }
    return false;
}

static Call parse_command_line(Printer *out, const char *line)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(line, NULL, &words, &error)) {
        print_refusal(out, ILLEGAL "%s", error->message);
        return (Call){0};
    }
    Call call = {.command = find_command(words[0], false)};
    if (!call.command)
        refuse_command(out, words[0]);
    for (char **word = words + 1; call.command && *word; word++) {
        if (!take_word(&call, *word)) {
            print_refusal(out, ILLEGAL "Unknown argument '%s' in diagnostic command.", *word);
            call.command = NULL;
        }
    }
    return call;
}

static Call parse_operation(Printer *out, const ToolParams *params)
{
    const char *name = params->operation, *given[] = {"", "", ""};
    for (size_t i = 0; i < MIN(params->arguments.count, G_N_ELEMENTS(given)); i++)
        given[i] = params->arguments.items[i];

    if (g_str_equal(name, "jcmd"))
        return parse_command_line(out, given[0]);
    if (g_str_equal(name, "threaddump"))
        return (Call){find_command("Thread.print", false),
                      .options = {strchr(given[0], 'l') != NULL}};
    if (g_str_equal(name, "properties"))
        return (Call){.command = find_command("VM.system_properties", false)};
    if (g_str_equal(name, "setflag"))
        return (Call){find_command("VM.set_flag", false), .operands = {given[0], given[1]}};
    if (g_str_equal(name, "inspectheap"))
        return (Call){find_command("GC.class_histogram", false),
                      {g_str_equal(given[0], "-all")},
                      .output_file = *given[1] ? given[1] : NULL};
    if (g_str_equal(name, "dumpheap") && !*given[2])
        return (Call){find_command("GC.heap_dump", false),
                      {g_str_equal(given[1], "-all")},
                      .operands = {given[0]}};

    Call call = {find_command(name, true), .operands = {given[0]}};
    if (!call.command)
        print_refusal(out, "jvmscope does not support %s",
                      g_str_equal(name, "dumpheap") ? "compressed heap dumps: leave out gz"
                      : g_str_equal(name, "load")
                          ? "loading agents"
                          : reply_keep(g_strconcat("the operation ", name, NULL)));
    return call;
}

static Call parse(Printer *out, const ToolParams *params)
{
    Call call = parse_operation(out, params);
    const char *required = call.command ? call.command->operands[0] : NULL;
    if (!required || required[0] == '[' || (call.operands[0] && *call.operands[0]))
        return call;
    print_refusal(out, ILLEGAL "The argument '%s' is mandatory.", required);
    return (Call){0};
}

ToolEffect tool_effect(const ToolParams *params)
{
    Call call = parse(&(Printer){0}, params);
    if (!call.command || call.options[OPTION_ALL])
        return (ToolEffect){.kind = EFFECT_NONE};
    ToolEffect effect = call.command->effect;
    effect.flag = call.operands[0];
    effect.value = call.operands[1];
    return effect;
}

static ToolReply answer(const ToolParams *params, bool has_had_effect)
{
    Printer out = {.max_lines = params->max_lines};
    Call call = parse(&out, params);
    if (call.command && !call.command->print && !has_had_effect)
        print_refusal(&out,
                      "%s is refused: this run is being watched in jvmscope, where looking never "
                      "changes it. Start the program with 'jvmscope run' instead.",
                      call.command->name);
    else if (call.command && call.command->print)
        call.command->print(&out, &call);
    return out.reply;
}

ToolReply inspect_tool(const ToolParams *params)
{
    return answer(params, false);
}

ToolReply tool_answer_after_effect(const ToolParams *params)
{
    return answer(params, true);
}
