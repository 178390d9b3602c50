import java.io.*;
import java.util.*;

public class Main {
    static class Contact implements Serializable, Cloneable {
        String name;
        transient String password = "secret";
        ArrayList<Contact> friends = new ArrayList<>();

        Contact(String name) { this.name = name; }

        @Override
        public Contact clone() throws CloneNotSupportedException {
            return (Contact) super.clone();
        }
    }

    public static void main(String[] args) throws Exception {
        Contact a = new Contact("a"), b = new Contact("b");
        a.friends.add(b);
        b.friends.add(a);
        try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream("book.dat"))) {
            out.writeObject(a);
        }
        try (ObjectInputStream in = new ObjectInputStream(new FileInputStream("book.dat"))) {
            Contact read = (Contact) in.readObject();
            System.out.println(read.password + " " + (read.friends.get(0).friends.get(0) == read) + " "
                    + (read.clone().friends == read.friends));
        }
        System.out.println(ObjectStreamClass.lookup(Contact.class).getSerialVersionUID());
        try {
            new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(new Main());
        } catch (NotSerializableException e) {
            System.out.println(e);
        }
        Properties settings = new Properties();
        settings.load(new StringReader("# mine\nsize = 3\nname:\\u4e2d"));
        System.out.println(new TreeMap<>(settings));
    }
}
