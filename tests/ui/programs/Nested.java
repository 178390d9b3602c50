public class Nested {
    static class AccountHolderRecord {
        AccountHolderRecord next;

        void link(AccountHolderRecord other) {
            next = other;
        }
    }

    public static void main(String[] args) {
        class Local {}
        AccountHolderRecord holder = new AccountHolderRecord();
        holder.link(holder);
        synchronized (holder) {
            Object[] all = {new Local(), new AccountHolderRecord[1], Local.class};
            System.gc();
        }
    }
}
