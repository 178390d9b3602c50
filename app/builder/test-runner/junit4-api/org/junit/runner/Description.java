package org.junit.runner;

public abstract class Description {
    public abstract String getClassName();
    public abstract String getMethodName();
    public abstract java.util.ArrayList<Description> getChildren();
}
