import java.util.*;

public class Main {
    enum Room {
        HALL("a cold hall") {
            Room go(String way) {
                return way.equals("north") ? VAULT : this;
            }
        },

        VAULT("a vault") {
            Room go(String way) {
                return way.equals("south") ? HALL : this;
            }
        };

        final String look;

        Room(String look) { this.look = look; }

        abstract Room go(String way);
    }

    enum Item { KEY, GOLD }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Room room = Room.HALL;
        EnumSet<Item> bag = EnumSet.noneOf(Item.class);
    game:
        while (true) {
            System.out.print("You are in " + room.look + ". > ");
            String[] words = in.nextLine().trim().toLowerCase().split("\\s+");
            switch (words[0]) {
                case "go":
                    room = room.go(words[1]);
                    break;
                case "take":
                    try {
                        bag.add(Item.valueOf(words[1].toUpperCase()));
                    } catch (IllegalArgumentException e) {
                        System.out.println(e.getMessage());
                    }
                case "bag":
                    System.out.println(bag);
                    break;
                case "quit":
                    break game;
                default:
                    System.out.println("Eh?");
            }
        }
        in.nextLine();
    }
}
