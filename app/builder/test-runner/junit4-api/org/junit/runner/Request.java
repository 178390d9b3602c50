package org.junit.runner;

public abstract class Request {
    public static native Request aClass(Class<?> testClass);
    public abstract Request filterWith(org.junit.runner.manipulation.Filter filter);
}
