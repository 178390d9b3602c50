import java.nio.ByteBuffer;
import java.nio.channels.Pipe;

/** Holds more than 900 descriptors for a while, then expects each pipe to reach its end. */
public class Pipes {
    public static void main(String[] args) throws Exception {
        Pipe[] pipes = new Pipe[480];
        for (int i = 0; i < pipes.length; i++)
            pipes[i] = Pipe.open();
        for (int i = 0; i < 200_000; i++)
            pipes[i % pipes.length].sink();
        int ended = 0;
        for (Pipe pipe : pipes) {
            pipe.sink().close();
            ended -= pipe.source().read(ByteBuffer.allocate(1));
        }
        System.out.println(ended + " ended");
    }
}
