/* Compiles expressions with the warm javac. expression/ExpressionCompiler.java does the work. */
#pragma once

#include "app/program/jdk.h"
#include "engine/protocol/expression_compiler.h"

/* Gives the text of a class's source, or NULL; its imports count. The name has dots. */
typedef char *(*ClassSourceReader)(const char *class, const char *file_name, gpointer data);

/* `class_path` lists absolute paths. Any thread may call `read_source`. */
ExpressionCompiler *expression_compiler_new(const Jdk *jdk, const char *const *class_path,
                                            ClassSourceReader read_source, gpointer data,
                                            GDestroyNotify free_data);

/* Compiles a few expressions on a thread of its own, so that the user's first one is quick. */
void expression_compiler_warm_up(const Jdk *jdk);
