package org.junit.runner.notification;

import org.junit.runner.Description;

public class RunListener {
    public native void testFinished(Description description);
    public native void testFailure(Failure failure);
    public native void testAssumptionFailure(Failure failure);
    public native void testIgnored(Description description);
}
