#include "app/questions/vocabulary.h"

#include "ui/words/names.h"
#include "ui/words/template.h"

#include <glib/gi18n.h>

typedef struct {
    const char *pattern; /* its group is the title's {name} */
    const char *title;
    Vocabulary vocabulary;
} Description;

/* The first that matches counts. */
static const Description descriptions[] = {
    {"(?:local|static|field)\\.(.+)", N_("the value of {name}"), VOCABULARY_PLAIN},
    {"object\\.(.+)\\.space", N_("the space of the object in {name}"), VOCABULARY_SPACE},
    {"object\\.(.+)\\.age", N_("the age of the object in {name}"), VOCABULARY_PLAIN},
    {"object\\.(.+)\\.size", N_("the size of the object in {name}"), VOCABULARY_BYTES},
    {"object\\.(.+)\\.class", N_("the class of the object in {name}"), VOCABULARY_PLAIN},
    {"object\\.(.+)\\.length", N_("the length of {name}"), VOCABULARY_PLAIN},
    {"header\\.(.+)\\.lock", N_("the lock state of the object in {name}"), VOCABULARY_LOCK_STATE},
    {"header\\.(.+)\\.owner", N_("the thread that has locked {name}"), VOCABULARY_PLAIN},
    {"same\\.(.+)", N_("the value of {comparison}"), VOCABULARY_PLAIN},
    {"operands", N_("the operand stack"), VOCABULARY_PLAIN},
    {"output", N_("the output"), VOCABULARY_PLAIN},
    {"printed", N_("the last line printed"), VOCABULARY_PLAIN},
    {"method", N_("the running method"), VOCABULARY_PLAIN},
    {"line", N_("the next line"), VOCABULARY_PLAIN},
    {"pc", N_("the PC register"), VOCABULARY_PLAIN},
    {"next", N_("the next instruction"), VOCABULARY_PLAIN},
    {"ran", N_("the instruction that just ran"), VOCABULARY_PLAIN},
    {"thread", N_("the running thread"), VOCABULARY_PLAIN},
    {"depth", N_("the number of frames"), VOCABULARY_PLAIN},
    {"state\\.(.+)", N_("the state of the thread {name}"), VOCABULARY_THREAD_STATE},
    {"class\\.(.+)", N_("the state of the class {name}"), VOCABULARY_CLASS_STATE},
    {"loader\\.(.+)", N_("the loader of {name}"), VOCABULARY_LOADER},
    {"used", N_("the heap in use"), VOCABULARY_BYTES},
    {"used\\.(.+)", N_("the memory in use in {space}"), VOCABULARY_BYTES},
    {"pass\\.(.+)", N_("the number of changes made by the pass “{name}”"), VOCABULARY_PLAIN},
    {"count\\.(.+)", N_("the number of {name} objects"), VOCABULARY_PLAIN},
    {"garbage\\.(.+)", N_("the number of unreachable {name} objects"), VOCABULARY_PLAIN},
    {"gaps\\.(.+)", N_("the number of holes between {name} objects"), VOCABULARY_PLAIN},
    {"event\\.loader", N_("the loader at work"), VOCABULARY_LOADER},
    {"event\\.definer", N_("the defining loader"), VOCABULARY_LOADER},
    {"event\\.(?:space|to)", N_("the object’s space"), VOCABULARY_SPACE},
    {"event\\.method", N_("the method"), VOCABULARY_PLAIN},
    {"event\\.class", N_("the class"), VOCABULARY_PLAIN},
    {"event\\.kind", N_("the event"), VOCABULARY_PLAIN},
    {"event\\.(?:used|size|before|capacity|bytes)", N_("the amount"), VOCABULARY_BYTES},
    {"(.*)", N_("the value of {name}"), VOCABULARY_PLAIN},
};

static const Description *describe(const char *subject_or_claim, char **name)
{
    g_autofree char *subject = subject_of(subject_or_claim);
    for (const Description *description = descriptions;; description++) {
        g_autofree char *pattern = g_strconcat("^", description->pattern, "\\z", NULL);
        g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, subject, 0, &match)) {
            *name = g_match_info_fetch(match, 1);
            return description;
        }
    }
}

Vocabulary vocabulary_of(const char *subject)
{
    g_autofree char *name = NULL;
    return describe(subject, &name)->vocabulary;
}

static char *fill_gap(const char *gap, gconstpointer name)
{
    GString *text = g_string_new(g_str_equal(gap, "space") ? space_title(name) : name);
    if (g_str_equal(gap, "comparison"))
        g_string_replace(text, ".", " == ", 1);
    return g_string_free(text, FALSE);
}

char *subject_title(const char *subject)
{
    g_autofree char *name = NULL;
    const Description *description = describe(subject, &name);
    return fill_template(_(description->title), fill_gap, name);
}

const char *vocabulary_title(Vocabulary vocabulary, const char *name)
{
    int stage = schema_find_constant(SCHEMA_OF(ClassStage), name);
    int state = schema_find_constant(SCHEMA_OF(JavaThreadState), name);
    int lock = schema_find_constant(SCHEMA_OF(LockState), name);
    bool is_absent = g_str_equal(name, "absent");
    switch (vocabulary) {
    case VOCABULARY_LOADER:
        return is_absent ? _("not loaded") : loader_title(name);
    case VOCABULARY_SPACE:
        return space_title(name);
    case VOCABULARY_CLASS_STATE:
        return is_absent ? _("not loaded") : stage >= 0 ? class_state_title(stage) : name;
    case VOCABULARY_THREAD_STATE:
        return state >= 0 ? thread_state_title(state) : name;
    case VOCABULARY_LOCK_STATE:
        return lock >= 0 ? lock_state_title(lock) : name;
    case VOCABULARY_YES_NO:
        return g_str_equal(name, "true") ? _("Yes") : _("No");
    default:
        return name;
    }
}

#define NOT_LOADED "not loaded|unloaded|none|未加载|没有加载|没加载"
#define SURVIVOR "survivor|幸存|幸存者|存活"

/* These are not in the catalogue, since a student may answer in the language that is not on show.
 */
static const struct {
    Vocabulary vocabulary;
    const char *name, *synonyms;
} synonyms[] = {
    {VOCABULARY_PLAIN, "true", "yes|y|真|是|是的|对|会|成立"},
    {VOCABULARY_PLAIN, "false", "no|n|假|否|不|不是|不对|错|不会|不成立"},
    {VOCABULARY_PLAIN, "null", "空|空引用"},
    {VOCABULARY_LOADER, "app", "application|system|应用|应用程序|系统"},
    {VOCABULARY_LOADER, "platform", "platform (extension)|extension|ext|平台(扩展)|平台|扩展"},
    {VOCABULARY_LOADER, "bootstrap", "boot|null|启动|引导|根"},
    {VOCABULARY_LOADER, "absent", NOT_LOADED},
    {VOCABULARY_SPACE, "eden", "伊甸|伊甸园"},
    {VOCABULARY_SPACE, "s0", SURVIVOR},
    {VOCABULARY_SPACE, "s1", SURVIVOR},
    {VOCABULARY_SPACE, "survivor", SURVIVOR},
    {VOCABULARY_SPACE, "old", "tenured|老年代|老年|年老代"},
    {VOCABULARY_SPACE, "humongous", "大对象|巨型"},
    {VOCABULARY_SPACE, "heap", "堆"},
    {VOCABULARY_SPACE, "system", "系统"},
    {VOCABULARY_SPACE, "off-heap", "off the heap|不在堆中|堆外"},
    {VOCABULARY_CLASS_STATE, "absent", NOT_LOADED},
    {VOCABULARY_CLASS_STATE, "loaded", "已加载|加载"},
    {VOCABULARY_CLASS_STATE, "verified", "已验证|验证"},
    {VOCABULARY_CLASS_STATE, "prepared", "linked|已准备|准备|已链接|已连接"},
    {VOCABULARY_CLASS_STATE, "initialising", "initializing|正在初始化|初始化中"},
    {VOCABULARY_CLASS_STATE, "initialised", "initialized|已初始化|初始化"},
    {VOCABULARY_CLASS_STATE, "failed", "erroneous|失败"},
    {VOCABULARY_THREAD_STATE, "RUNNABLE", "running|ready|可运行|运行|就绪"},
    {VOCABULARY_THREAD_STATE, "BLOCKED", "阻塞"},
    {VOCABULARY_THREAD_STATE, "WAITING", "等待|无限期等待"},
    {VOCABULARY_THREAD_STATE, "TIMED_WAITING", "限期等待|计时等待|超时等待"},
    {VOCABULARY_THREAD_STATE, "TERMINATED", "ended|dead|已结束|结束|终止"},
    {VOCABULARY_LOCK_STATE, "unlocked", "01|none|无锁|未锁定"},
    {VOCABULARY_LOCK_STATE, "lightweight", "00|thin|轻量级|轻量"},
    {VOCABULARY_LOCK_STATE, "heavyweight", "10|fat|inflated|monitor|重量级|重量"},
    {VOCABULARY_LOCK_STATE, "moving", "11|being moved|marked|forwarded|正在移动|GC标记"},
};

const char *vocabulary_synonyms(Vocabulary vocabulary, const char *name)
{
    vocabulary = vocabulary == VOCABULARY_YES_NO ? VOCABULARY_PLAIN : vocabulary;
    for (gsize i = 0; i < G_N_ELEMENTS(synonyms); i++)
        if (synonyms[i].vocabulary == vocabulary && g_str_equal(synonyms[i].name, name))
            return synonyms[i].synonyms;
    return NULL;
}

const char *vocabulary_suffixes(Vocabulary vocabulary)
{
    switch (vocabulary) {
    case VOCABULARY_BYTES:
        return "b|byte|bytes|字节|个字节";
    case VOCABULARY_LOADER:
        return "loader|class loader|加载器|类加载器";
    case VOCABULARY_SPACE:
        return "space|generation|gen|region|区|空间";
    case VOCABULARY_CLASS_STATE:
    case VOCABULARY_THREAD_STATE:
        return "状态";
    case VOCABULARY_LOCK_STATE:
        return "lock|锁|状态";
    default:
        return NULL;
    }
}
