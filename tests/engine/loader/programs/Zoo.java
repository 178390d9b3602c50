public class Zoo {
    static int count = 7;

    static class Animal {
        long born;
        byte legs;

        String speak() { return "..."; }
    }

    static class Cat extends Animal {
        Object toy;

        String speak() { return "miaow"; }
    }

    static class Spare {
        static { System.out.println("Spare is initialised"); }
    }

    public static void main(String[] args) {
        Animal pet = new Cat();
        Runnable later = () -> count++;
        String sound = pet.speak();
        later.run();
    }
}
