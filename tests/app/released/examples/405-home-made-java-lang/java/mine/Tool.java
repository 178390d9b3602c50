package java.mine;

public class Tool {}
