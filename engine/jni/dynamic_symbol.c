#include "engine/jni/dynamic_symbol.h"

#include <dlfcn.h>
#include <glib.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

/* A whole ELF file. In each table, entry 0 is reserved and entry 1 is the symbol's. */
typedef struct {
    Elf64_Ehdr header;
    Elf64_Phdr segments[3];
    Elf64_Dyn dynamic[6];
    Elf64_Sym symbols[2];
    struct {
        Elf64_Word bucket_count, chain_count, bucket, chains[2];
    } hash;
    char names[256];
} Library;

/* The linker's name for the executable's own header, which says what the processor is. */
extern const Elf64_Ehdr own_header __asm__("__ehdr_start");

static Elf64_Phdr segment(Elf64_Word type, size_t offset, size_t size, size_t alignment)
{
    return (Elf64_Phdr){type, PF_R | PF_W, offset, offset, offset, size, size, alignment};
}

static Library library_of_one(const char *name, void *function)
{
    Library library = {
        .header = {.e_type = ET_DYN,
                   .e_machine = own_header.e_machine,
                   .e_version = EV_CURRENT,
                   .e_phoff = offsetof(Library, segments),
                   .e_flags = own_header.e_flags,
                   .e_ehsize = sizeof library.header,
                   .e_phentsize = sizeof *library.segments,
                   .e_phnum = G_N_ELEMENTS(library.segments)},
        .segments = {segment(PT_LOAD, 0, sizeof library, getpagesize()),
                     segment(PT_DYNAMIC, offsetof(Library, dynamic), sizeof library.dynamic, 8),
                     segment(PT_GNU_STACK, 0, 0, 16)}, /* stacks need not be executable */
        .dynamic = {{DT_HASH, {offsetof(Library, hash)}},
                    {DT_SYMTAB, {offsetof(Library, symbols)}},
                    {DT_SYMENT, {sizeof *library.symbols}},
                    {DT_STRTAB, {offsetof(Library, names)}},
                    {DT_STRSZ, {sizeof library.names}}},
        /* An absolute symbol's value is an address, wherever its library is loaded. */
        .symbols[1] = {.st_name = 1,
                       .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC),
                       .st_shndx = SHN_ABS,
                       .st_value = (uintptr_t)function},
        .hash = {.bucket_count = 1, .chain_count = 2, .bucket = 1},
    };
    memcpy(library.header.e_ident, own_header.e_ident, EI_NIDENT);
    g_strlcpy(library.names + 1, name, sizeof library.names - 1);
    return library;
}

bool dynamic_symbol_define(const char *name, void *function)
{
    static size_t count;
    Library library = library_of_one(name, function);
    int fd = memfd_create(name, MFD_CLOEXEC);
    if (fd < 0)
        return false;
    /* dlopen() takes a path that it has seen for the same library, so each has one slash more. */
    g_autofree char *slashes = g_strnfill(++count, '/');
    g_autofree char *path = g_strdup_printf("/proc/self/fd%s%d", slashes, fd);
    bool is_defined = pwrite(fd, &library, sizeof library, 0) == sizeof library &&
                      dlopen(path, RTLD_NOW | RTLD_GLOBAL) && dlsym(RTLD_DEFAULT, name);
    close(fd);
    return is_defined;
}
