package java.lang;

public class Mine {}
