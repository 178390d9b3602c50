/* The links that shapes carry, and the keys of a view's settings. They are text, since lessons
 * save them (docs/lessons.md) and shapes use links as ids, so none of these may change. Each is
 * spelt only here, and they join as literals do: LINK_SET SETTING_HEAP_TAB "=charts". */
#pragma once

/* Links that select something, on every page. A "/FIELD" or "/INDEX" may follow. */
#define LINK_OBJECT "object:" /* ID */
#define LINK_CLASS "class:"   /* NAME */
#define LINK_LOADER "loader:" /* NAME */
#define LINK_THREAD "thread:" /* NAME */
#define LINK_FRAME "frame:"   /* THREAD-ID:DEPTH, where the outermost frame is 0 */
#define LINK_AREA "area:"     /* ID: outlines that shape, for a lesson to point at */
#define LINK_TAB "tab:"       /* NAME: a tab of the Method Area page */

/* In a lesson, in place of the links that hold an id (ui/view/selectors.c). */
#define LINK_LOCAL "local:"   /* NAME */
#define LINK_STATIC "static:" /* CLASS.FIELD */
#define LINK_PATH "path:"     /* ROOT:MEMBERS */
#define LINK_NEWEST "newest:" /* CLASS#N */
#define LINK_CALL "call:"     /* THREAD-NAME:DEPTH */

/* Links that move the machine. */
#define LINK_GO "go:"                /* MOMENT: 1200.3, gc.start#2 */
#define LINK_NEXT "next:"            /* KINDS: to the next event of these kinds */
#define LINK_PREVIOUS "previous:"    /* KINDS: to the one before */
#define LINK_CREATED "created:"      /* ID: to where that object was made */
#define LINK_WRITTEN "written:"      /* ID/FIELD: to the last write; 0/CLASS.FIELD for a static */
#define LINK_LAST_WRITE "last-write" /* of the selected local, or element of a collection */

/* Links that change the view. */
#define LINK_EVERY_VALUE "every-value" /* adds the selected variable to the trace table */
#define LINK_PAGE "page:"              /* NAME: opens that page */
#define LINK_SHOW "show:"              /* PAGE:LINK: opens that page, and selects that there */
#define LINK_COPY_TOOL "copy-tool"     /* copies the text of the Tools pane */
#define LINK_SET "set:"       /* KEY=VALUE: view_set(), then asks the engine again and redraws */
#define LINK_TOGGLE "toggle:" /* KEY: flips view_flag(), likewise */
#define LINK_FIND "find"      /* opens a search entry, as Ctrl+F does */
#define LINK_HELP "help:"     /* TEXT: shows it in a bubble */

/* Links that a page's own activate() deals with. It sees every link first. */
#define LINK_PC "pc:"                   /* PC: toggles a breakpoint in the listing */
#define LINK_WHOLE_RUN "whole"          /* zooms the timeline out */
#define LINK_TIDY "tidy:"               /* GRAPH: lays that object graph out afresh, to fit */
#define LINK_ENLARGE "enlarge:"         /* GRAPH: zooms in */
#define LINK_REDUCE "reduce:"           /* GRAPH: and out */
#define LINK_SEARCH "search:"           /* TEXT: what has been typed after LINK_FIND */
#define LINK_NEXT_MATCH "next-match"    /* Enter there */
#define LINK_WATCH "watch"              /* toggles a watchpoint on the selected field */
#define LINK_CALLS "calls:"             /* ID: unfolds the call tree around that call */
#define LINK_DROP_COLUMN "drop-column:" /* INDEX in the trace table */
#define LINK_ZOOM "zoom:"               /* ADDRESS:LENGTH of the heap to show */
#define LINK_CARDS "cards:"       /* REGION: its remembered set; without one, the dirty cards */
#define LINK_LOG_LINE "log-line:" /* ENTRY.LINE of the log */
#define LINK_PAUSE "pause:"       /* RUN:NUMBER: shows that pause of a compared run */
#define LINK_RUN "run:"           /* THREAD-ID: gives it the next step */
#define LINK_HOLD "hold:"         /* THREAD-ID: keeps it from running */
#define LINK_RELEASE "release:"   /* THREAD-ID: lets it go */
#define LINK_CATCH_UP "catch-up:" /* THREAD-ID: it sees what is in main memory */
#define LINK_SEE "see:"           /* THREAD-ID:AGE:VARIABLE: it sees that value */
#define LINK_UNFOLD "unfold:"     /* THREAD-ID:LEVEL: opens folded frames */
#define LINK_PICK "pick:"         /* CLASS-ID:NAME: selects one of several of a name */
#define LINK_MIRROR "mirror:"     /* ID: shows a Class object in the heap */
#define LINK_SCROLL "scroll:"     /* up:TABLE or down:TABLE */
#define LINK_BYTE "byte:"         /* OFFSET in a class file */
#define LINK_ROW "row:"           /* INDEX in a class file's outline */
#define LINK_CONSTANT "constant:" /* INDEX in a class file's constant pool */
#define LINK_ENTRY "entry:"       /* INDEX in a jar */
#define LINK_COMPILATION "compilation:" /* ID: shows it on the JIT page */

/* Settings. A viewport also keeps ID.x, ID.y, ID.scale and ID.revealed (scrolling.c), and a table
 * ID.first, ID.visible, ID.total and ID.scrolled (ui/pages/methods/table.c). */
#define SETTING_LIBRARY "library"         /* flag: unfold the library's frames */
#define SETTING_UNFOLD "unfold."          /* + an object's id; flag: show its real fields */
#define SETTING_REAL_FIELDS "real-fields" /* flag: the same for every collection */
#define SETTING_FIRST "first."          /* + an object's id: the first element or character shown */
#define SETTING_DRAWING "drawing."      /* + an object's id: cells, bars, heap, forest or graph */
#define SETTING_STACKED "stacked"       /* flag: panes go one below another, for a phone */
#define SETTING_RECORDED "recorded"     /* flag: it is for a web page, which lacks the keys */
#define SETTING_TOOL "tool"             /* what the Tools pane shows: jstack, jstat-gcutil, ... */
#define SETTING_TOOL_FIND "tool-find"   /* it marks and shows the lines with this */
#define SETTING_TOOL_FILLS "tool-fills" /* flag: it fills the page */
#define SETTING_TOOL_UNFOLDS "tool-unfolds"     /* flag: it shows the library's lines */
#define SETTING_FILL ".fill"                    /* after a page's name: the pane that fills it */
#define SETTING_STYLE ".style"                  /* after a graph's id: shapes or references */
#define SETTING_OBJECTS_FIND "objects.find"     /* the text to mark */
#define SETTING_OBJECTS_CALLS "objects.calls"   /* flag: the call tree instead of the stack */
#define SETTING_OBJECTS_MATCH "objects.match"   /* which of its matches to show */
#define SETTING_FROM_STOP "staged"              /* the selector of the lesson's stop */
#define SETTING_EXPORT_OUTPUT "export.output"   /* the console's last lines, for a slide */
#define SETTING_TIMELINE_FROM "timeline.from"   /* the first step shown */
#define SETTING_TIMELINE_TO "timeline.to"       /* and the last */
#define SETTING_TIMELINE_WHOLE "timeline.whole" /* flag: do not fold the library's steps */
#define SETTING_TIMELINE_DRAGGED "timeline.dragged" /* the step under the pointer */
#define SETTING_HEAP_TAB "heap.tab"                 /* the name of a HeapTab */
#define SETTING_HEAP_FROM "heap.from"               /* the first address shown */
#define SETTING_HEAP_LENGTH "heap.length"           /* how many bytes; 0 for all */
#define SETTING_HEAP_FIRST_CARD "heap.first_card"   /* how many cards to skip */
#define SETTING_HEAP_REMEMBERED "heap.remembered"   /* the region whose remembered set to show */
#define SETTING_HEAP_LOG "heap.log"                 /* unified or java8 */
#define SETTING_HEAP_LINE "heap.line"               /* ENTRY.LINE to explain */
#define SETTING_HEAP_COUNTS "heap.counts"           /* flag: show reference counts */
#define SETTING_THREADS_TAB "threads.tab"           /* the name of a ThreadsTab */
#define SETTING_THREADS_SYSTEM "threads.system"     /* flag: show the system's threads */
#define SETTING_THREADS_PERIODS "threads.periods"   /* how many the chart shows */
#define SETTING_THREADS_UNFOLD_THREAD "threads.unfold_thread" /* whose folded frames are opened */
#define SETTING_THREADS_UNFOLD_LEVEL "threads.unfold_level"   /* from this level outwards */
#define SETTING_METHODS_TAB "methods.tab"                     /* the name of a ClassTab */
#define SETTING_METHODS_CLASS "methods.class"                 /* the selected class's id */
#define SETTING_METHODS_SEARCH "methods.search"               /* the text to look for */
#define SETTING_METHODS_LIBRARY "methods.library"             /* flag: list the library's classes */
#define SETTING_JIT_TAB "jit.tab"                             /* the tab on show */
#define SETTING_JIT_COMPILATION "jit.compilation"             /* the chosen one's id */
#define SETTING_JIT_ENTRY "jit.entry" /* which of its entry points, from 0 */
#define SETTING_JIT_PASS "jit.pass"   /* the chosen pass's name */
#define SETTING_JIT_LINE "jit.line"   /* the line whose code is lit */
