/* The program and the engine share one table of file descriptors. The few that the engine keeps
 * for itself lie high up in it, so that the program's files get the numbers that they would get
 * without a recording. */
#pragma once

/* Lets the program open as many files as under java, which raises the soft limit too. */
void descriptors_raise_limit(void);

/* Moves the session's descriptors (see wire.h) out of the program's way. */
void descriptors_make_private(void);
/* Where one of those is now. */
int private_descriptor(int wire_fd);
/* Puts another file in its place, and closes `fd`. */
void private_descriptor_replace(int wire_fd, int fd);

/* Visits all but the engine's own and the standard streams. */
void descriptors_visit_programs(void (*visit)(int fd, void *data), void *data);
/* Closes those. While a checkpoint held them, the program's pipes would never reach their end, nor
 * its locks be released. */
void descriptors_close_programs(void);
/* Puts /dev/null in the place of standard input and output. */
void descriptors_silence_streams(void);
