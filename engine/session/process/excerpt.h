/* Messages quote the user's files, and a damaged file may be one line of megabytes. */
#pragma once

/* Valid UTF-8 of a length that a label or a terminal can show. A longer text loses its middle. */
char *text_excerpt(const char *text);
