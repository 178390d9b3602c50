/* Standard output and standard error, which a front end may take over. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Hands the bytes to the front end. False if there is none, or `fd` is not one of the two. */
bool console_take(int fd, const void *bytes, size_t size);
