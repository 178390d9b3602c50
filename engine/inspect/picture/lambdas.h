/* Classes that the JDK generates for lambdas, method references and dynamic proxies.
 *
 * A lambda's class keeps the captured values in fields called arg$1, arg$2 and so on, and has one
 * method that passes them on to the *target*: the method that javac made of the lambda's body, or
 * the one that a method reference names. */
#pragma once

#include "engine/model/class.h"

bool class_is_lambda(const Class *class);
bool class_is_proxy(const Class *class);

typedef struct {
    const char *text;   /* "line 15", "String::length"; lasts as long as the reply */
    const Method *body; /* NULL for a method reference */
    int line;           /* 0 unless the body is the program's own */
} Lambda;

Lambda lambda_describe(const Class *class);

/* The name of the variable that a field of the lambda's class has captured. */
const char *lambda_captured_name(const Lambda *lambda, const Field *field);
