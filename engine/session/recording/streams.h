/* Where the program's standard input, output and error lead. */
#pragma once

typedef enum {
    SESSION_CONSOLE,          /* the session keeps the program's streams: for the window */
    SESSION_INHERIT,          /* the program has this process's streams */
    SESSION_OUTPUT_TO_STDERR, /* the same, but its standard output goes to standard error */
    SESSION_ECHO,             /* as SESSION_INHERIT, but the session also keeps what Java prints */
} SessionStreams;
