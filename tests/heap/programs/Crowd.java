/** A million live objects, or one array of 64 MB, and then a loop to step through. */
public class Crowd {
    record Link(Link next, int value) {}

    public static void main(String[] args) {
        Link[] chains = new Link[1000];
        for (int i = 0; args[0].equals("objects") && i < 1_000_000; i++)
            chains[i / 1000] = new Link(chains[i / 1000], i);
        byte[] block = new byte[args[0].equals("array") ? 64 << 20 : 0];
        for (int i = 0; i < 1000; i++) chains[0] = new Link(chains[0], block.length);
    }
}
