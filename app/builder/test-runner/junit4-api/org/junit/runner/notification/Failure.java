package org.junit.runner.notification;

public abstract class Failure {
    public abstract org.junit.runner.Description getDescription();
    public abstract Throwable getException();
}
