module greeting {
    uses Runnable;
    provides Runnable with greeting.Main;
}
