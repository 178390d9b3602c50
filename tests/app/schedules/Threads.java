/** Starts a thread for each task, and waits for them all. */
class Threads {
  interface Task {
    void run() throws Exception;
  }

  static void together(Task... tasks) throws InterruptedException {
    Thread[] threads = new Thread[tasks.length];
    for (int i = 0; i < tasks.length; i++) {
      Task task = tasks[i];
      threads[i] = new Thread(() -> {
        try {
          task.run();
        } catch (RuntimeException unchecked) {
          throw unchecked;
        } catch (Exception checked) {
          throw new IllegalStateException(checked);
        }
      });
      threads[i].start();
    }
    for (Thread thread : threads) thread.join();
  }
}
